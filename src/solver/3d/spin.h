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
    mask_t is_kicked, drifts;     // never both: see choose_spin_integrator
    wangular_t unswept;           // see integrate_drift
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

// A body either takes its gyroscopic torque before it rotates, in apply_gyroscopic_torque, or as it rotates,
// in integrate_drift. Only the second keeps the angular momentum where a constraint acts between the two, so
// a jointed body takes it too. `is_jointed` is 1 or 0.
FORCE_INLINE void choose_spin_integrator(gyroscope_t *gyroscope, lane_t is_jointed) {
    gyroscope->is_kicked = mask_and(gyroscope->precesses, lane_at_most(is_jointed, lane_zero()));
    gyroscope->drifts =
        mask_or(gyroscope->is_slender, mask_and(gyroscope->precesses, lane_is_positive(is_jointed)));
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
    if (!mask_bits(gyroscope->is_kicked)) return spin;
    const wrot_t axes = wrot_mul_rot(delta_rotation, gyroscope->axes);
    const wangular_t inverse = gyroscope->inverse_moments;
    const wangular_t before =
        wangular_mul(wangular_from(wrot_unapply(axes, wvec_from(spin.at)).at), gyroscope->moments);
    const lane_t rate_x = lane_sub(inverse.at[0], inverse.at[1]);
    wangular_t after = precess_about(before, 0, rate_x, lane_times(h, 0.25F));
    after = precess_about(after, 2, lane_sub(inverse.at[2], inverse.at[1]), lane_times(h, 0.5F));
    after = precess_about(after, 0, rate_x, lane_times(h, 0.25F));
    const wvec_t change = wrot_apply(axes, wvec_from(wangular_mul(wangular_sub(after, before), inverse).at));
    return wangular_select(gyroscope->is_kicked, wangular_add(spin, wangular_from(change.at)), spin);
}

// ---- Slender bodies. Friction can spin one about its length by radians in a sub-step, and rotating it about
// its whole spin at once would then swing its ends round a cone.

FORCE_INLINE mask_t is_slender(const gyroscope_t *gyroscope) {
    return gyroscope->is_slender;
}

FORCE_INLINE mask_t is_gyroscopic(const gyroscope_t *gyroscope) {
    return mask_or(gyroscope->precesses, gyroscope->is_slender);
}

FORCE_INLINE mask_t drifts(const gyroscope_t *gyroscope) {
    return gyroscope->drifts;
}

FORCE_INLINE bool any_is_gyroscopic(const gyroscope_t *gyroscope) {
    return mask_bits(is_gyroscopic(gyroscope));
}

FORCE_INLINE wangular_t spin_of(const gyroscope_t *gyroscope, wrot_t axes, wangular_t momentum) {
    return wangular_from(
        wrot_apply(axes, wvec_from(wangular_mul(momentum, gyroscope->inverse_moments).at)).at);
}

// Returns q (t e + 1), for the unit vector e along an axis. That is q after a turn of 2 atan(t) about its own
// axis, times some length.
FORCE_INLINE wrot_t turn_about_own_axis(wrot_t q, int axis, lane_t t) {
    const int j = (axis + 1) % 3;
    const int k = (axis + 2) % 3;
    wrot_t turned;
    turned.at[axis] = lane_add_product(q.at[axis], t, q.at[3]);
    turned.at[j] = lane_add_product(q.at[j], t, q.at[k]);
    turned.at[k] = lane_sub_product(q.at[k], t, q.at[j]);
    turned.at[3] = lane_sub_product(q.at[3], t, q.at[axis]);
    return turned;
}

// A sub-step of free rotation. The splitting is that of apply_gyroscopic_torque, but each part rotates the
// body too, and the rest is a rotation about L at the rate L / I_y. So L is kept exactly, and a rod's motion
// is exact.
typedef struct drift {
    const gyroscope_t *gyroscope;
    wrot_t first, last;       // the principal axes
    wangular_t before, after; // the angular momentum in them
} drift_t;

// Does the rotation about L. drifts_finish does the rest.
FORCE_INLINE void drift_begin(drift_t *drift, const gyroscope_t *gyroscope, wrot_t delta_rotation,
                              wangular_t spin, lane_t h) {
    const wrot_t first = wrot_mul_rot(delta_rotation, gyroscope->axes);
    const wangular_t momentum =
        wangular_mul(wangular_from(wrot_unapply(first, wvec_from(spin.at)).at), gyroscope->moments);
    const wangular_t swing =
        wangular_half_tangent(wangular_scale(momentum, lane_mul(gyroscope->inverse_moments.at[1], h)));
    drift->gyroscope = gyroscope;
    drift->first = first;
    drift->last = wrot_mul_rot(first, (wrot_t){{swing.at[0], swing.at[1], swing.at[2], lane_splat(1)}});
    drift->before = drift->after = momentum;
}

FORCE_INLINE void drift_about(drift_t *drift, int axis, lane_t half_time) {
    const wangular_t *inverse = &drift->gyroscope->inverse_moments;
    const lane_t rate = lane_mul(lane_sub(inverse->at[axis], inverse->at[1]), drift->after.at[axis]);
    const lane_t half = lane_mul(rate, half_time);
    const lane_t tangent = lane_clamp(lane_mul(half, tangent_over_angle(lane_mul(half, half))),
                                      lane_splat(-1e4F), lane_splat(1e4F));
    drift->after = rotate_momentum(drift->after, axis, tangent);
    drift->last = turn_about_own_axis(drift->last, axis, tangent);
}

// Each part of a drift waits for the one before, so the processor has more to do at once if several take
// each part in turn.
FORCE_INLINE void drifts_finish(drift_t *drifts, uint32_t count, lane_t h) {
    EACH(part, 3) {
        for (uint32_t i = 0; i < count; ++i)
            drift_about(&drifts[i], part == 1 ? 2 : 0, lane_times(h, part == 1 ? 0.5F : 0.25F));
    }
    for (uint32_t i = 0; i < count; ++i)
        drifts[i].last = wrot_normalize(drifts[i].last);
}

// Returns the rotation since the step began, after the drift.
FORCE_INLINE wrot_t rotation_after_drift(const drift_t *drift) {
    return wrot_mul_rot(drift->last, wrot_inverse(drift->gyroscope->axes));
}

// Returns a drift's change in the spin. CCD has no use for a fast twist, so `unswept` sums that.
FORCE_INLINE wangular_t integrate_drift(gyroscope_t *gyroscope, const drift_t *drift, wangular_t spin,
                                        lane_t h) {
    if (mask_bits(gyroscope->is_slender)) {
        const wangular_t momentum = wangular_from(wrot_apply(drift->first, wvec_from(drift->before.at)).at);
        const wangular_t twist =
            wangular_sub(spin, wangular_scale(momentum, gyroscope->inverse_moments.at[1]));
        const lane_t speed = lane_max(lane_sqrt(wangular_dot(twist, twist)), lane_splat(MAX_SWEPT_TWIST));
        const lane_t excess = lane_sub(lane_splat(1), lane_div(lane_splat(MAX_SWEPT_TWIST), speed));
        gyroscope->unswept = wangular_add_scaled(gyroscope->unswept, twist, lane_mul(excess, h));
    }
    return wangular_sub(spin_of(gyroscope, drift->last, drift->after),
                        spin_of(gyroscope, wrot_normalize(drift->first), drift->before));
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
