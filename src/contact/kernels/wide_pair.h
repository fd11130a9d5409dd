// Pairs of balls, capsules and boxes, with a pair in each lane.
#pragma once

#include "contact/core_pairs.h"
#include "math/wide.h"

typedef struct wide_shape {
    lane_t radius;
    wvec_t half, position;
    wrot_t rotation;
} wide_shape_t;

typedef struct wide_pair {
    wide_shape_t a, b;
    wvec_t position; // of body b in body a's frame
    wrot_t rotation;
} wide_pair_t;

FORCE_INLINE wide_shape_t gather_shapes(const char *const *shapes) {
    _Static_assert(offsetof(geometry_t, half) == offsetof(geometry_t, radius) + sizeof(float),
                   "half follows radius");
    lane_t size[1 + DIM];
    lane_t local[DIM + ROT_SIZE];
    lane_gather(shapes, offsetof(shape_collision_t, geometry.radius), size, 1 + DIM);
    lane_gather(shapes, offsetof(shape_collision_t, local), local, DIM + ROT_SIZE);
    return (wide_shape_t){size[0], wvec_from(size + 1), wvec_from(local), wrot_from(local + DIM)};
}

// Lanes beyond `count` repeat the last pair.
FORCE_INLINE wide_pair_t gather_pairs(const core_pair_t *pairs, uint32_t count) {
    const char *shapes[2][LANES];
    const char *poses[LANES];
    EACH(i, LANES) {
        const core_pair_t *pair = &pairs[min_u32((uint32_t)i, count - 1)];
        shapes[0][i] = (const char *)pair->a;
        shapes[1][i] = (const char *)pair->b;
        poses[i] = (const char *)pair->pose;
    }
    wvec_t position;
    lane_gather(poses, offsetof(pair_pose_t, position), position.at, DIM);
    return (wide_pair_t){gather_shapes(shapes[0]), gather_shapes(shapes[1]), position,
                         wrot_gather(poses, offsetof(pair_pose_t, rotation))};
}

// Returns shape b's origin in shape a's frame.
FORCE_INLINE wvec_t wide_pair_origin(const wide_pair_t *pair) {
    return wrot_unapply(pair->a.rotation, wvec_add(wvec_sub(pair->position, pair->a.position),
                                                   wrot_apply(pair->rotation, pair->b.position)));
}
