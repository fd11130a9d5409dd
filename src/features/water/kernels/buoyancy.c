// The medium's passes: floating bodies through the sub-steps of a step.
#include "features/water/kernels/buoyancy.h"

// A measurement that has used this fraction of its reuse distance is renewed as a step ends. So what is
// reported is accurate, and a body seldom needs another within the next step.
#define RENEWAL_FRACTION 0.25F

// The fraction of a reuse distance that is left after a step, so that a body at rest ends with an exact
// measurement.
#define REUSE_DECAY 0.93F

// One batch, with the solver's data for the same bodies.
typedef struct batch_ref {
    const buoyancy_context_t *context;
    const group_view_t *view;
    const uint32_t *bodies;
    uint32_t index;
    buoyancy_batch_t *batch;
    body_batch_t *body;
} batch_ref_t;

FORCE_INLINE batch_ref_t batch_ref_at(const void *context, const group_view_t *view, uint32_t index) {
    return (batch_ref_t){context,
                         view,
                         &view->bodies[(size_t)index * LANES],
                         index,
                         (buoyancy_batch_t *)view->medium_batches + index,
                         body_batch_at(view, index)};
}

// Lanes with no body near water read zeros.
static const union {
    submerged_moments_t submerged;
    buoyant_body_t buoyant_body;
} zeros;

#define POINT_AT_NEAR(records, ref, array)                                                                   \
    EACH(i, LANES)                                                                                           \
    (records)[i] = (ref)->batch->near >> i & 1U ? (const char *)&(ref)->context->array[(ref)->bodies[i]]     \
                                                : (const char *)&zeros

FORCE_INLINE wspatial_t gather_velocity(const batch_ref_t *ref) {
    const char *records[LANES];
    POINT_AT_SLOTS(records, ref->view->velocities, ref->index);
    return wspatial_from_twist(wtwist_gather(records, 0));
}

FORCE_INLINE void gather_submerged_moments(const batch_ref_t *ref) {
    const char *records[LANES];
    POINT_AT_NEAR(records, ref, submerged_moments);
    lane_gather(records, 0, ref->batch->submerged.plane.at,
                (int)(sizeof(wsubmerged_moments_t) / sizeof(lane_t)));
}

// ---- Measuring the submerged volume

// A time within the step, with the bodies' translations since the step began and their rotations.
typedef struct wtimed_pose {
    lane_t time;
    wvec_t translation;
    wrot_t rotation;
} wtimed_pose_t;

// Returns the poses at which to take the buoyancy. A stiffly floating body takes it where the body will be at
// the end of the sub-step, and so cannot gain energy. A softly floating one takes it where the body is, and
// so loses none.
FORCE_INLINE wtimed_pose_t predict_pose(const batch_ref_t *ref, wspatial_t velocity) {
    const buoyancy_batch_t *batch = ref->batch;
    const wtwist_t ahead = wspatial_to_twist(wspatial_scale(velocity, batch->lead));
    const wrot_t delta_rotation = wrot_integrate(ref->body->delta_rotation, ahead.angular);
    return (wtimed_pose_t){lane_add(lane_splat(ref->view->time), batch->lead),
                           wvec_add(ref->body->translation.linear, ahead.linear),
                           wrot_mul_rot(delta_rotation, batch->rotation)};
}

FORCE_INLINE whomogeneous_t plane_at(const wsea_t *sea, const wtimed_pose_t *pose, const waxes_t *axes) {
    const whorizontal_t slope = whorizontal_add_scaled(sea->slope, sea->slope_rate, pose->time);
    const lane_t sunk =
        lane_sub(whorizontal_dot(slope, wvec_horizontal(pose->translation)), pose->translation.at[UP]);
    wvec_t gradient = wvec_sub(wvec_zero(), axes->at[UP]);
    EACH(i, HORIZONTAL_DIM) gradient = wvec_add_scaled(gradient, axes->at[2 * (size_t)i], slope.at[i]);
    return whomogeneous_make(lane_add(lane_add_product(sea->depth, sea->rise, pose->time), sunk), gradient);
}

FORCE_INLINE void read_lane(const void *lanes, int count, uint32_t lane, float *parts) {
    EACH(i, count) parts[i] = ((const float *)lanes)[(size_t)i * LANES + lane];
}

