// The angular constraints of joints in 3D. Every row has some direction p, with
//
//     J = (0, -p, 0, p),    J M^-1 J^T = p . (I_a^-1 + I_b^-1) p.
//
// Each function gives its C, or its coordinate, and the p that comes from differentiating that. Throughout,
// q = (u, w) is the rotation of b's frame in a's, and x_a, y_a, z_a and so on are the frames' axes.
//
// kernels/joint_locks.h and kernels/joint_axis.h solve these rows, and give the sources.
#pragma once

#include "solver/kernels/joint_pose.h"

// A hinge keeps z_b along z_a. Its errors are the parts of z_a x z_b along x_a and y_a:
//
//     C_0 = -y_a . z_b,    p_0 = x_a;        C_1 = x_a . z_b,    p_1 = y_a.
//
// These Jacobians are exact when the axes are in line. C is also zero, unstably, when they are opposite.
FORCE_INLINE void hinge_lock_rows(const joint_pose_t *pose, wangular_t *axes, lane_t *errors) {
    const wvec_t x = wrot_axis(pose->frames[0], 0);
    const wvec_t y = wrot_axis(pose->frames[0], 1);
    const wvec_t z_b = wrot_axis(pose->frames[1], 2);
    axes[0] = wangular_from(x.at);
    axes[1] = wangular_from(y.at);
    errors[0] = lane_neg(wvec_dot(y, z_b));
    errors[1] = wvec_dot(x, z_b);
}

// The lock about the axis e_i of a's frame has, with the sign of q chosen so that w >= 0,
//
//     C_i = 2 u_i,    p_i = w e_i + u x e_i.
//
// Whichever axes are locked, their rows are perpendicular at any angle of the rest. All three rows together
// are singular at half a turn, so where all are locked p_i = e_i, which closes the error about its own axis.
// `is_locked` has the three locks, or is null if every lane has them all. In the lanes of `camber` the first
// row is a wheel's: C = y_a . z_b and p = z_b x y_a.
FORCE_INLINE void angular_lock_rows(const joint_pose_t *pose, const mask_t *is_locked, const mask_t *camber,
                                    wangular_t *axes, lane_t *errors) {
    wrot_t q = relative_rotation(pose);
    q = wrot_scale(q, lane_select(lane_less(q.at[3], lane_zero()), lane_splat(-1), lane_splat(1)));
    wvec_t basis[3];
    EACH(i, 3) basis[i] = wrot_axis(pose->frames[0], i);
    EACH(i, 3) {
        const int j = (i + 1) % 3;
        const int k = (i + 2) % 3;
        const wvec_t across = wvec_sub(wvec_scale(basis[j], q.at[k]), wvec_scale(basis[k], q.at[j]));
        axes[i] = wangular_from(wvec_add_scaled(across, basis[i], q.at[3]).at);
        if (is_locked)
            axes[i] = wangular_select(mask_and(is_locked[0], mask_and(is_locked[1], is_locked[2])),
                                      wangular_from(basis[i].at), axes[i]);
        if (!is_locked) axes[i] = wangular_from(basis[i].at);
        errors[i] = lane_add(q.at[i], q.at[i]);
    }
    if (!camber) return;
    const wvec_t axle = wrot_axis(pose->frames[1], 2);
    axes[0] = wangular_select(*camber, wvec_cross(axle, basis[1]), axes[0]);
    errors[0] = lane_select(*camber, wvec_dot(axle, basis[1]), errors[0]);
}

// The twist about axis i, in a swing-twist decomposition, is twice the angle of (w, u_i). This gives that
// point squared as a complex number, whose angle is the twist.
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

// Returns a twist's p = (e_a + e_b) / (1 + e_a . e_b), for the two frames' axes. A swing of 180 degrees
// leaves the twist undefined, so near there the row fades.
FORCE_INLINE wvec_t twist_row(const wvec_t *ends) {
    const lane_t closeness = lane_add(lane_splat(1), wvec_dot(ends[0], ends[1]));
    return wvec_scale(wvec_add(ends[0], ends[1]),
                      lane_div(lane_splat(1), lane_max(closeness, lane_splat(0.02F))));
}

// Measures the twist or the swing of axis i. The swing is the angle between e_a and e_b, with p along
// e_a x e_b. Its upper limit is the swing cone.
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

