// Rotational inertia in 3D: the inertia tensor in the world's axes, and gyroscopic torque, which causes the
// precession of a free body.
#pragma once

#include "solver/kernels/common.h"

// The errors that a stale long axis may cause, as fractions of a slender body's energy, and of the energy
// that an impact could give it.
#define TILT_TOLERANCE 1e-4F
#define IMPACT_ENERGY_TOLERANCE 0.1F

// As a chord: how far any other body may rotate before its contacts need its new inertia.
#define MAX_FIXED_INERTIA_ROTATION 0.3F

typedef struct gyroscope {
    wrot_t axes; // the principal ones, in the world, as the step began
    wangular_t moments, inverse_moments;
    mask_t precesses, is_slender; // never both
    wangular_t unswept;           // see integrate_slender
} gyroscope_t;

// An axis lock supplies whatever torque keeps the spin about its axis e at zero, which takes
// (W e) (W e)^T / (e . W e) from the inverse inertia W.
FORCE_INLINE winertia_t lock_axis(winertia_t inverse, int axis) {
    const lane_t weight = lane_inverse_or_zero(inverse.at[axis]);
    inverse = winertia_sub(inverse, winertia_outer(winertia_row(inverse, axis), weight));
    EACH(i, 3) {
        inverse.at[i] = lane_max(inverse.at[i], lane_zero());
        inverse.at[inertia_part(axis, i)] = lane_zero();
    }
    return inverse;
}

// Returns the inverse inertia in the world's axes. `mass` is a body_mass_t in lanes.
FORCE_INLINE winertia_t load_inertia(gyroscope_t *gyroscope, const lane_t *mass, wrot_t rotation) {
    gyroscope->axes = wrot_mul_rot(rotation, wrot_from(mass + FIELD(body_mass_t, axes)));
    gyroscope->inverse_moments = wangular_from(mass + FIELD(body_mass_t, inverse_moments));
    const mask_t active = lane_is_positive(mass[FIELD(body_mass_t, gyroscopic)]);
    const lane_t max_inverse = lane_max(gyroscope->inverse_moments.at[0], gyroscope->inverse_moments.at[2]);
    const lane_t limit = lane_times(gyroscope->inverse_moments.at[1], SLENDERNESS);
    gyroscope->precesses = mask_and(active, lane_at_most(max_inverse, limit));
    gyroscope->is_slender = mask_and(active, lane_less(limit, max_inverse));
    gyroscope->unswept = wangular_zero();
    winertia_t inverse = winertia_zero();
    EACH(i, 3) {
        const lane_t inverse_moment = gyroscope->inverse_moments.at[i];
        gyroscope->moments.at[i] = lane_inverse_or_zero(inverse_moment);
        inverse = winertia_add(
            inverse, winertia_outer(wangular_from(wrot_axis(gyroscope->axes, i).at), inverse_moment));
    }
    EACH(i, 3) {
        const mask_t locked = lane_is_positive(mass[FIELD(body_mass_t, locked) + (size_t)i]);
        if (mask_bits(locked)) inverse = winertia_select(locked, lock_axis(inverse, i), inverse);
    }
    return inverse;
}

// Rotates the angular momentum about one principal axis by -2 atan(t).
FORCE_INLINE wangular_t rotate_momentum(wangular_t momentum, int axis, lane_t t) {
    const int j = (axis + 1) % 3;
    const int k = (axis + 2) % 3;
    const lane_t sine = lane_div(lane_add(t, t), lane_add_product(lane_splat(1), t, t));
    const lane_t along_j = momentum.at[j];
    const lane_t along_k = momentum.at[k];
    // 1 - cos = t sin
    momentum.at[j] = lane_add_product(along_j, sine, lane_sub_product(along_k, t, along_j));
    momentum.at[k] = lane_sub_product(along_k, sine, lane_add_product(along_j, t, along_k));
    return momentum;
}

FORCE_INLINE wangular_t precess_about(wangular_t momentum, int axis, lane_t rate, lane_t half_time) {
    return rotate_momentum(momentum, axis, lane_mul(lane_mul(rate, momentum.at[axis]), half_time));
}

