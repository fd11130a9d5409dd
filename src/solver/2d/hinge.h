// A 2D hinge has no axis to hold, and so no rows beyond a ball joint's.
#pragma once

#include "solver/kernels/common.h"

FORCE_INLINE void aim_hinge(wrot_t frame_a, wrot_t frame_b, wangular_t *axes, lane_t *errors) {
    (void)frame_a;
    (void)frame_b;
    axes[0] = wangular_zero();
    errors[0] = lane_zero();
}
