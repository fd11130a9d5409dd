// How a joint's two frames stand to each other, and one measure of that.
#pragma once

#include "math/wide_angles.h"
#include "solver/kernels/common.h"

// In the world's axes.
typedef struct joint_pose {
    wvec_t gap; // from a's anchor to b's
    wrot_t frames[2];
} joint_pose_t;

// The position grows at `along` . (b's velocity over a's, at b's anchor). Only the half of `along` that suits
// the axis is used.
typedef struct measure {
    lane_t position;
    wtwist_t along;
} measure_t;

// b's frame as seen from a's.
FORCE_INLINE wrot_t relative_rotation(const joint_pose_t *pose) {
    return wrot_mul_rot(wrot_inverse(pose->frames[0]), pose->frames[1]);
}

// Makes a vector of that length a unit one, or `fallback` if it is too short to have a direction.
FORCE_INLINE wvec_t direction_or(wvec_t v, lane_t length, wvec_t fallback) {
    const lane_t least = lane_splat(1e-12F);
    return wvec_select(lane_less(least, length),
                       wvec_scale(v, lane_div(lane_splat(1), lane_max(length, least))), fallback);
}
