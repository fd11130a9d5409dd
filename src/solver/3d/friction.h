// Coulomb friction in 3D, for a whole manifold at one anchor. Two rows along the tangents t_i are solved as a
// block, within the friction cone. With the surface velocity u and the coefficient mu,
//
//     dC_i/dt = J_i v + t_i . u,    J_i = (-t_i, -r_a x t_i, t_i, r_b x t_i),    K_ij = J_i M^-1 J_j^T,
//     |(L_0, L_1)| <= mu (sum of normal L).
//
// A manifold of several points also has twist friction about the normal n. With each point's distance d from
// the anchor,
//
//     dC/dt = n . (w_b - w_a),    J = (0, -n, 0, n),    K = n . (I_a^-1 + I_b^-1) n,
//     |L| <= mu (sum of d times normal L).
//
// The tangent rows are those of Erin Catto's "Iterative Dynamics with Temporal Coherence" (GDC 2005), which
// bounds each on its own. The cached impulse is a vector in the world's axes, and then the twist's.
#pragma once

#include "solver/kernels/contact_frame.h"

typedef struct friction {
    wvec_t tangents[2];
    angular_jacobian_t jacobians[2];
    lane_t mass[3];   // K^-1: the entries 00, 11 and 01
    lane_t slip_mass; // a lower bound on the effective mass in any direction
    lane_t impulses[2], surface_speeds[2];
    wangular_t twist_response_a, twist_response_b;
    lane_t twist_mass, twist_impulse;
} friction_t;

FORCE_INLINE lane_t tangent_coupling(const friction_t *friction, const contact_frame_t *frame, int i, int j) {
    return lane_add(linear_coupling(&frame->masses, friction->tangents[i], friction->tangents[j]),
                    angular_coupling(&friction->jacobians[i], &friction->jacobians[j]));
}

// Inverts K. It is scaled by its trace, so that its determinant cannot underflow. Its diagonal is raised a
// little, for bodies that axis locks leave only one way to slide.
FORCE_INLINE void prepare_tangent_mass(friction_t *friction, const contact_frame_t *frame) {
    const lane_t k00 = tangent_coupling(friction, frame, 0, 0);
    const lane_t k11 = tangent_coupling(friction, frame, 1, 1);
    const lane_t scale = lane_inverse_or_zero(lane_add(k00, k11));
    const lane_t a = lane_add_product(lane_splat(1e-4F), k00, scale);
    const lane_t d = lane_add_product(lane_splat(1e-4F), k11, scale);
    const lane_t b = lane_mul(tangent_coupling(friction, frame, 0, 1), scale);
    const lane_t factor = lane_mul(scale, lane_inverse_or_zero(lane_sub_product(lane_mul(a, d), b, b)));
    friction->mass[0] = lane_mul(d, factor);
    friction->mass[1] = lane_mul(a, factor);
    friction->mass[2] = lane_neg(lane_mul(b, factor));
    friction->slip_mass = lane_div(scale, lane_add(lane_max(a, d), lane_abs(b)));
}

FORCE_INLINE void friction_prepare(friction_t *friction, const contact_frame_t *frame,
                                   const friction_setup_t *setup, bool twists) {
    friction->tangents[0] = wvec_perp(frame->normal);
    friction->tangents[1] = wvec_cross_vec(frame->normal, friction->tangents[0]);
    EACH(i, 2) {
        const wvec_t tangent = friction->tangents[i];
        friction->jacobians[i] =
            angular_jacobian_make(wvec_cross(setup->arm_a, tangent), wvec_cross(setup->arm_b, tangent),
                                  &setup->mass_a, &setup->mass_b);
        friction->impulses[i] = wvec_dot(wvec_from(setup->impulses), tangent);
        friction->surface_speeds[i] = wvec_dot(setup->surface_velocity, tangent);
    }
    prepare_tangent_mass(friction, frame);
    if (!twists) return;
    const wangular_t axis = wangular_from(frame->normal.at);
    const angular_jacobian_t twist = angular_jacobian_make(axis, axis, &setup->mass_a, &setup->mass_b);
    friction->twist_response_a = twist.response_a;
    friction->twist_response_b = twist.response_b;
    friction->twist_mass = lane_inverse_or_zero(angular_coupling(&twist, &twist));
    friction->twist_impulse = setup->impulses[3];
}

FORCE_INLINE lane_t tangent_speed(const friction_t *friction, const wtwists_t *v, int i) {
    const lane_t linear =
        lane_add(wvec_dot(friction->tangents[i], linear_difference(v)), friction->surface_speeds[i]);
    return lane_add(linear, angular_speed(&friction->jacobians[i], v));
}