// Returns the spin after a sub-step of gyroscopic torque. For the angular momentum L, Euler's equation in the
// principal frame is dL/dt = L x w. Taking L / I_y from w changes nothing, and leaves a rotation about x and
// one about z, each at a constant rate. Strang splitting does half of one, the other, and the rest of the
// first. That keeps |L| exact and the energy bounded at any spin, with no matrix to invert.
FORCE_INLINE wangular_t apply_gyroscopic_torque(const gyroscope_t *gyroscope, wrot_t delta_rotation,
                                                wangular_t spin, lane_t h) {
    if (!mask_bits(gyroscope->precesses)) return spin;
    const wrot_t axes = wrot_mul_rot(delta_rotation, gyroscope->axes);
    const wangular_t inverse = gyroscope->inverse_moments;
    const wangular_t before =
        wangular_mul(wangular_from(wrot_unapply(axes, wvec_from(spin.at)).at), gyroscope->moments);
    const lane_t rate_x = lane_sub(inverse.at[0], inverse.at[1]);
    wangular_t after = precess_about(before, 0, rate_x, lane_times(h, 0.25F));
    after = precess_about(after, 2, lane_sub(inverse.at[2], inverse.at[1]), lane_times(h, 0.5F));
    after = precess_about(after, 0, rate_x, lane_times(h, 0.25F));
    const wvec_t change = wrot_apply(axes, wvec_from(wangular_mul(wangular_sub(after, before), inverse).at));
    return wangular_select(gyroscope->precesses, wangular_add(spin, wangular_from(change.at)), spin);
}

// ---- Slender bodies. Friction can spin one about its length by radians in a sub-step, and rotating it about
// its whole spin at once would then swing its ends round a cone.

FORCE_INLINE mask_t is_slender(const gyroscope_t *gyroscope) {
    return gyroscope->is_slender;
}

FORCE_INLINE mask_t is_gyroscopic(const gyroscope_t *gyroscope) {
    return mask_or(gyroscope->precesses, gyroscope->is_slender);
}

FORCE_INLINE bool any_is_slender(const gyroscope_t *gyroscope) {
    return mask_bits(is_slender(gyroscope));
}

FORCE_INLINE bool any_is_gyroscopic(const gyroscope_t *gyroscope) {
    return mask_bits(is_gyroscopic(gyroscope));
}

FORCE_INLINE wangular_t spin_of(const gyroscope_t *gyroscope, wrot_t axes, wangular_t momentum) {
    return wangular_from(
        wrot_apply(axes, wvec_from(wangular_mul(momentum, gyroscope->inverse_moments).at)).at);
}

// Advances `delta_rotation` by a sub-step, and returns the change in the spin. The splitting is that of
// apply_gyroscopic_torque, but each part rotates the body too, and the rest is a rotation about L at the rate
// L / I_y. So L is kept exactly, and a rod's motion is exact. CCD has no use for a fast twist, so `unswept`
// sums that.
FORCE_INLINE wangular_t integrate_slender(gyroscope_t *gyroscope, wrot_t *delta_rotation, wangular_t spin,
                                          lane_t h) {
    const wangular_t inverse = gyroscope->inverse_moments;
    const wrot_t first = wrot_mul_rot(*delta_rotation, gyroscope->axes);
    const wangular_t before =
        wangular_mul(wangular_from(wrot_unapply(first, wvec_from(spin.at)).at), gyroscope->moments);
    wangular_t momentum = before;
    wrot_t axes = first;
    EACH(part, 3) {
        const int axis = part == 1 ? 2 : 0;
        const lane_t rate = lane_mul(lane_sub(inverse.at[axis], inverse.at[1]), momentum.at[axis]);
        wangular_t angle = wangular_zero();
        angle.at[axis] = lane_mul(rate, lane_times(h, part == 1 ? 1 : 0.5F));
        const wangular_t tangent = wangular_half_tangent(angle);
        momentum = rotate_momentum(momentum, axis, tangent.at[axis]);
        axes = wrot_mul_rot(axes, wrot_from_half_tangent(tangent));
    }
    const wangular_t swing =
        wangular_scale(wangular_from(wrot_apply(first, wvec_from(before.at)).at), inverse.at[1]);
    axes = wrot_normalize(wrot_integrate(axes, wangular_scale(swing, h)));
    *delta_rotation = wrot_mul_rot(axes, wrot_inverse(gyroscope->axes));
    const wangular_t twist = wangular_sub(spin, swing);
    const lane_t speed = lane_max(lane_sqrt(wangular_dot(twist, twist)), lane_splat(MAX_SWEPT_TWIST));
    const lane_t excess = lane_sub(lane_splat(1), lane_div(lane_splat(MAX_SWEPT_TWIST), speed));
    gyroscope->unswept = wangular_add_scaled(gyroscope->unswept, twist, lane_mul(excess, h));
    return wangular_sub(spin_of(gyroscope, axes, momentum),
                        spin_of(gyroscope, wrot_normalize(first), before));
}

// Returns the part of a step's rotation vector that CCD follows.
FORCE_INLINE wangular_t swept_rotation(const gyroscope_t *gyroscope, wangular_t delta_rotation) {
    return wangular_select(gyroscope->is_slender, wangular_sub(delta_rotation, gyroscope->unswept),
                           delta_rotation);
}