// Integrates the submerged volume of the body in one lane.
static void measure(const batch_ref_t *ref, uint32_t lane, const wtimed_pose_t *pose,
                    const whomogeneous_t *plane, const wvec_t *up) {
    ASSERT(ref->batch->near >> lane & 1U);
    const buoyancy_context_t *context = ref->context;
    const uint32_t body = ref->bodies[lane];
    submersion_query_t query = {.buoyant_body = &context->buoyant_bodies[body]};
    float parts[ROT_SIZE + DIM];
    read_lane(plane, HOMOGENEOUS_DIM, lane, query.plane.at);
    read_lane(up, DIM, lane, parts);
    query.up = vec_load(parts);
    if (context->contacts[body].is_curved) {
        query.curved_sea = context->contacts[body].sea;
        read_lane(&pose->time, 1, lane, parts);
        query.time = context->time + (double)parts[0];
        read_lane(&pose->translation, DIM, lane, parts);
        read_lane(&pose->rotation, ROT_SIZE, lane, parts + DIM);
        query.center = (pose_t){point_add(ref->view->world.transforms[body].center, vec_load(parts)),
                                rot_load(parts + DIM)};
    }
    integrate_submerged_volume(&query, &context->submerged_moments[body]);
}

// Sets the state's `axes` and `displaced`. Bodies whose planes have moved by `fraction` of their reuse
// distance are measured again, and their lanes are returned.
FORCE_INLINE mask_t update_float_state(const batch_ref_t *ref, const wtimed_pose_t *pose, float fraction,
                                       wfloat_state_t *state) {
    const buoyancy_batch_t *batch = ref->batch;
    state->axes = waxes_of(pose->rotation);
    const whomogeneous_t plane = plane_at(&batch->sea, pose, &state->axes);
    whomogeneous_t change = whomogeneous_sub(plane, batch->submerged.plane);
    const lane_t moved =
        lane_add_product(lane_abs(change.at[0]), PARAM(batch, reach), wvec_length(wvec_from(change.at + 1)));
    const mask_t is_stale =
        mask_and(batch->is_near, lane_at_most(lane_times(batch->submerged.reuse_distance, fraction), moved));
    if (mask_bits(is_stale)) {
        for (uint32_t lanes = mask_bits(is_stale); lanes; lanes &= lanes - 1)
            measure(ref, lowest_bit(lanes), pose, &plane, &state->axes.at[UP]);
        gather_submerged_moments(ref);
        change = whomogeneous_sub(plane, batch->submerged.plane);
    }
    block_multiply(batch->submerged.waterline, change.at, state->displaced.at, HOMOGENEOUS_DIM);
    state->displaced = whomogeneous_add(state->displaced, batch->submerged.displaced);
    state->displaced =
        whomogeneous_select(lane_is_positive(state->displaced.at[0]), state->displaced, whomogeneous_zero());
    return is_stale;
}

// Sets the state's wetted-area matrix. Returns `was_near`, which follows that in a submerged_moments_t.
FORCE_INLINE lane_t load_wetted_area(const batch_ref_t *ref, wfloat_state_t *state) {
    const char *records[LANES];
    lane_t parts[WETTED_AREA_SIZE + 1];
    POINT_AT_NEAR(records, ref, submerged_moments);
    lane_gather(records, offsetof(submerged_moments_t, wetted_area), parts, WETTED_AREA_SIZE + 1);
    state->wetted_area = wmatrix_from(parts);
    rotate_wetted_area(&state->wetted_area, &state->axes);
    return parts[WETTED_AREA_SIZE];
}

FORCE_INLINE wspatial_t relative_to_water(const batch_ref_t *ref, wspatial_t velocity) {
    const wsea_t *sea = &ref->batch->sea;
    wspatial_t relative_velocity = wspatial_sub(velocity, sea->velocity);
    EACH(i, DIM)
    relative_velocity.at[i] =
        lane_sub(relative_velocity.at[i], lane_times(sea->acceleration.at[i], ref->view->time));
    return relative_velocity;
}

FORCE_INLINE lane_t sinking_speed(const wsea_t *sea, wspatial_t velocity) {
    return lane_sub(lane_add(sea->rise, whorizontal_dot(sea->slope, wvec_horizontal(wvec_from(velocity.at)))),
                    velocity.at[UP]);
}

// ---- A sub-step

