// The watertight ray-triangle test of Woop, Benthin and Wald, for a ray's infinite line. The corners are
// sheared so that the ray is an axis. A shared corner is then the same point for each of its facets, and
// rounding can make an edge function zero but never give it the wrong sign.
#pragma once

#include "geometry/trimesh/facet.h"

#include DIM_HEADER(geometry/trimesh, ray_facet.h)

// axes[0] is the ray's major axis. Along the ray, coordinate axes[i + 1] is slopes[i] times that one plus
// offsets[i].
typedef struct trimesh_ray {
    int axes[DIM];
    double slopes[DIM - 1], offsets[DIM - 1];
} trimesh_ray_t;

FORCE_INLINE trimesh_ray_t trimesh_ray(vec_t origin, vec_t translation) {
    float start[DIM];
    float direction[DIM];
    vec_store(start, origin);
    vec_store(direction, translation);
    trimesh_ray_t ray = {0};
    FOR_EACH_AXIS ray.axes[0] +=
        (axis - ray.axes[0]) * (fabsf(direction[axis]) > fabsf(direction[ray.axes[0]]));
    UNROLL for (int i = 0; i < DIM - 1; ++i) {
        const int axis = ray.axes[i + 1] = (ray.axes[0] + 1 + i) % DIM;
        ray.slopes[i] = (double)direction[axis] / (double)direction[ray.axes[0]];
        ray.offsets[i] = (double)start[axis] - (double)start[ray.axes[0]] * ray.slopes[i];
    }
    return ray;
}

FORCE_INLINE bool ray_crosses_facet(const trimesh_facet_t *facet, const trimesh_ray_t *ray) {
    double across[DIM - 1][DIM];
    UNROLL for (int k = 0; k < DIM; ++k) {
        float corner[DIM];
        vec_store(corner, facet->corners[k]);
        const double along = (double)corner[ray->axes[0]];
        UNROLL for (int i = 0; i < DIM - 1; ++i) {
            across[i][k] = (double)corner[ray->axes[i + 1]] - along * ray->slopes[i] - ray->offsets[i];
        }
    }
    return sheared_facet_is_hit(across);
}
