// Whether a ray's line passes through a facet. The corners are sheared so that the ray is an axis, as by
// Woop, Benthin and Wald. A shared corner is then the same point for each of its facets, and rounding can
// make the side of a ridge zero but never wrong.
#pragma once

#include "geometry/trimesh/trimesh.h"

// The axis that it goes most along, and then the others, each of which is a slope times that plus an offset.
typedef struct trimesh_ray {
    int axes[DIM];
    double slopes[DIM - 1], offsets[DIM - 1];
} trimesh_ray_t;

FORCE_INLINE trimesh_ray_t trimesh_ray(vec_t origin, vec_t translation) {
    float start[DIM];
    float way[DIM];
    vec_store(start, origin);
    vec_store(way, translation);
    trimesh_ray_t ray = {0};
    FOR_EACH_AXIS ray.axes[0] += (axis - ray.axes[0]) * (fabsf(way[axis]) > fabsf(way[ray.axes[0]]));
    UNROLL for (int i = 0; i < DIM - 1; ++i) {
        const int axis = ray.axes[i + 1] = (ray.axes[0] + 1 + i) % DIM;
        ray.slopes[i] = (double)way[axis] / (double)way[ray.axes[0]];
        ray.offsets[i] = (double)start[axis] - (double)start[ray.axes[0]] * ray.slopes[i];
    }
    return ray;
}

FORCE_INLINE bool passes_through(const trimesh_facet_t *facet, const trimesh_ray_t *ray) {
    double x[DIM];
    double y[DIM];
    FOR_EACH_AXIS {
        float corner[DIM];
        vec_store(corner, facet->corners[axis]);
        const double along = (double)corner[ray->axes[0]];
        x[axis] = (double)corner[ray->axes[1]] - along * ray->slopes[0] - ray->offsets[0];
        y[axis] = (double)corner[ray->axes[DIM - 1]] - along * ray->slopes[DIM - 2] - ray->offsets[DIM - 2];
    }
    double least = DBL_MAX;
    double most = -DBL_MAX;
    FOR_EACH_AXIS {
        const double side =
            DIM == 3 ? x[axis] * y[(axis + 1) % DIM] - y[axis] * x[(axis + 1) % DIM] : x[axis];
        least = min_double(least, side);
        most = max_double(most, side);
    }
    return DIM == 3 ? (least >= 0) | (most <= 0) : (least <= 0) & (most >= 0);
}

// Into the frame of the mesh's tree.
static inline vec_t unscaled(const geometry_t *level, vec_t v) {
    float parts[DIM];
    FOR_EACH_AXIS parts[axis] = vec_at(v, axis) / vec_at(level->half, axis);
    return vec_load(parts);
}

static inline aabb_t box_between(vec_t a, vec_t b) {
    return aabb_place((aabb_t){vec_min(a, b), vec_max(a, b)}, (point_t){0});
}

static inline aabb_t unscaled_box(const geometry_t *level, aabb_t box) {
    return box_between(unscaled(level, box.low), unscaled(level, box.high));
}
