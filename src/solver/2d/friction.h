// Coulomb friction in 2D: one row along the tangent t, for the whole manifold. Both points lie on that line,
// so nothing is lost by merging them. With the surface velocity u and the coefficient mu,
//
//     dC/dt = J v + t . u,    J = (-t, -r_a x t, t, r_b x t),    |L| <= mu (sum of normal L),
//     K = t . (W_a + W_b) t + I_a^-1 (r_a x t)^2 + I_b^-1 (r_b x t)^2.
//
// The row is that of Erin Catto's "Iterative Dynamics with Temporal Coherence" (GDC 2005).
#pragma once

#include "solver/kernels/contact_frame.h"

typedef struct friction {
    angular_jacobian_t jacobian;
    lane_t mass, impulse, surface_velocity;
} friction_t;

FORCE_INLINE void friction_prepare(friction_t *friction, const contact_frame_t *frame,
                                   const friction_setup_t *setup, bool twists) {
    (void)twists;
    const wvec_t tangent = wvec_perp(frame->normal);
    friction->jacobian = angular_jacobian_make(
        wvec_cross(setup->arm_a, tangent), wvec_cross(setup->arm_b, tangent), &setup->mass_a, &setup->mass_b);
    friction->mass =
        lane_inverse_or_zero(lane_add(linear_coupling(&frame->masses, tangent, tangent),
                                      angular_coupling(&friction->jacobian, &friction->jacobian)));
    friction->impulse = setup->impulses[0];
    friction->surface_velocity = wvec_dot(tangent, setup->surface_velocity);
}

FORCE_INLINE lane_t friction_speed(const friction_t *friction, const contact_frame_t *frame,
                                   const wtwists_t *v) {
    const lane_t linear =
        lane_add(wvec_dot(wvec_perp(frame->normal), linear_difference(v)), friction->surface_velocity);
    return lane_add(linear, angular_speed(&friction->jacobian, v));
}

FORCE_INLINE lane_t friction_slip_sq(const friction_t *friction, const contact_frame_t *frame,
                                     const wtwists_t *v) {
    const lane_t speed = friction_speed(friction, frame, v);
    return lane_mul(speed, speed);
}

FORCE_INLINE void apply_friction_impulse(const friction_t *friction, const contact_frame_t *frame,
                                         wtwists_t *v, lane_t impulse) {
    apply_linear_impulse(&frame->masses, v, wvec_scale(wvec_perp(frame->normal), impulse));
    apply_angular_impulse(&friction->jacobian, v, impulse);
}

FORCE_INLINE void friction_apply(const friction_t *friction, const contact_frame_t *frame, wtwists_t *v,
                                 bool twists) {
    (void)twists;
    apply_friction_impulse(friction, frame, v, friction->impulse);
}

FORCE_INLINE void friction_solve(friction_t *friction, const contact_frame_t *frame, wtwists_t *v,
                                 lane_t limit, const lane_t *twist_limit) {
    (void)twist_limit;
    const lane_t wanted =
        lane_sub_product(friction->impulse, friction->mass, friction_speed(friction, frame, v));
    const lane_t impulse = lane_clamp(wanted, lane_neg(limit), limit);
    apply_friction_impulse(friction, frame, v, lane_sub(impulse, friction->impulse));
    friction->impulse = impulse;
}

FORCE_INLINE void friction_save(const friction_t *friction, lane_t *impulses, bool twists) {
    (void)twists;
    impulses[0] = friction->impulse;
}

FORCE_INLINE void friction_clear(friction_t *friction) {
    friction->impulse = lane_zero();
}

FORCE_INLINE void friction_clear_lanes(friction_t *friction, mask_t lanes) {
    friction->impulse = lane_select(lanes, lane_zero(), friction->impulse);
}
