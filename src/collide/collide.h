// The contact manifold of two convex forms.
#pragma once

#include "collide/names.h"
#include "geometry/queries/queries.h"

enum { MAX_POINTS = 2 * (DIM - 1) };

// What one call leaves to speed up the next for the same pair. It starts zeroed, and must be zeroed again
// when either form changes.
typedef struct collide_cache {
    uint32_t words[4];
} collide_cache_t;

typedef struct manifold_point {
    vec_t position;   // midway between the surfaces; from b's origin, in a's axes
    float separation; // along the normal; negative where they overlap
    uint32_t feature; // the same from call to call while the same corners, edges and faces meet
} manifold_point_t;

typedef struct manifold {
    vec_t normal; // from a towards b, in a's axes
    uint32_t point_count;
    float gap; // with no points: a lower bound on the distance
    manifold_point_t points[MAX_POINTS];
} manifold_t;

// FLT_MAX if it has no points.
static inline float manifold_least_separation(const manifold_t *manifold) {
    float least = FLT_MAX;
    for (uint32_t i = 0; i < manifold->point_count; ++i)
        least = min_float(least, manifold->points[i].separation);
    return least;
}

// Finds the points whose separation is at most `margin`. Any two types in either order, but for two planes.
void collide(const geometry_t *a, const geometry_t *b, transform_t b_in_a, float margin,
             collide_cache_t *cache, manifold_t *manifold);

// In margins. More would round the margin itself away.
#define MOST_SPREAD 1e4F

// The same, with the rest of the faces that meet, up to `spread` beyond the margin.
void collide_widely(const geometry_t *a, const geometry_t *b, transform_t b_in_a, float margin, float spread,
                    collide_cache_t *cache, manifold_t *manifold);
