// Rotational inertia in 2D, where it is one number and there is no gyroscopic torque. 3d/spin.h says what
// each function does.
#pragma once

#include "solver/kernels/common.h"

typedef struct gyroscope {
    char unused;
} gyroscope_t;

// Returns the inverse inertia. `mass` is a body_mass_t in lanes.
FORCE_INLINE winertia_t load_inertia(gyroscope_t *gyroscope, const lane_t *mass, wrot_t rotation) {
    (void)gyroscope;
    (void)rotation;
    const mask_t locked = lane_is_positive(mass[FIELD(body_mass_t, locked)]);
    return (winertia_t){{lane_select(locked, lane_zero(), mass[FIELD(body_mass_t, inverse_moments)])}};
}

FORCE_INLINE wangular_t apply_gyroscopic_torque(const gyroscope_t *gyroscope, wrot_t delta_rotation,
                                                wangular_t spin, lane_t h) {
    (void)gyroscope;
    (void)delta_rotation;
    (void)h;
    return spin;
}

// No body is slender, since none can spin about its length.
FORCE_INLINE mask_t is_slender(const gyroscope_t *gyroscope) {
    (void)gyroscope;
    return lane_is_positive(lane_zero());
}

FORCE_INLINE mask_t is_gyroscopic(const gyroscope_t *gyroscope) {
    return is_slender(gyroscope);
}

FORCE_INLINE mask_t drifts(const gyroscope_t *gyroscope) {
    return is_slender(gyroscope);
}

FORCE_INLINE bool any_is_gyroscopic(const gyroscope_t *gyroscope) {
    (void)gyroscope;
    return false;
}

FORCE_INLINE void choose_spin_integrator(const gyroscope_t *gyroscope, lane_t is_jointed) {
    (void)gyroscope;
    (void)is_jointed;
}

// No body drifts, so only drifts_finish is ever called, with no drifts.
typedef gyroscope_t drift_t;

FORCE_INLINE void drift_begin(const drift_t *drift, const gyroscope_t *gyroscope, wrot_t delta_rotation,
                              wangular_t spin, lane_t h) {
    (void)drift;
    (void)apply_gyroscopic_torque(gyroscope, delta_rotation, spin, h);
}

FORCE_INLINE void drifts_finish(const drift_t *drifts, uint32_t count, lane_t h) {
    (void)drifts;
    (void)count;
    (void)h;
}

FORCE_INLINE wrot_t rotation_after_drift(const drift_t *drift) {
    (void)drift;
    return wrot_identity();
}

FORCE_INLINE wangular_t integrate_drift(const gyroscope_t *gyroscope, const drift_t *drift, wangular_t spin,
                                        lane_t h) {
    (void)drift;
    return wangular_sub(apply_gyroscopic_torque(gyroscope, wrot_identity(), spin, h), spin);
}

FORCE_INLINE wangular_t swept_rotation(const gyroscope_t *gyroscope, wangular_t delta_rotation) {
    (void)gyroscope;
    return delta_rotation;
}

FORCE_INLINE void measure_tilt(const gyroscope_t *gyroscope, wrot_t delta_rotation, wangular_t spin,
                               lane_t *tilt) {
    (void)spin;
    (void)gyroscope;
    (void)delta_rotation;
    EACH(i, 2 * DIM + 1) tilt[i] = lane_zero();
}

FORCE_INLINE wtilt_t side_tilt(const group_view_t *view, const plan_entry_t *entries, int side) {
    (void)view;
    (void)entries;
    (void)side;
    return (wtilt_t){wvec_zero(), wvec_zero(), lane_is_positive(lane_zero())};
}

typedef gyroscope_t rotating_inertia_t;

FORCE_INLINE void rotating_inertia_init(rotating_inertia_t *inertia, winertia_t inverse) {
    (void)inertia;
    (void)inverse;
}

FORCE_INLINE void rotate_inertia(const rotating_inertia_t *inertia, wrot_t delta_rotation,
                                 const winertia_t *inverse) {
    (void)inertia;
    (void)delta_rotation;
    (void)inverse;
}

// An angular velocity is one number, so changing it in place is quicker than transposing whole velocities.
FORCE_INLINE void apply_spins_to_slots(const group_view_t *view, const plan_entry_t *entries,
                                       const wangular_t *spins) {
    EACH(side, 2) {
        float changes[LANES];
        lane_store(changes, side ? spins[1].at[0] : lane_neg(spins[0].at[0]));
        EACH(i, LANES) {
            const uint32_t slot = entries[i].slot[side];
            if (slot != STILL_SLOT) view->velocities[slot].angular += changes[i];
        }
    }
}
