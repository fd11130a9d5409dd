// The relative motion of each pair in a batch since its last narrow-phase update.
#pragma once

#include "solver/kernels/common.h"

typedef struct pair_motion {
    wvec_t between; // from a's centre to b's, in the world's axes
    wrot_t rotation_a, old_rotation_a;
    wvec_t position; // b's, as seen from a
    wrot_t rotation;
    wvec_t translation;    // the change in `position`
    wrot_t delta_rotation; // the change in `rotation`, about a's axes
    lane_t recycle_distance, reach_a, reach_b;
} pair_motion_t;

// Gathers the rotations and the reaches, with one read if both fit in four floats.
FORCE_INLINE wrot_t gather_rotation(const char *const *transforms, lane_t *reach) {
    _Static_assert(FIELD(body_transform_t, reach) == FIELD(body_transform_t, rotation) + ROT_SIZE,
                   "reach follows rotation");
    lane_t parts[4];
    lane_gather(transforms, offsetof(body_transform_t, rotation), parts, 4);
    *reach =
        ROT_SIZE < 4 ? parts[ROT_SIZE % 4] : lane_gather_one(transforms, offsetof(body_transform_t, reach));
    return wrot_from(parts);
}

FORCE_INLINE pair_motion_t measure_pairs(const solver_arrays_t *world, const uint32_t *pairs) {
    const char *a[LANES];
    const char *b[LANES];
    const char *poses[LANES];
    POINT_AT(a, world->transforms, world->pair_edges[pairs[i]].body[0]);
    POINT_AT(b, world->transforms, world->pair_edges[pairs[i]].body[1]);
    POINT_AT(poses, world->pair_poses, pairs[i]);
    lane_t old[FLOATS(pair_pose_t)];
    lane_gather(poses, 0, old, FLOATS(pair_pose_t));

    pair_motion_t motion;
    motion.between = wvec_gather_difference(a, b, offsetof(body_transform_t, center));
    motion.rotation_a = gather_rotation(a, &motion.reach_a);
    motion.position = wrot_unapply(motion.rotation_a, motion.between);
    motion.rotation = wrot_mul_rot(wrot_inverse(motion.rotation_a), gather_rotation(b, &motion.reach_b));
    motion.translation = wvec_sub(motion.position, wvec_from(old));
    motion.delta_rotation =
        wrot_mul_rot(motion.rotation, wrot_inverse(wrot_from(old + FIELD(pair_pose_t, rotation))));
    motion.old_rotation_a = wrot_from(old + FIELD(pair_pose_t, rotation_a));
    motion.recycle_distance = old[FIELD(pair_pose_t, recycle_distance)];
    return motion;
}
