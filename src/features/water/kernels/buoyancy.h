// A batch of bodies in water, through a step.
//
// In each sub-step, with u the body's velocity through the water, its velocity changes by dv in
//
//     (M + A + h D + h^2 K) dv = M dry + impulse + h (buoyancy - D u + A a),
//
// where A is the added mass, D the damping, K the stiffness, a the water's acceleration, `dry` the change
// that it would have had out of the water, and `impulse` what its constraints gave it in the last sub-step.
#pragma once

#include "features/water/kernels/submersion.h"
#include "solver/kernels/body_batch.h"

// A velocity or a force, and a symmetric matrix between the two.
typedef struct wsix {
    lane_t at[FREEDOMS];
} wsix_t;

typedef struct wmatrix {
    lane_t at[EXPOSURE_SIZE];
} wmatrix_t;

DEFINE_PARTWISE(wsix, FREEDOMS)
DEFINE_PARTWISE(wmatrix, EXPOSURE_SIZE)

FORCE_INLINE wsix_t wsix_make(wvec_t linear, wangular_t angular) {
    wsix_t result;
    EACH(i, DIM) result.at[i] = linear.at[i];
    EACH(i, ANGULAR_DIM) result.at[DIM + i] = angular.at[i];
    return result;
}

FORCE_INLINE wsix_t wsix_from_twist(wtwist_t twist) {
    return wsix_make(twist.linear, twist.angular);
}

FORCE_INLINE wtwist_t wsix_to_twist(wsix_t six) {
    return (wtwist_t){wvec_from(six.at), wangular_from(six.at + DIM)};
}

FORCE_INLINE wsix_t wmatrix_apply(const wmatrix_t *matrix, wsix_t x) {
    wsix_t product;
    block_multiply(matrix->at, x.at, product.at, FREEDOMS);
    return product;
}

// A mass or an inverse mass of the form that constraints use.
typedef struct wsplit_mass {
    wvec_t linear;
    lane_t angular[TRIANGLE(ANGULAR_DIM)];
} wsplit_mass_t;

// The water about each body, as the step began.
typedef struct wsea {
    lane_t depth; // of the centre of mass
    lane_t rise;
    wlevel_t slope, slope_rate;
    wsix_t velocity;
    wvec_t acceleration;
    wvec_t lift; // the force for each unit that is displaced
    lane_t density, drag;
} wsea_t;

// The part of a submerged_moments_t that every sub-step reads.
typedef struct wwetting {
    wlifted_t plane, displaced;
    lane_t waterline[MOMENTS_SIZE];
    lane_t allowance, added_mass;
} wwetting_t;

typedef struct float_batch {
    uint32_t near; // a bit for each lane that has a body near water; with none, the rest is not set
    bool is_wet;   // some lane is, in this sub-step
    bool has_points;
    mask_t is_near, is_pushed, is_active, was_dry;
    wrot_t rotation; // as the step began
    lane_t form[FLOATS(floater_form_t)];
    wsea_t sea;
    wwetting_t wetting;
    lane_t gravity, stiffness; // upwards, for each unit that is displaced
    lane_t lead;               // how far ahead, in seconds, the buoyancy is taken
    lane_t crossing_speed;

    // For the whole step
    wsplit_mass_t mass, felt_mass; // its own, and as constraints feel it
    wmatrix_t inertia;             // M + A
    wsix_t carry;                  // A a
    lane_t added_mass;             // roughly

    // Until the body is measured again, or its speed changes
    wmatrix_t damping, factors;
    lane_t speed, speed_allowance;

    // For this sub-step
    wsix_t velocity, impulse;
} float_batch_t;

#define FORM(batch, member) ((batch)->form[FIELD(floater_form_t, member)])

// The rows of a rotation: the world's axes, in the body's.
typedef struct waxes {
    wvec_t at[DIM];
} waxes_t;

FORCE_INLINE waxes_t waxes_of(wrot_t rotation) {
    waxes_t axes;
    EACH(i, DIM) axes.at[i] = wrot_axis(wrot_inverse(rotation), i);
    return axes;
}

FORCE_INLINE wvec_t waxes_to_world(const waxes_t *axes, wvec_t v) {
    wvec_t result;
    EACH(i, DIM) result.at[i] = wvec_dot(axes->at[i], v);
    return result;
}

FORCE_INLINE lane_t gyration_sq(const float_batch_t *batch) {
    const wvec_t half = wvec_from(&FORM(batch, half));
    return lane_times(wvec_dot(half, half), 1.0F / 3);
}

// How fast the body's parts go through the water, roughly.
FORCE_INLINE lane_t slip_speed(const float_batch_t *batch, wsix_t slip) {
    const wtwist_t parts = wsix_to_twist(slip);
    return lane_sqrt(lane_add_product(wvec_dot(parts.linear, parts.linear), gyration_sq(batch),
                                      wangular_dot(parts.angular, parts.angular)));
}

// How a body lies in one sub-step.
typedef struct wlie {
    waxes_t axes;
    wlifted_t displaced;
    wsix_t slip;
    wmatrix_t exposure; // in the world's axes; only where it is needed
} wlie_t;

#define buoyancy_kernels PATH_SYMBOL(buoyancy_kernels)
#define load_sea PATH_SYMBOL(load_sea)
#define turn_exposure PATH_SYMBOL(turn_exposure)
#define set_inertia PATH_SYMBOL(set_inertia)
#define share_inertia PATH_SYMBOL(share_inertia)
#define set_resistance PATH_SYMBOL(set_resistance)

extern const medium_kernels_t buoyancy_kernels;

// Sets `sea`, `gravity` and `stiffness` for the batch's bodies, from its form and rotation.
void load_sea(float_batch_t *batch, const afloat_t *afloat, const group_view_t *view, const uint32_t *bodies,
              lane_t gravity_scale);

// From the body's axes to the world's.
void turn_exposure(wmatrix_t *exposure, const waxes_t *axes);

// Sets what holds for the whole step, and returns the added mass.
wmatrix_t set_inertia(float_batch_t *batch, const wmass_t *own, const wlie_t *lie);

// Lets constraints feel the added mass.
void share_inertia(float_batch_t *batch, wmass_t *mass);

// Sets the damping and the factors in some lanes.
void set_resistance(float_batch_t *batch, mask_t lanes, const wlie_t *lie, lane_t h);
