// The turning half of a joint in 3D. Throughout, q = (u, w) is b's frame as seen from a's.
#pragma once

#include "solver/kernels/joint_pose.h"

// The rows are about x and y of a's frame. Their error is z_a x z_b, which is zero only in line and,
// unstably, at half a turn.
FORCE_INLINE void hinge_lock_rows(const joint_pose_t *pose, wangular_t *axes, lane_t *errors) {
    const wvec_t x = wrot_axis(pose->frames[0], 0);
    const wvec_t y = wrot_axis(pose->frames[0], 1);
    const wvec_t z_b = wrot_axis(pose->frames[1], 2);
    axes[0] = wangular_from(x.at);
    axes[1] = wangular_from(y.at);
    errors[0] = lane_neg(wvec_dot(y, z_b));
    errors[1] = wvec_dot(x, z_b);
}

// The lock about axis i holds 2 u_i at zero, and that grows at (w e_i + u x e_i) . spin. Whichever are
// locked, their rows are square to each other at any angle of the rest. Where `camber` is set, the first row
// holds y_a . z_b instead. It may be null.
FORCE_INLINE void angular_lock_rows(const joint_pose_t *pose, const mask_t *camber, wangular_t *axes,
                                    lane_t *errors) {
    wrot_t q = relative_rotation(pose);
    q = wrot_scale(q, lane_select(lane_less(q.at[3], lane_zero()), lane_splat(-1), lane_splat(1)));
    wvec_t basis[3];
    EACH(i, 3) basis[i] = wrot_axis(pose->frames[0], i);
    EACH(i, 3) {
        const int j = (i + 1) % 3;
        const int k = (i + 2) % 3;
        const wvec_t across = wvec_sub(wvec_scale(basis[j], q.at[k]), wvec_scale(basis[k], q.at[j]));
        axes[i] = wangular_from(wvec_add_scaled(across, basis[i], q.at[3]).at);
        errors[i] = lane_add(q.at[i], q.at[i]);
    }
    if (!camber) return;
    const wvec_t axle = wrot_axis(pose->frames[1], 2);
    axes[0] = wangular_select(*camber, wvec_cross(axle, basis[1]), axes[0]);
    errors[0] = lane_select(*camber, wvec_dot(axle, basis[1]), errors[0]);
}

// The twist about axis i is twice the angle of (w, u_i). This is that point, squared.
FORCE_INLINE void twist_point(wrot_t q, int i, lane_t *x, lane_t *y) {
    *x = lane_sub_product(lane_mul(q.at[3], q.at[3]), q.at[i], q.at[i]);
    *y = lane_mul(lane_add(q.at[3], q.at[3]), q.at[i]);
}

FORCE_INLINE lane_t rough_hinge_angle(const joint_pose_t *pose) {
    lane_t x;
    lane_t y;
    twist_point(relative_rotation(pose), 2, &x, &y);
    return lane_rough_angle(y, x);
}

FORCE_INLINE lane_t about_hinge(wrot_t frame, wangular_t spin) {
    return wangular_dot(wangular_from(wrot_axis(frame, 2).at), spin);
}

// It grows about (e_a + e_b) / (1 + e_a . e_b). A swing of half a turn leaves no twist to speak of, so near
// there the row fades.
FORCE_INLINE wvec_t twist_row(const wvec_t *ends) {
    const lane_t closeness = lane_add(lane_splat(1), wvec_dot(ends[0], ends[1]));
    return wvec_scale(wvec_add(ends[0], ends[1]),
                      lane_div(lane_splat(1), lane_max(closeness, lane_splat(0.02F))));
}

FORCE_INLINE void point_and_row(const joint_pose_t *pose, wrot_t q, int i, bool swings, lane_t *x, lane_t *y,
                                wvec_t *row) {
    const wvec_t ends[2] = {wrot_axis(pose->frames[0], i), wrot_axis(pose->frames[1], i)};
    if (swings) {
        const wvec_t normal = wvec_cross_vec(ends[0], ends[1]);
        *x = wvec_dot(ends[0], ends[1]);
        *y = wvec_length(normal);
        *row = direction_or(normal, *y, wrot_axis(pose->frames[0], (i + 1) % 3));
    } else {
        twist_point(q, i, x, y);
        *row = twist_row(ends);
    }
}

FORCE_INLINE void rotation_point_and_row(const joint_pose_t *pose, wrot_t q, lane_t *x, lane_t *y,
                                         wvec_t *row) {
    const wvec_t u = wvec_from(wrot_small_angle(q).at);
    const lane_t chord = wvec_length(u);
    *x = lane_sub(lane_times(lane_mul(q.at[3], q.at[3]), 2), lane_splat(1));
    *y = lane_mul(chord, lane_abs(q.at[3]));
    *row = wrot_apply(pose->frames[0], direction_or(u, chord, wvec_splat(vec_axis(0))));
}

// Each angle is that of some point (x, y). Steering's row is right while the camber is zero.
FORCE_INLINE void measure_angular_axis(const joint_pose_t *pose, wrot_t q, uint32_t axis,
                                       measure_t *measure) {
    lane_t x;
    lane_t y;
    wvec_t row;
    switch (axis) {
    case ED_AXIS_ANGULAR_X: point_and_row(pose, q, 0, false, &x, &y, &row); break;
    case ED_AXIS_ANGULAR_Y: point_and_row(pose, q, 1, false, &x, &y, &row); break;
    case ED_AXIS_ANGULAR_Z: point_and_row(pose, q, 2, false, &x, &y, &row); break;
    case ED_AXIS_SWING_X: point_and_row(pose, q, 0, true, &x, &y, &row); break;
    case ED_AXIS_SWING_Y: point_and_row(pose, q, 1, true, &x, &y, &row); break;
    case ED_AXIS_SWING_Z: point_and_row(pose, q, 2, true, &x, &y, &row); break;
    case ED_AXIS_ROTATION: rotation_point_and_row(pose, q, &x, &y, &row); break;
    default:
        x = wrot_axis(q, 2).at[2];
        y = wrot_axis(q, 2).at[0];
        row = wrot_axis(pose->frames[0], 1);
    }
    measure->position = lane_arc_tangent(y, x);
    measure->along.angular = wangular_from(row.at);
}