// Sets the sub-step's impulse from buoyancy, drag and the water's acceleration.
FORCE_INLINE void compute_impulse(const batch_ref_t *ref, const wfloat_state_t *state, wspatial_t velocity) {
    buoyancy_batch_t *batch = ref->batch;
    wvec_t unit_buoyancy = batch->sea.unit_buoyancy;
    if (batch->has_points) {
        wvec_t up;
        EACH(i, DIM) up.at[i] = state->axes.at[i].at[UP];
        unit_buoyancy = wvec_select(lane_is_positive(PARAM(batch, along_body_up)),
                                    wvec_scale(up, batch->stiffness), unit_buoyancy);
    }
    const wvec_t first_moment = waxes_to_world(&state->axes, wvec_from(state->displaced.at + 1));
    const wspatial_t buoyant_force = wspatial_make(wvec_scale(unit_buoyancy, state->displaced.at[0]),
                                                   wvec_cross(first_moment, unit_buoyancy));
    const wspatial_t force = wspatial_sub(wspatial_add(buoyant_force, batch->inertial_force),
                                          wmatrix_apply(&batch->damping, state->relative_velocity));
    batch->impulse = wspatial_scale(force, lane_splat(ref->view->step.h));
    batch->velocity = velocity;
}

// Notes which bodies are in the water and how fast they entered. Returns whether the water acts on any.
FORCE_INLINE bool note_wetness(buoyancy_batch_t *batch, const wfloat_state_t *state, wspatial_t velocity) {
    const mask_t is_wet = lane_is_positive(state->displaced.at[0]);
    batch->crossing_speed =
        lane_select(batch->was_dry, sinking_speed(&batch->sea, velocity), batch->crossing_speed);
    batch->was_dry = lane_at_most(state->displaced.at[0], lane_zero());
    batch->is_active = mask_and(batch->is_pushed, mask_or(is_wet, lane_is_positive(batch->added_mass)));
    batch->is_wet = mask_bits(batch->is_active);
    return batch->is_wet;
}

FORCE_INLINE wmass_t gather_mass(const batch_ref_t *ref, lane_t *gravity_scale) {
    const char *records[LANES];
    lane_t parts[FLOATS(slot_mass_t)];
    POINT_AT_SLOTS(records, ref->view->masses, ref->index);
    lane_gather(records, 0, parts, FLOATS(slot_mass_t));
    *gravity_scale = parts[FIELD(slot_mass_t, gravity_scale)];
    return (wmass_t){wvec_from(parts), winertia_from(parts + DIM)};
}

// Gathers the batch's data. Returns false if none of its bodies is near water.
static bool load_batch(const batch_ref_t *ref) {
    buoyancy_batch_t *batch = ref->batch;
    float kinds[LANES];
    batch->near = 0;
    EACH(i, LANES) {
        const bool is_dynamic = ref->index * LANES + (uint32_t)i < ref->view->dynamic_count;
        const water_contact_t *contact = is_dynamic ? &ref->context->contacts[ref->bodies[i]] : NULL;
        kinds[i] = contact && contact->sea ? 1.0F + (float)contact->is_pushed : 0;
        batch->near |= (uint32_t)(kinds[i] > 0) << i;
    }
    batch->is_wet = false;
    if (!batch->near) return false;
    batch->is_near = batch->was_dry = lane_is_positive(lane_load(kinds));
    batch->is_pushed = lane_less(lane_splat(1), lane_load(kinds));
    const char *records[LANES];
    POINT_AT_NEAR(records, ref, buoyant_bodies);
    lane_gather(records, offsetof(buoyant_body_t, params), batch->params, FLOATS(buoyancy_params_t));
    POINT_AT(records, ref->view->world.transforms, ref->bodies[i]);
    batch->rotation = wrot_gather(records, offsetof(body_transform_t, rotation));
    gather_submerged_moments(ref);
    batch->has_points = mask_bits(lane_is_positive(PARAM(batch, stiffness)));
    batch->crossing_speed = lane_zero();
    return true;
}

// Returns the slamming impulse: the added mass that a body gains as it goes in has to be brought up to the
// body's speed.
FORCE_INLINE wspatial_t slam_impulse(const buoyancy_batch_t *batch, const wmatrix_t *added,
                                     const wfloat_state_t *state, lane_t was_near) {
    const lane_t gain = lane_max(lane_sub(batch->added_mass, batch->submerged.added_mass), lane_zero());
    const lane_t fraction = lane_mul(lane_mul(gain, was_near), lane_inverse_or_zero(batch->added_mass));
    return wspatial_scale(wmatrix_apply(added, state->relative_velocity), lane_neg(fraction));
}

