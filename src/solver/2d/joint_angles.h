// The turning half of a joint in 2D, where there is one angle.
#pragma once

#include "solver/kernels/joint_pose.h"

// A hinge has no axis to hold, and so no rows beyond a ball joint's.
FORCE_INLINE void aim_hinge(const stance_t *stance, wangular_t *axes, lane_t *errors) {
    (void)stance;
    axes[0] = wangular_zero();
    errors[0] = lane_zero();
}

FORCE_INLINE void aim_turning_locks(const stance_t *stance, const mask_t *camber, wangular_t *axes,
                                    lane_t *errors) {
    (void)camber;
    axes[0] = (wangular_t){{lane_splat(1)}};
    errors[0] = stance_rotation(stance).at[1];
}

FORCE_INLINE lane_t rough_hinge_angle(const stance_t *stance) {
    const wrot_t turn = stance_rotation(stance);
    return lane_rough_angle(turn.at[1], turn.at[0]);
}

FORCE_INLINE lane_t about_hinge(wrot_t frame, wangular_t turn) {
    (void)frame;
    return turn.at[0];
}

FORCE_INLINE void measure_turning(const stance_t *stance, wrot_t turn, uint32_t axis, measure_t *measure) {
    (void)stance;
    (void)axis;
    measure->position = lane_arc_tangent(turn.at[1], turn.at[0]);
    measure->along.angular = (wangular_t){{lane_splat(1)}};
}
