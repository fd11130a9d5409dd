// The angular constraints of joints in 2D. There is one angle, t, from a's frame to b's, and every row has
//
//     J = (0, -1, 0, 1),    J M^-1 J^T = I_a^-1 + I_b^-1.
//
// kernels/joint_locks.h and kernels/joint_axis.h solve these rows, and give the sources.
#pragma once

#include "solver/kernels/joint_pose.h"

// A hinge has no axis to hold, and so no rows beyond a ball joint's.
FORCE_INLINE void hinge_lock_rows(const joint_pose_t *pose, wangular_t *axes, lane_t *errors) {
    (void)pose;
    axes[0] = wangular_zero();
    errors[0] = lane_zero();
}

// The lock has C = sin t, for which J is exact at t = 0.
FORCE_INLINE void angular_lock_rows(const joint_pose_t *pose, const mask_t *is_locked, const mask_t *camber,
                                    wangular_t *axes, lane_t *errors) {
    (void)is_locked;
    (void)camber;
    axes[0] = (wangular_t){{lane_splat(1)}};
    errors[0] = relative_rotation(pose).at[1];
}

FORCE_INLINE lane_t rough_hinge_angle(const joint_pose_t *pose) {
    const wrot_t rotation = relative_rotation(pose);
    return lane_rough_angle(rotation.at[1], rotation.at[0]);
}

FORCE_INLINE lane_t about_hinge(wrot_t frame, wangular_t rotation) {
    (void)frame;
    return rotation.at[0];
}

// A limit, a motor or a spring has the coordinate x = t.
FORCE_INLINE void measure_angular_axis(const joint_pose_t *pose, wrot_t rotation, uint32_t axis,
                                       measure_t *measure) {
    (void)pose;
    (void)axis;
    measure->position = lane_arc_tangent(rotation.at[1], rotation.at[0]);
    measure->along.angular = (wangular_t){{lane_splat(1)}};
}

// ---- For drives

FORCE_INLINE wangular_t rotation_vector(wrot_t rotation) {
    return (wangular_t){{lane_arc_tangent(rotation.at[1], rotation.at[0])}};
}

FORCE_INLINE wangular_t rotate_angular(wrot_t rotation, wangular_t angular) {
    (void)rotation;
    return angular;
}

FORCE_INLINE void angular_lock_basis(const joint_pose_t *pose, mask_t camber, wangular_t *axes) {
    (void)pose;
    (void)camber;
    axes[0] = (wangular_t){{lane_splat(1)}};
}
