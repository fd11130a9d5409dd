// Narrow-phase collision detection: the contact manifold of two convex shapes. That is a contact normal and
// up to MAX_POINTS contact points.
//
// Throughout this folder, a shape is a core (a point, a segment or a solid) grown by a radius, and a ball is
// a sphere or a circle.
#pragma once

#include "collide/names.h"
#include "geometry/queries/queries.h"

enum { MAX_POINTS = 2 * (DIM - 1) };

// The simplex cache or separating-axis cache, with which one call warm-starts the next for the same pair. It
// starts zeroed, and must be zeroed again when either shape changes.
typedef struct collide_cache {
    uint32_t words[4];
} collide_cache_t;

typedef struct manifold_point {
    vec_t position;   // midway between the surfaces; from b's origin, in a's axes
    float separation; // along the normal; negative where they overlap
    uint32_t feature; // the contact id, which persists while the same vertices, edges and faces touch
} manifold_point_t;

typedef struct manifold {
    vec_t normal; // from a towards b, in a's axes
    uint32_t point_count;
    float gap; // with no points: a lower bound on the distance
    manifold_point_t points[MAX_POINTS];
} manifold_t;

// Returns the separation of a manifold's deepest point, or FLT_MAX if it has none.
static inline float manifold_least_separation(const manifold_t *manifold) {
    float least = FLT_MAX;
    for (uint32_t i = 0; i < manifold->point_count; ++i)
        least = min_float(least, manifold->points[i].separation);
    return least;
}

// Finds the contact points whose separation is at most `margin`, the speculative distance. The shapes may be
// of any two types in either order, but not two planes.
void collide_shapes(const geometry_t *a, const geometry_t *b, transform_t b_in_a, float margin,
                    collide_cache_t *cache, manifold_t *manifold);

// The limit on an extra margin, in margins. More would round the margin itself away.
#define MAX_EXTRA_MARGIN 1e4F

// Collides as collide_shapes does, and also finds the other points of the touching faces, up to
// `extra_margin` beyond the margin.
void collide_extended(const geometry_t *a, const geometry_t *b, transform_t b_in_a, float margin,
                      float extra_margin, collide_cache_t *cache, manifold_t *manifold);
