// What the solver for trees of joints needs that differs in 3D.
#pragma once

#include "solver/3d/spin.h"
#include "solver/kernels/block.h"

// Returns the inertia that has this inverse. `stand_in` replaces the zero that an axis lock leaves in that.
FORCE_INLINE winertia_t invert_inertia(winertia_t inverse, lane_t stand_in) {
    lane_t factors[TRIANGLE(3)];
    lane_t parts[TRIANGLE(3)];
    EACH(i, 3) {
        inverse.at[i] = lane_select(lane_is_positive(inverse.at[i]), inverse.at[i], stand_in);
        EACH(j, i + 1) factors[triangle_at(i, j)] = inverse.at[inertia_part(i, j)];
    }
    block_invert(factors, parts, 3);
    winertia_t inertia;
    EACH(i, 3) {
        EACH(j, i + 1) inertia.at[inertia_part(i, j)] = parts[triangle_at(i, j)];
    }
    return inertia;
}

// Returns the inertia that constraints see, whose inverse is `seen`, and sets up `rotating` for it. Inverting
// loses the digits of a thin body, so unless a lock or a medium has changed that, it comes from the moments.
FORCE_INLINE winertia_t load_seen_inertia(rotating_inertia_t *rotating, const gyroscope_t *gyroscope,
                                          winertia_t own, winertia_t seen, lane_t stand_in) {
    winertia_t inertia = winertia_zero();
    mask_t is_changed = lane_less(lane_zero(), lane_zero());
    EACH(i, 3) {
        const wangular_t axis = wangular_from(wrot_axis(gyroscope->axes, i).at);
        inertia = winertia_add(inertia, winertia_outer(axis, gyroscope->moments.at[i]));
        is_changed = mask_or(is_changed, mask_or(lane_is_positive(lane_abs(lane_sub(seen.at[i], own.at[i]))),
                                                 lane_at_most(seen.at[i], lane_zero())));
    }
    if (mask_bits(is_changed)) inertia = winertia_select(is_changed, invert_inertia(seen, stand_in), inertia);
    rotating_inertia_init(rotating, seen);
    rotating->first = inertia;
    return inertia;
}

// Returns the mean inverse moment about the two axes across an arm.
FORCE_INLINE lane_t inverse_moment_across(winertia_t inverse, wvec_t arm) {
    const wangular_t r = wangular_from(arm.at);
    const lane_t along =
        lane_mul(wangular_dot(r, winertia_apply(inverse, r)), lane_inverse_or_zero(wvec_dot(arm, arm)));
    return lane_times(lane_sub(lane_add(lane_add(inverse.at[0], inverse.at[1]), inverse.at[2]), along), 0.5F);
}

FORCE_INLINE wangular_t hinge_axis(wrot_t frame) {
    return wangular_from(wrot_axis(frame, 2).at);
}

// Returns the small rotation from one frame's hinge axis to another's.
FORCE_INLINE wangular_t hinge_misalignment(wrot_t from, wrot_t to) {
    return wvec_cross(wrot_axis(from, 2), wrot_axis(to, 2));
}

// Completes a unit vector in `basis[0]` to an orthonormal basis.
FORCE_INLINE void complete_basis(wvec_t *basis) {
    basis[1] = wvec_perp(basis[0]);
    basis[2] = wvec_cross_vec(basis[0], basis[1]);
}
