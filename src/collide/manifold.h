// A contact manifold, and the cache that a pair keeps from one to the next.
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