// Under water, float points' drags replace the body's own.
static void switch_drags(const batch_ref_t *ref, const wfloat_state_t *state) {
    const buoyancy_batch_t *batch = ref->batch;
    const mask_t is_under =
        mask_and(lane_is_positive(PARAM(batch, stiffness)), lane_is_positive(state->displaced.at[0]));
    const mask_t switches = mask_and(is_under, batch->is_pushed);
    ref->body->linear_decay = lane_select(switches, lane_splat(1), ref->body->linear_decay);
    ref->body->angular_decay = lane_select(switches, lane_splat(1), ref->body->angular_decay);
}

// Sets up the batch for the step, and does MEDIUM_SENSE's work for the first sub-step.
static void begin_batch(const batch_ref_t *ref) {
    buoyancy_batch_t *batch = ref->batch;
    const lane_t h = lane_splat(ref->view->step.h);
    lane_t gravity_scale;
    wmass_t mass = gather_mass(ref, &gravity_scale);
    load_sea(batch, ref->context, ref->view, ref->bodies, gravity_scale);
    const lane_t heave_frequency_sq =
        lane_mul(lane_mul(batch->stiffness, PARAM(batch, section)), mass.inverse_mass.at[UP]);
    batch->lead =
        lane_mul(h, lane_min(lane_times(lane_mul(heave_frequency_sq, lane_mul(h, h)), 16), lane_splat(1)));

    const wspatial_t velocity = gather_velocity(ref);
    const wtimed_pose_t pose = predict_pose(ref, velocity);
    wfloat_state_t state;
    update_float_state(ref, &pose, 1, &state);
    state.relative_velocity = relative_to_water(ref, velocity);
    const lane_t was_near = load_wetted_area(ref, &state);
    const wmatrix_t added = set_inertia(batch, &mass, &state);
    if (ref->view->has_constraints && mask_bits(lane_is_positive(batch->added_mass))) {
        add_to_constraint_mass(batch, &mass);
        store_masses(ref->view, ref->index, &mass, gravity_scale);
    }
    if (batch->has_points) switch_drags(ref, &state);
    set_resistance(batch, lane_at_most(h, h), &state, h);
    note_wetness(batch, &state, velocity);
    compute_impulse(ref, &state, velocity);
    batch->impulse = wspatial_add(batch->impulse, slam_impulse(batch, &added, &state, was_near));
}

static void begin(const void *context, const group_view_t *view, uint32_t first, uint32_t last) {
    for (uint32_t index = first; index < last; ++index) {
        const batch_ref_t ref = batch_ref_at(context, view, index);
        if (load_batch(&ref)) begin_batch(&ref);
    }
}

static void sense_batch(const batch_ref_t *ref) {
    buoyancy_batch_t *batch = ref->batch;
    const wspatial_t velocity = gather_velocity(ref);
    const wtimed_pose_t pose = predict_pose(ref, velocity);
    wfloat_state_t state;
    const mask_t is_measured = update_float_state(ref, &pose, 1, &state);
    state.relative_velocity = relative_to_water(ref, velocity);
    const lane_t speed_change =
        lane_abs(lane_sub(relative_speed(batch, state.relative_velocity), batch->speed));
    const mask_t is_outdated =
        mask_or(is_measured, mask_and(batch->is_near, lane_less(batch->speed_tolerance, speed_change)));
    if (mask_bits(is_outdated)) {
        load_wetted_area(ref, &state);
        set_resistance(batch, is_outdated, &state, lane_splat(ref->view->step.h));
    }
    if (note_wetness(batch, &state, velocity)) compute_impulse(ref, &state, velocity);
}

static void sense(const void *context, const group_view_t *view, uint32_t first, uint32_t last) {
    for (uint32_t index = first; index < last && view->time > 0; ++index) {
        const batch_ref_t ref = batch_ref_at(context, view, index);
        if (ref.batch->near) sense_batch(&ref);
    }
}

FORCE_INLINE wspatial_t add_momentum(wspatial_t sum, const wsplit_mass_t *mass, wspatial_t velocity) {
    wangular_t angular;
    block_multiply(mass->angular, velocity.at + DIM, angular.at, ANGULAR_DIM);
    return wspatial_add(sum, wspatial_make(wvec_mul(mass->linear, wvec_from(velocity.at)), angular));
}

