// The two rows that keep a 3D hinge's axes in line.
#pragma once

#include "solver/kernels/common.h"

// The rows are about x and y of a's frame. Their error is z_a x z_b, which is zero only in line and,
// unstably, at half a turn.
FORCE_INLINE void aim_hinge(wrot_t frame_a, wrot_t frame_b, wangular_t *axes, lane_t *errors) {
    const wvec_t x = wrot_axis(frame_a, 0);
    const wvec_t y = wrot_axis(frame_a, 1);
    const wvec_t z_b = wrot_axis(frame_b, 2);
    axes[0] = wangular_from(x.at);
    axes[1] = wangular_from(y.at);
    errors[0] = lane_neg(wvec_dot(y, z_b));
    errors[1] = wvec_dot(x, z_b);
}