FORCE_INLINE lane_t length_sq_of_two(lane_t a, lane_t b) {
    return lane_add_product(lane_mul(a, a), b, b);
}

FORCE_INLINE lane_t friction_slip_sq(const friction_t *friction, const contact_frame_t *frame,
                                     const wtwists_t *v) {
    (void)frame;
    return length_sq_of_two(tangent_speed(friction, v, 0), tangent_speed(friction, v, 1));
}

FORCE_INLINE wvec_t along_tangents(const friction_t *friction, const lane_t *amounts) {
    return wvec_add_scaled(wvec_scale(friction->tangents[0], amounts[0]), friction->tangents[1], amounts[1]);
}

FORCE_INLINE void apply_tangent_impulses(const friction_t *friction, const contact_frame_t *frame,
                                         wtwists_t *v, const lane_t *impulses) {
    apply_linear_impulse(&frame->masses, v, along_tangents(friction, impulses));
    EACH(i, 2) apply_angular_impulse(&friction->jacobians[i], v, impulses[i]);
}

FORCE_INLINE void apply_twist_impulse(const friction_t *friction, wtwists_t *v, lane_t impulse) {
    v->a.angular = wangular_sub(v->a.angular, wangular_scale(friction->twist_response_a, impulse));
    v->b.angular = wangular_add_scaled(v->b.angular, friction->twist_response_b, impulse);
}

FORCE_INLINE void friction_apply(const friction_t *friction, const contact_frame_t *frame, wtwists_t *v,
                                 bool twists) {
    apply_tangent_impulses(friction, frame, v, friction->impulses);
    if (twists) apply_twist_impulse(friction, v, friction->twist_impulse);
}

FORCE_INLINE void solve_twist(friction_t *friction, const contact_frame_t *frame, wtwists_t *v,
                              lane_t limit) {
    const lane_t speed =
        wangular_dot(wangular_from(frame->normal.at), wangular_sub(v->b.angular, v->a.angular));
    const lane_t wanted = lane_sub_product(friction->twist_impulse, friction->twist_mass, speed);
    const lane_t impulse = lane_clamp(wanted, lane_neg(limit), limit);
    apply_twist_impulse(friction, v, lane_sub(impulse, friction->twist_impulse));
    friction->twist_impulse = impulse;
}

// The impulse that stops the slip is taken if it is within the limit. Scaling it down otherwise would push a
// sliding body sideways, since the mass differs with direction. A step with one effective mass for both rows
// converges exactly against the slip.
FORCE_INLINE void friction_solve(friction_t *friction, const contact_frame_t *frame, wtwists_t *v,
                                 lane_t limit, const lane_t *twist_limit) {
    if (twist_limit) solve_twist(friction, frame, v, *twist_limit);
    const lane_t speeds[2] = {tangent_speed(friction, v, 0), tangent_speed(friction, v, 1)};
    lane_t stick[2];
    lane_t slip[2];
    EACH(i, 2) {
        const lane_t stop =
            lane_add_product(lane_mul(friction->mass[i], speeds[i]), friction->mass[2], speeds[1 - i]);
        stick[i] = lane_sub(friction->impulses[i], stop);
        slip[i] = lane_sub_product(friction->impulses[i], friction->slip_mass, speeds[i]);
    }
    const mask_t sticks = lane_less(length_sq_of_two(stick[0], stick[1]), lane_mul(limit, limit));
    const lane_t length = lane_sqrt(length_sq_of_two(slip[0], slip[1]));
    const lane_t scale = lane_div(limit, lane_max(length, lane_max(limit, lane_splat(TINY))));
    lane_t changes[2];
    EACH(i, 2) {
        const lane_t impulse = lane_select(sticks, stick[i], lane_mul(slip[i], scale));
        changes[i] = lane_sub(impulse, friction->impulses[i]);
        friction->impulses[i] = impulse;
    }
    apply_tangent_impulses(friction, frame, v, changes);
}

FORCE_INLINE void friction_save(const friction_t *friction, lane_t *impulses, bool twists) {
    const wvec_t impulse = along_tangents(friction, friction->impulses);
    EACH(i, 3) impulses[i] = impulse.at[i];
    impulses[3] = twists ? friction->twist_impulse : lane_zero();
}

FORCE_INLINE void friction_clear(friction_t *friction) {
    friction->impulses[0] = friction->impulses[1] = friction->twist_impulse = lane_zero();
}

FORCE_INLINE void friction_clear_lanes(friction_t *friction, mask_t lanes) {
    EACH(i, 2) friction->impulses[i] = lane_select(lanes, lane_zero(), friction->impulses[i]);
    friction->twist_impulse = lane_select(lanes, lane_zero(), friction->twist_impulse);
}
