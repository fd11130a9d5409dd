// Buoyancy, drag and added mass for a batch of bodies, through a step.
//
// The forces are integrated implicitly. In each sub-step of length h, with u the body's velocity relative to
// the water, its velocity changes by dv in
//
//     (M + A + h D + h^2 K) dv = M dry + impulse + h (buoyancy - D u + A a),
//
// where M is the mass, A the added mass, D the damping, K the hydrostatic stiffness, a the water's
// acceleration, `dry` the change that the body would have had out of the water, and `impulse` what its
// constraints gave it in the last sub-step.
#pragma once

#include "features/water/kernels/submersion.h"
#include "solver/kernels/body_batch.h"
#include "solver/kernels/spatial.h"

// A mass or an inverse mass as constraints take it: a diagonal linear part, and an angular block.
typedef struct wsplit_mass {
    wvec_t linear;
    lane_t angular[TRIANGLE(ANGULAR_DIM)];
} wsplit_mass_t;

// The water around each body, as the step began.
typedef struct wsea {
    lane_t depth; // of the centre of mass
    lane_t rise;  // the surface's upward speed
    whorizontal_t slope, slope_rate;
    wspatial_t velocity;
    wvec_t acceleration;
    wvec_t unit_buoyancy; // the buoyant force for each unit of volume displaced
    lane_t density, drag;
} wsea_t;

// The part of a submerged_moments_t that every sub-step reads.
typedef struct wsubmerged_moments {
    whomogeneous_t plane, displaced;
    lane_t waterline[MOMENTS_SIZE];
    lane_t reuse_distance, added_mass;
} wsubmerged_moments_t;

// What the medium keeps for a batch of bodies through a step.
typedef struct buoyancy_batch {
    uint32_t near; // a bit for each lane that has a body near water; with none, the rest is not set
    bool is_wet;   // some lane is in the water in this sub-step
    bool has_points;
    mask_t is_near, is_pushed, is_active, was_dry;
    wrot_t rotation; // as the step began
    lane_t params[FLOATS(buoyancy_params_t)];
    wsea_t sea;
    wsubmerged_moments_t submerged;
    lane_t gravity, stiffness; // the scaled gravity, and the still water's force for each unit displaced
    lane_t lead;               // how far ahead, in seconds, the buoyancy is taken
    lane_t crossing_speed;

    // For the whole step
    wsplit_mass_t mass, constraint_mass; // the body's own, and with the added mass as constraints see it
    wmatrix_t inertia;                   // M + A
    wspatial_t inertial_force;           // A a
    lane_t added_mass;                   // an estimate of A as one number

    // These hold until the body is measured again, or its speed changes by `speed_tolerance`. `factors` is
    // the factorised matrix on the left of the equation.
    wmatrix_t damping, factors;
    lane_t speed, speed_tolerance;

    // For this sub-step
    wspatial_t velocity, impulse;
} buoyancy_batch_t;

#define PARAM(batch, member) ((batch)->params[FIELD(buoyancy_params_t, member)])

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

FORCE_INLINE lane_t gyration_sq(const buoyancy_batch_t *batch) {
    const wvec_t half = wvec_from(&PARAM(batch, half));
    return lane_times(wvec_dot(half, half), 1.0F / 3);
}

// Returns a typical speed of the body's points through the water.
FORCE_INLINE lane_t relative_speed(const buoyancy_batch_t *batch, wspatial_t relative_velocity) {
    const wtwist_t parts = wspatial_to_twist(relative_velocity);
    return lane_sqrt(lane_add_product(wvec_dot(parts.linear, parts.linear), gyration_sq(batch),
                                      wangular_dot(parts.angular, parts.angular)));
}

// How each body floats in one sub-step.
typedef struct wfloat_state {
    waxes_t axes;
    whomogeneous_t displaced;
    wspatial_t relative_velocity;
    wmatrix_t wetted_area; // in the world's axes; set only where it is needed
} wfloat_state_t;

#define buoyancy_kernels PATH_SYMBOL(buoyancy_kernels)
#define load_sea PATH_SYMBOL(load_sea)
#define rotate_wetted_area PATH_SYMBOL(rotate_wetted_area)
#define set_inertia PATH_SYMBOL(set_inertia)
#define add_to_constraint_mass PATH_SYMBOL(add_to_constraint_mass)
#define set_resistance PATH_SYMBOL(set_resistance)

extern const medium_kernels_t buoyancy_kernels;

// Sets `sea`, `gravity` and `stiffness` for the batch's bodies, from the batch's `params` and `rotation`.
void load_sea(buoyancy_batch_t *batch, const buoyancy_context_t *context, const group_view_t *view,
              const uint32_t *bodies, lane_t gravity_scale);

// Rotates a wetted-area matrix from the body's axes to the world's.
void rotate_wetted_area(wmatrix_t *wetted_area, const waxes_t *axes);

// Sets the batch's masses, which hold for the whole step, and returns the added mass.
wmatrix_t set_inertia(buoyancy_batch_t *batch, const wmass_t *inverse_mass, const wfloat_state_t *state);

// Changes `mass`, the inverse mass that constraints will use, to include the added mass.
void add_to_constraint_mass(buoyancy_batch_t *batch, wmass_t *mass);

// Sets `damping` and `factors` in the given lanes.
void set_resistance(buoyancy_batch_t *batch, mask_t lanes, const wfloat_state_t *state, lane_t h);