// Measures the whole angle of q, with p along its axis.
FORCE_INLINE void rotation_point_and_row(const joint_pose_t *pose, wrot_t q, lane_t *x, lane_t *y,
                                         wvec_t *row) {
    const wvec_t u = wvec_from(wrot_small_angle(q).at);
    const lane_t chord = wvec_length(u);
    *x = lane_sub(lane_times(lane_mul(q.at[3], q.at[3]), 2), lane_splat(1));
    *y = lane_mul(chord, lane_abs(q.at[3]));
    *row = wrot_apply(pose->frames[0], direction_or(u, chord, wvec_splat(vec_axis(0))));
}

// Turns the measure of a swing t about the axis n into that for an elliptical cone. With c and s the parts of
// n along the cone's two axes, and its aspect r,
//
//     x = t g,    g = sqrt(c^2 + r^2 s^2),    p = g n + (t / sin t) ((r^2 - 1) s c / g) e_b x n.
//
// The second term is from the rate at which n goes round e_a, and makes p normal to the ellipse. Near a swing
// of 180 degrees that rate has no bound, so there the term is capped.
FORCE_INLINE void stretch_swing(const joint_pose_t *pose, int i, lane_t sine, measure_t *measure) {
    const mask_t is_elliptical = lane_is_positive(measure->aspect);
    if (!mask_bits(is_elliptical)) return;
    const lane_t one = lane_splat(1);
    const lane_t angle = measure->position;
    const wvec_t n = wvec_from(measure->along.angular.at);
    const lane_t c = wvec_dot(n, wrot_axis(pose->frames[0], (i + 1) % 3));
    const lane_t s = wvec_dot(n, wrot_axis(pose->frames[0], (i + 2) % 3));
    const lane_t aspect_sq = lane_mul(measure->aspect, measure->aspect);
    const lane_t g = lane_sqrt(lane_add_product(lane_mul(c, c), aspect_sq, lane_mul(s, s)));
    const lane_t slope =
        lane_mul(lane_mul(lane_sub(aspect_sq, one), lane_mul(s, c)), lane_inverse_or_zero(g));
    const lane_t arc = lane_max(lane_div(angle, lane_max(sine, lane_splat(0.05F))), one);
    const wvec_t round = wvec_cross_vec(wrot_axis(pose->frames[1], i), n);
    const wvec_t row = wvec_add_scaled(wvec_scale(n, g), round, lane_mul(arc, slope));
    measure->position = lane_select(is_elliptical, lane_mul(angle, g), angle);
    measure->along.angular = wangular_from(wvec_select(is_elliptical, row, n).at);
}

// Each coordinate is the angle of some point (x, y). Steering is the angle of (z_a . z_b, x_a . z_b), with
// p = y_a, which is exact while the camber is zero.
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
    if (axis_is_in(SWING_AXES, axis)) stretch_swing(pose, (int)axis - ED_AXIS_SWING_X, y, measure);
}

// ---- For drives

// Returns the axis times the angle, which is from 0 to pi.
FORCE_INLINE wangular_t rotation_vector(wrot_t q) {
    const wvec_t chord = wvec_from(wrot_small_angle(q).at);
    const lane_t length = wvec_length(chord);
    const lane_t angle = lane_times(lane_arc_tangent(length, lane_times(lane_abs(q.at[3]), 2)), 2);
    return wangular_from(wvec_scale(chord, lane_mul(angle, lane_inverse_or_zero(length))).at);
}

FORCE_INLINE wangular_t rotate_angular(wrot_t q, wangular_t angular) {
    return wangular_from(wrot_apply(q, wvec_from(angular.at)).at);
}

// Gives three perpendicular unit axes, of which each is the p of angular_lock_rows while its lock holds. They
// are those of the frame half way from a's to b's, or a wheel's camber row, steering axis and axle.
FORCE_INLINE void angular_lock_basis(const joint_pose_t *pose, mask_t camber, wangular_t *axes) {
    const lane_t sign = lane_select(lane_less(wrot_dot(pose->frames[0], pose->frames[1]), lane_zero()),
                                    lane_splat(-1), lane_splat(1));
    const wrot_t half_way = wrot_normalize(wrot_add_scaled(pose->frames[0], pose->frames[1], sign));
    EACH(i, 3) axes[i] = wangular_from(wrot_axis(half_way, i).at);
    if (!mask_bits(camber)) return;
    const wvec_t axle = wrot_axis(pose->frames[1], 2);
    const wvec_t across = wvec_cross_vec(wrot_axis(pose->frames[0], 1), axle);
    const wvec_t forward = direction_or(across, wvec_length(across), wrot_axis(pose->frames[1], 0));
    const wvec_t of_wheel[3] = {forward, wvec_cross_vec(axle, forward), axle};
    EACH(i, 3) axes[i] = wangular_select(camber, wangular_from(of_wheel[i].at), axes[i]);
}
