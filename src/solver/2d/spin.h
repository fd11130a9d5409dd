// Inertia in 2D, where it is one number and a spin never precesses.
#pragma once

#include "solver/kernels/common.h"

typedef struct gyroscope {
    char unused;
} gyroscope_t;

// `response` is a body_mass_t in lanes.
FORCE_INLINE winertia_t load_inertia(gyroscope_t *gyroscope, const lane_t *response, wrot_t rotation) {
    (void)gyroscope;
    (void)rotation;
    const mask_t locked = lane_is_positive(response[FIELD(body_mass_t, locked)]);
    return (winertia_t){{lane_select(locked, lane_zero(), response[FIELD(body_mass_t, inverse_moments)])}};
}

FORCE_INLINE wangular_t precess(const gyroscope_t *gyroscope, wrot_t turn, wangular_t spin, lane_t h) {
    (void)gyroscope;
    (void)turn;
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

FORCE_INLINE wangular_t tumble(const gyroscope_t *gyroscope, const wrot_t *turn, wangular_t spin, lane_t h) {
    return wangular_sub(precess(gyroscope, *turn, spin, h), spin);
}

FORCE_INLINE wangular_t swept_turn(const gyroscope_t *gyroscope, wangular_t turn) {
    (void)gyroscope;
    return turn;
}

FORCE_INLINE void measure_swing(const gyroscope_t *gyroscope, wrot_t turn, wangular_t spin, lane_t *swing) {
    (void)spin;
    (void)gyroscope;
    (void)turn;
    EACH(i, 2 * DIM + 1) swing[i] = lane_zero();
}

typedef gyroscope_t turning_inertia_t;

FORCE_INLINE void keep_inertia(turning_inertia_t *kept, winertia_t inverse) {
    (void)kept;
    (void)inverse;
}

FORCE_INLINE void turn_inertia(const turning_inertia_t *kept, wrot_t turn, const winertia_t *inverse) {
    (void)kept;
    (void)turn;
    (void)inverse;
}
