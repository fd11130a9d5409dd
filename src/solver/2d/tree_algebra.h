// What the solver for trees of joints needs that differs in 2D. 3d/tree_algebra.h says what each function
// does.
#pragma once

#include "solver/2d/spin.h"

FORCE_INLINE winertia_t load_seen_inertia(rotating_inertia_t *rotating, const gyroscope_t *gyroscope,
                                          winertia_t own, winertia_t seen, lane_t stand_in) {
    (void)rotating;
    (void)gyroscope;
    (void)own;
    return (winertia_t){
        {lane_inverse_or_zero(lane_select(lane_is_positive(seen.at[0]), seen.at[0], stand_in))}};
}

FORCE_INLINE lane_t inverse_moment_across(winertia_t inverse, wvec_t arm) {
    (void)arm;
    return inverse.at[0];
}

FORCE_INLINE wangular_t hinge_axis(wrot_t frame) {
    (void)frame;
    return (wangular_t){{lane_splat(1)}};
}

FORCE_INLINE wangular_t hinge_misalignment(wrot_t from, wrot_t to) {
    (void)from;
    (void)to;
    return wangular_zero();
}

FORCE_INLINE void complete_basis(wvec_t *basis) {
    basis[1] = wvec_perp(basis[0]);
}
