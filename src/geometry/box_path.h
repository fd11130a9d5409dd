// The box round a form, in the form's own axes, at the two ends of a short move. It rules out most of the
// facets that are near a long or a tilted form.
#pragma once

#include "geometry/geometry.h"

typedef struct box_path {
    aabb_t bounds;
    vec_t origins[2];
    vec_t axes[2][DIM];
} box_path_t;

static inline box_path_t box_path_make(const geometry_t *geometry, transform_t start, transform_t end) {
    box_path_t path = {.bounds = geometry_bounds(geometry, rot_identity()),
                       .origins = {start.position, end.position}};
    for (int axis = 0; axis < DIM; ++axis) {
        path.axes[0][axis] = rot_apply(start.rotation, vec_axis(axis));
        path.axes[1][axis] = rot_apply(end.rotation, vec_axis(axis));
    }
    return path;
}

// Whether all the points are more than `clearance` beyond one face of the box, at both ends.
FORCE_INLINE bool box_path_misses(const box_path_t *path, const vec_t *points, int count, float clearance) {
    aabb_t seen = aabb_empty();
    UNROLL for (int end = 0; end < 2; ++end) {
        UNROLL for (int i = 0; i < count; ++i) {
            const vec_t offset = vec_sub(points[i], path->origins[end]);
            float local[DIM];
            UNROLL for (int axis = 0; axis < DIM; ++axis) local[axis] =
                vec_dot(path->axes[end][axis], offset);
            seen = aabb_union(seen, (aabb_t){vec_load(local), vec_load(local)});
        }
    }
    return vec_largest(vec_max(vec_sub(seen.low, path->bounds.high), vec_sub(path->bounds.low, seen.high))) >
           clearance;
}