// Returns the lanes whose long axis is too stale. An axis that is out by d takes a spin t about it for a
// tumble of d t, which has the fraction d^2 I_y / I_min of its energy.
FORCE_INLINE mask_t has_tilted_far(wangular_t inverse, wvec_t axis, wvec_t change, wvec_t spin) {
    const lane_t max_inverse = lane_max(inverse.at[0], inverse.at[2]);
    const lane_t error = lane_mul(wvec_dot(change, change), max_inverse);
    const lane_t twist = wvec_dot(wvec_add(axis, change), spin);
    const lane_t twist_sq = lane_mul(twist, twist);
    const lane_t energy = lane_add_product(lane_mul(twist_sq, inverse.at[1]), max_inverse,
                                           lane_max(lane_sub(wvec_dot(spin, spin), twist_sq), lane_zero()));
    return mask_or(lane_less(lane_times(inverse.at[1], IMPACT_ENERGY_TOLERANCE), error),
                   lane_less(lane_times(energy, TILT_TOLERANCE), lane_mul(error, twist_sq)));
}

// Fills a slot_tilt_t in lanes.
FORCE_INLINE void measure_tilt(const gyroscope_t *gyroscope, wrot_t delta_rotation, wangular_t spin,
                               lane_t *tilt) {
    const wangular_t inverse = gyroscope->inverse_moments;
    const wvec_t longest = wvec_select(lane_less(inverse.at[0], inverse.at[2]), wrot_axis(gyroscope->axes, 2),
                                       wrot_axis(gyroscope->axes, 0));
    const wvec_t axis = wvec_select(gyroscope->is_slender, longest, wvec_zero());
    const wvec_t change = wvec_sub(wrot_apply(delta_rotation, axis), axis);
    const mask_t is_far =
        mask_or(has_tilted_far(inverse, axis, change, wvec_from(spin.at)),
                mask_and(gyroscope->precesses,
                         lane_less(lane_splat(MAX_FIXED_INERTIA_ROTATION), wrot_chord(delta_rotation))));
    EACH(i, 3) {
        tilt[i] = axis.at[i];
        tilt[3 + i] = lane_select(gyroscope->is_slender, change.at[i], lane_zero());
    }
    tilt[FIELD(slot_tilt_t, is_far)] = lane_select(is_far, lane_splat(1), lane_zero());
}

FORCE_INLINE wtilt_t side_tilt(const group_view_t *view, const plan_entry_t *entries, int side) {
    const char *records[LANES];
    lane_t parts[2 * DIM + 1];
    POINT_AT(records, view->tilts, entries[i].slot[side]);
    lane_gather(records, 0, parts, 2 * DIM + 1);
    return (wtilt_t){wvec_from(parts), wvec_from(parts + DIM),
                     lane_is_positive(parts[FIELD(slot_tilt_t, is_far)])};
}

// ---- Rotating an inertia tensor

// An inverse inertia as the step began, to be rotated with the body.
typedef struct rotating_inertia {
    mask_t rotates;
    winertia_t first;
} rotating_inertia_t;

// An isotropic inertia need not rotate. One with an axis lock, which has a zero on its diagonal, must not.
FORCE_INLINE void rotating_inertia_init(rotating_inertia_t *inertia, winertia_t inverse) {
    const lane_t least = lane_min(lane_min(inverse.at[0], inverse.at[1]), inverse.at[2]);
    lane_t spread = lane_sub(lane_max(lane_max(inverse.at[0], inverse.at[1]), inverse.at[2]), least);
    EACH(i, 3) spread = lane_add(spread, lane_abs(inverse.at[3 + i]));
    inertia->rotates = mask_and(lane_is_positive(least), lane_less(lane_times(least, 1e-4F), spread));
    if (mask_bits(inertia->rotates)) inertia->first = inverse;
}

// Sets `inverse` to R I^-1 R^T. The rows of R are the axes of the inverse rotation.
FORCE_INLINE void rotate_inertia(const rotating_inertia_t *inertia, wrot_t delta_rotation,
                                 winertia_t *inverse) {
    if (!mask_bits(inertia->rotates)) return;
    wangular_t rows[3];
    winertia_t rotated;
    EACH(i, 3) {
        rows[i] = wangular_from(wrot_axis(wrot_inverse(delta_rotation), i).at);
        const wangular_t column = winertia_apply(inertia->first, rows[i]);
        EACH(j, i + 1) rotated.at[inertia_part(i, j)] = wangular_dot(rows[j], column);
    }
    *inverse = winertia_select(inertia->rotates, rotated, *inverse);
}

// Takes spins[0] from each body a's angular velocity, and adds spins[1] to each body b's.
FORCE_INLINE void apply_spins_to_slots(const group_view_t *view, const plan_entry_t *entries,
                                       const wangular_t *spins) {
    wtwists_t v = sides_gather(view->velocities, entries);
    apply_spins(&v, spins[0], spins[1]);
    sides_scatter(view->velocities, entries, v);
}