// Solves the equation of kernels/buoyancy.h. The solver takes the constraints' part of a velocity to be what
// exceeds `unconstrained`, so that difference is kept.
static void push_batch(const batch_ref_t *ref) {
    const buoyancy_batch_t *batch = ref->batch;
    const wspatial_t velocity = gather_velocity(ref);
    const wspatial_t unconstrained = wspatial_from_twist(ref->body->unconstrained);
    const wspatial_t constrained = wspatial_sub(velocity, unconstrained);
    wspatial_t change =
        add_momentum(batch->impulse, &batch->mass, wspatial_sub(unconstrained, batch->velocity));
    if (ref->view->has_constraints) change = add_momentum(change, &batch->constraint_mass, constrained);
    block_solve(batch->factors.at, change.at, DOFS);
    const wspatial_t pushed = wspatial_add(batch->velocity, change);
    ref->body->unconstrained = wspatial_to_twist(
        wspatial_select(batch->is_active, wspatial_sub(pushed, constrained), unconstrained));
    char *records[LANES];
    POINT_AT_SLOTS(records, ref->view->velocities, ref->index);
    wtwist_scatter(records, 0, wspatial_to_twist(wspatial_select(batch->is_active, pushed, velocity)));
}

static void push(const void *context, const group_view_t *view, uint32_t first, uint32_t last) {
    for (uint32_t index = first; index < last; ++index) {
        const batch_ref_t ref = batch_ref_at(context, view, index);
        if (ref.batch->is_wet) push_batch(&ref);
    }
}

// ---- Results

typedef struct wresult {
    wvec_t center;
    lane_t displaced, weight_density, crossing_speed, added_mass;
} wresult_t;

static void store_result(const batch_ref_t *ref, uint32_t lane, const wresult_t *result) {
    const buoyancy_context_t *context = ref->context;
    const uint32_t body = ref->bodies[lane];
    const buoyant_body_t *buoyant_body = &context->buoyant_bodies[body];
    submerged_moments_t *submerged = &context->submerged_moments[body];
    if (slot_has_failed(ref->view, FIRST_SLOT + (uint32_t)(&ref->bodies[lane] - ref->view->bodies))) {
        *submerged = (submerged_moments_t){0}; // they were measured at poses that the body will not take
        return;
    }
    float parts[DIM + 4];
    read_lane(result, DIM + 4, lane, parts);
    const float displaced = parts[DIM];
    immersion_t *immersion = &context->immersions[body];
    *immersion = (immersion_t){vec_load(parts), displaced, 0, parts[DIM + 2]};
    if (displaced > 0 && buoyant_body->mesh) {
        immersion->fraction = min_float(displaced / buoyant_body->volume, 1);
    } else if (displaced > 0) {
        immersion->fraction = submerged->waterline[0] / buoyant_body->params.section;
        immersion->volume =
            parts[DIM + 1] > 0 ? displaced * buoyant_body->params.stiffness / parts[DIM + 1] : 0;
    }
    submerged->reuse_distance = context->contacts[body].is_curved || submerged->reuse_distance < TINY
                                    ? 0
                                    : REUSE_DECAY * submerged->reuse_distance;
    submerged->added_mass = parts[DIM + 3];
    submerged->was_near = 1;
    if ((immersion->fraction > 0) != context->contacts[body].was_wet) flags_raise(context->crossed, body);
}

static void end_batch(const batch_ref_t *ref) {
    const buoyancy_batch_t *batch = ref->batch;
    const step_settings_t *step = &ref->view->step;
    const wtimed_pose_t pose = {lane_splat(step->h * (float)step->sub_steps), ref->body->translation.linear,
                                wrot_mul_rot(ref->body->delta_rotation, batch->rotation)};
    wfloat_state_t state;
    update_float_state(ref, &pose, RENEWAL_FRACTION, &state);
    const mask_t is_late = mask_or(batch->was_dry, lane_at_most(state.displaced.at[0], lane_zero()));
    const wresult_t result = {
        wvec_scale(wvec_from(state.displaced.at + 1), lane_inverse_or_zero(state.displaced.at[0])),
        state.displaced.at[0], lane_mul(batch->sea.density, batch->gravity),
        lane_select(is_late, sinking_speed(&batch->sea, gather_velocity(ref)), batch->crossing_speed),
        batch->added_mass};
    for (uint32_t lanes = batch->near; lanes; lanes &= lanes - 1)
        store_result(ref, lowest_bit(lanes), &result);
}

static void end(const void *context, const group_view_t *view, uint32_t first, uint32_t last) {
    for (uint32_t index = first; index < last; ++index) {
        const batch_ref_t ref = batch_ref_at(context, view, index);
        if (ref.batch->near) end_batch(&ref);
    }
}

const medium_kernels_t buoyancy_kernels = {
    sizeof(buoyancy_batch_t),
    {[MEDIUM_BEGIN] = begin, [MEDIUM_SENSE] = sense, [MEDIUM_PUSH] = push, [MEDIUM_END] = end},
};
