// Floating bodies through the passes of a step.
#include "features/water/kernels/buoyancy.h"

// A measurement that has used this much of its allowance is renewed as a step ends. So what is reported is
// close, and a body seldom needs another within the next step.
#define RENEWAL_SHARE 0.25F

// What is left of an allowance after a step, so that a body at rest ends with an exact measurement.
#define AGING 0.93F

// A batch, with what it was made from.
typedef struct buoyancy {
    const afloat_t *afloat;
    const group_view_t *view;
    const uint32_t *bodies;
    uint32_t index;
    float_batch_t *batch;
    body_batch_t *body;
} buoyancy_t;

FORCE_INLINE buoyancy_t buoyancy_at(const void *context, const group_view_t *view, uint32_t index) {
    return (buoyancy_t){context,
                        view,
                        &view->bodies[(size_t)index * LANES],
                        index,
                        (float_batch_t *)view->medium_batches + index,
                        body_batch_at(view, index)};
}

// Lanes with no body near water read zeros.
static const union {
    submerged_moments_t wetting;
    buoyant_body_t buoyant_body;
} nothing;

#define POINT_AT_NEAR(records, buoyancy, array)                                                              \
    EACH(i, LANES)                                                                                           \
    (records)[i] = (buoyancy)->batch->near >> i & 1U                                                         \
                       ? (const char *)&(buoyancy)->afloat->array[(buoyancy)->bodies[i]]                     \
                       : (const char *)&nothing

FORCE_INLINE wsix_t gather_velocity(const buoyancy_t *buoyancy) {
    const char *records[LANES];
    POINT_AT_SLOTS(records, buoyancy->view->velocities, buoyancy->index);
    return wsix_from_twist(wtwist_gather(records, 0));
}

FORCE_INLINE void gather_wetting(const buoyancy_t *buoyancy) {
    const char *records[LANES];
    POINT_AT_NEAR(records, buoyancy, submerged_moments);
    lane_gather(records, 0, buoyancy->batch->wetting.plane.at, (int)(sizeof(wwetting_t) / sizeof(lane_t)));
}

// ---- How the bodies lie

// A moment in the step, and where the bodies are then.
typedef struct wmoment {
    lane_t time;
    wvec_t translation;
    wrot_t rotation;
} wmoment_t;

// A stiff float takes its buoyancy where it will be at the end of the sub-step, and so cannot gain energy. A
// soft one takes it where it is, and so loses none.
FORCE_INLINE wmoment_t look_ahead(const buoyancy_t *buoyancy, wsix_t velocity) {
    const float_batch_t *batch = buoyancy->batch;
    const wtwist_t ahead = wsix_to_twist(wsix_scale(velocity, batch->lead));
    const wrot_t turn = wrot_integrate(buoyancy->body->turn, ahead.angular);
    return (wmoment_t){lane_add(lane_splat(buoyancy->view->time), batch->lead),
                       wvec_add(buoyancy->body->translation.linear, ahead.linear),
                       wrot_mul_rot(turn, batch->rotation)};
}

FORCE_INLINE wlifted_t plane_at(const wsea_t *sea, const wmoment_t *moment, const waxes_t *axes) {
    const wlevel_t slope = wlevel_add_scaled(sea->slope, sea->slope_rate, moment->time);
    const lane_t sunk =
        lane_sub(wlevel_dot(slope, wvec_level(moment->translation)), moment->translation.at[UP]);
    wvec_t gradient = wvec_sub(wvec_zero(), axes->at[UP]);
    EACH(i, LEVEL_DIM) gradient = wvec_add_scaled(gradient, axes->at[2 * (size_t)i], slope.at[i]);
    return wlifted_make(lane_add(lane_add_product(sea->depth, sea->rise, moment->time), sunk), gradient);
}

FORCE_INLINE void read_lane(const void *lanes, int count, uint32_t lane, float *parts) {
    EACH(i, count) parts[i] = ((const float *)lanes)[(size_t)i * LANES + lane];
}

static void measure(const buoyancy_t *buoyancy, uint32_t lane, const wmoment_t *moment,
                    const wlifted_t *plane, const wvec_t *up) {
    const afloat_t *afloat = buoyancy->afloat;
    const uint32_t body = buoyancy->bodies[lane];
    sounding_t sounding = {.buoyant_body = &afloat->buoyant_bodies[body]};
    float parts[ROT_SIZE + DIM];
    read_lane(plane, LIFTED_DIM, lane, sounding.plane.at);
    read_lane(up, DIM, lane, parts);
    sounding.up = vec_load(parts);
    if (afloat->visits[body].is_curved) {
        sounding.curved = afloat->visits[body].sea;
        read_lane(&moment->time, 1, lane, parts);
        sounding.time = afloat->time + (double)parts[0];
        read_lane(&moment->translation, DIM, lane, parts);
        read_lane(&moment->rotation, ROT_SIZE, lane, parts + DIM);
        sounding.center = (pose_t){point_add(buoyancy->view->world.transforms[body].center, vec_load(parts)),
                                   rot_load(parts + DIM)};
    }
    survey_body(&sounding, &afloat->submerged_moments[body]);
}

// Sets the lie's axes and what it displaces, and returns the lanes that had to be measured again for that.
FORCE_INLINE mask_t find_lie(const buoyancy_t *buoyancy, const wmoment_t *moment, float share, wlie_t *lie) {
    const float_batch_t *batch = buoyancy->batch;
    lie->axes = waxes_of(moment->rotation);
    const wlifted_t plane = plane_at(&batch->sea, moment, &lie->axes);
    wlifted_t change = wlifted_sub(plane, batch->wetting.plane);
    const lane_t moved =
        lane_add_product(lane_abs(change.at[0]), FORM(batch, reach), wvec_length(wvec_from(change.at + 1)));
    const mask_t is_stale =
        mask_and(batch->is_near, lane_at_most(lane_times(batch->wetting.allowance, share), moved));
    if (mask_bits(is_stale)) {
        for (uint32_t lanes = mask_bits(is_stale); lanes; lanes &= lanes - 1)
            measure(buoyancy, lowest_bit(lanes), moment, &plane, &lie->axes.at[UP]);
        gather_wetting(buoyancy);
        change = wlifted_sub(plane, batch->wetting.plane);
    }
    block_multiply(batch->wetting.waterline, change.at, lie->displaced.at, LIFTED_DIM);
    lie->displaced = wlifted_add(lie->displaced, batch->wetting.displaced);
    lie->displaced = wlifted_select(lane_is_positive(lie->displaced.at[0]), lie->displaced, wlifted_zero());
    return is_stale;
}

// Returns `was_followed`.
FORCE_INLINE lane_t load_exposure(const buoyancy_t *buoyancy, wlie_t *lie) {
    const char *records[LANES];
    lane_t parts[EXPOSURE_SIZE + 1];
    POINT_AT_NEAR(records, buoyancy, submerged_moments);
    lane_gather(records, offsetof(submerged_moments_t, exposure), parts, EXPOSURE_SIZE + 1);
    lie->exposure = wmatrix_from(parts);
    turn_exposure(&lie->exposure, &lie->axes);
    return parts[EXPOSURE_SIZE];
}

FORCE_INLINE wsix_t slip_of(const buoyancy_t *buoyancy, wsix_t velocity) {
    const wsea_t *sea = &buoyancy->batch->sea;
    wsix_t slip = wsix_sub(velocity, sea->velocity);
    EACH(i, DIM) slip.at[i] = lane_sub(slip.at[i], lane_times(sea->acceleration.at[i], buoyancy->view->time));
    return slip;
}

FORCE_INLINE lane_t sinking_speed(const wsea_t *sea, wsix_t velocity) {
    return lane_sub(lane_add(sea->rise, wlevel_dot(sea->slope, wvec_level(wvec_from(velocity.at)))),
                    velocity.at[UP]);
}

// ---- A sub-step

// Sets the impulse of buoyancy and drag, and notes who is in the water.
FORCE_INLINE void take_forces(const buoyancy_t *buoyancy, const wlie_t *lie, wsix_t velocity) {
    float_batch_t *batch = buoyancy->batch;
    wvec_t lift = batch->sea.lift;
    if (batch->has_points) {
        wvec_t up;
        EACH(i, DIM) up.at[i] = lie->axes.at[i].at[UP];
        lift =
            wvec_select(lane_is_positive(FORM(batch, along_body_up)), wvec_scale(up, batch->stiffness), lift);
    }
    const wvec_t moment = waxes_to_world(&lie->axes, wvec_from(lie->displaced.at + 1));
    const wsix_t buoyant_force = wsix_make(wvec_scale(lift, lie->displaced.at[0]), wvec_cross(moment, lift));
    const wsix_t force =
        wsix_sub(wsix_add(buoyant_force, batch->carry), wmatrix_apply(&batch->damping, lie->slip));
    batch->impulse = wsix_scale(force, lane_splat(buoyancy->view->step.h));
    batch->velocity = velocity;
}

// Returns whether any lane is in the water.
FORCE_INLINE bool note_wetness(float_batch_t *batch, const wlie_t *lie, wsix_t velocity) {
    const mask_t is_wet = lane_is_positive(lie->displaced.at[0]);
    batch->crossing_speed =
        lane_select(batch->was_dry, sinking_speed(&batch->sea, velocity), batch->crossing_speed);
    batch->was_dry = lane_at_most(lie->displaced.at[0], lane_zero());
    batch->is_active = mask_and(batch->is_pushed, mask_or(is_wet, lane_is_positive(batch->added_mass)));
    batch->is_wet = mask_bits(batch->is_active);
    return batch->is_wet;
}

FORCE_INLINE wmass_t gather_mass(const buoyancy_t *buoyancy, lane_t *gravity_scale) {
    const char *records[LANES];
    lane_t parts[FLOATS(slot_mass_t)];
    POINT_AT_SLOTS(records, buoyancy->view->masses, buoyancy->index);
    lane_gather(records, 0, parts, FLOATS(slot_mass_t));
    *gravity_scale = parts[FIELD(slot_mass_t, gravity_scale)];
    return (wmass_t){wvec_from(parts), winertia_from(parts + DIM)};
}

// False if no body of the batch is near water.
static bool load_batch(const buoyancy_t *buoyancy) {
    float_batch_t *batch = buoyancy->batch;
    float kinds[LANES];
    batch->near = 0;
    EACH(i, LANES) {
        const bool is_dynamic = buoyancy->index * LANES + (uint32_t)i < buoyancy->view->dynamic_count;
        const visit_t *visit = is_dynamic ? &buoyancy->afloat->visits[buoyancy->bodies[i]] : NULL;
        kinds[i] = visit && visit->sea ? 1.0F + (float)visit->is_pushed : 0;
        batch->near |= (uint32_t)(kinds[i] > 0) << i;
    }
    batch->is_wet = false;
    if (!batch->near) return false;
    batch->is_near = batch->was_dry = lane_is_positive(lane_load(kinds));
    batch->is_pushed = lane_less(lane_splat(1), lane_load(kinds));
    const char *records[LANES];
    POINT_AT_NEAR(records, buoyancy, buoyant_bodies);
    lane_gather(records, offsetof(buoyant_body_t, form), batch->form, FLOATS(floater_form_t));
    POINT_AT(records, buoyancy->view->world.transforms, buoyancy->bodies[i]);
    batch->rotation = wrot_gather(records, offsetof(body_transform_t, rotation));
    gather_wetting(buoyancy);
    batch->has_points = mask_bits(lane_is_positive(FORM(batch, stiffness)));
    batch->crossing_speed = lane_zero();
    return true;
}

// The water that a body takes up as it goes in has to be brought up to its speed: that is a slam.
FORCE_INLINE wsix_t slam_impulse(const float_batch_t *batch, const wmatrix_t *added, const wlie_t *lie,
                                 lane_t was_followed) {
    const lane_t gain = lane_max(lane_sub(batch->added_mass, batch->wetting.added_mass), lane_zero());
    const lane_t share = lane_mul(lane_mul(gain, was_followed), lane_inverse_or_zero(batch->added_mass));
    return wsix_scale(wmatrix_apply(added, lie->slip), lane_neg(share));
}

// Under water, float points' drags replace the body's own.
static void switch_drags(const buoyancy_t *buoyancy, const wlie_t *lie) {
    const float_batch_t *batch = buoyancy->batch;
    const mask_t is_under =
        mask_and(lane_is_positive(FORM(batch, stiffness)), lane_is_positive(lie->displaced.at[0]));
    const mask_t switches = mask_and(is_under, batch->is_pushed);
    buoyancy->body->linear_decay = lane_select(switches, lane_splat(1), buoyancy->body->linear_decay);
    buoyancy->body->angular_decay = lane_select(switches, lane_splat(1), buoyancy->body->angular_decay);
}

// It senses for the first sub-step too.
static void begin_batch(const buoyancy_t *buoyancy) {
    float_batch_t *batch = buoyancy->batch;
    const lane_t h = lane_splat(buoyancy->view->step.h);
    lane_t gravity_scale;
    wmass_t mass = gather_mass(buoyancy, &gravity_scale);
    load_sea(batch, buoyancy->afloat, buoyancy->view, buoyancy->bodies, gravity_scale);
    const lane_t bobbing_sq =
        lane_mul(lane_mul(batch->stiffness, FORM(batch, section)), mass.inverse_mass.at[UP]);
    batch->lead = lane_mul(h, lane_min(lane_times(lane_mul(bobbing_sq, lane_mul(h, h)), 16), lane_splat(1)));

    const wsix_t velocity = gather_velocity(buoyancy);
    const wmoment_t moment = look_ahead(buoyancy, velocity);
    wlie_t lie;
    find_lie(buoyancy, &moment, 1, &lie);
    lie.slip = slip_of(buoyancy, velocity);
    const lane_t was_followed = load_exposure(buoyancy, &lie);
    const wmatrix_t added = set_inertia(batch, &mass, &lie);
    if (buoyancy->view->has_constraints && mask_bits(lane_is_positive(batch->added_mass))) {
        share_inertia(batch, &mass);
        store_masses(buoyancy->view, buoyancy->index, &mass, gravity_scale);
    }
    if (batch->has_points) switch_drags(buoyancy, &lie);
    set_resistance(batch, lane_at_most(h, h), &lie, h);
    note_wetness(batch, &lie, velocity);
    take_forces(buoyancy, &lie, velocity);
    batch->impulse = wsix_add(batch->impulse, slam_impulse(batch, &added, &lie, was_followed));
}

static void begin(const void *context, const group_view_t *view, uint32_t first, uint32_t last) {
    for (uint32_t index = first; index < last; ++index) {
        const buoyancy_t buoyancy = buoyancy_at(context, view, index);
        if (load_batch(&buoyancy)) begin_batch(&buoyancy);
    }
}

static void sense_batch(const buoyancy_t *buoyancy) {
    float_batch_t *batch = buoyancy->batch;
    const wsix_t velocity = gather_velocity(buoyancy);
    const wmoment_t moment = look_ahead(buoyancy, velocity);
    wlie_t lie;
    const mask_t is_measured = find_lie(buoyancy, &moment, 1, &lie);
    lie.slip = slip_of(buoyancy, velocity);
    const lane_t speed_change = lane_abs(lane_sub(slip_speed(batch, lie.slip), batch->speed));
    const mask_t is_outdated =
        mask_or(is_measured, mask_and(batch->is_near, lane_less(batch->speed_allowance, speed_change)));
    if (mask_bits(is_outdated)) {
        load_exposure(buoyancy, &lie);
        set_resistance(batch, is_outdated, &lie, lane_splat(buoyancy->view->step.h));
    }
    if (note_wetness(batch, &lie, velocity)) take_forces(buoyancy, &lie, velocity);
}

static void sense(const void *context, const group_view_t *view, uint32_t first, uint32_t last) {
    for (uint32_t index = first; index < last && view->time > 0; ++index) {
        const buoyancy_t buoyancy = buoyancy_at(context, view, index);
        if (buoyancy.batch->near) sense_batch(&buoyancy);
    }
}

FORCE_INLINE wsix_t add_momentum(wsix_t sum, const wsplit_mass_t *mass, wsix_t velocity) {
    wangular_t angular;
    block_multiply(mass->angular, velocity.at + DIM, angular.at, ANGULAR_DIM);
    return wsix_add(sum, wsix_make(wvec_mul(mass->linear, wvec_from(velocity.at)), angular));
}

// The solver takes the constraints' part of a velocity to be what exceeds `unconstrained`, so that is kept.
static void push_batch(const buoyancy_t *buoyancy) {
    const float_batch_t *batch = buoyancy->batch;
    const wsix_t velocity = gather_velocity(buoyancy);
    const wsix_t unconstrained = wsix_from_twist(buoyancy->body->unconstrained);
    const wsix_t constrained = wsix_sub(velocity, unconstrained);
    wsix_t change = add_momentum(batch->impulse, &batch->mass, wsix_sub(unconstrained, batch->velocity));
    if (buoyancy->view->has_constraints) change = add_momentum(change, &batch->felt_mass, constrained);
    block_solve(batch->factors.at, change.at, FREEDOMS);
    const wsix_t pushed = wsix_add(batch->velocity, change);
    buoyancy->body->unconstrained =
        wsix_to_twist(wsix_select(batch->is_active, wsix_sub(pushed, constrained), unconstrained));
    char *records[LANES];
    POINT_AT_SLOTS(records, buoyancy->view->velocities, buoyancy->index);
    wtwist_scatter(records, 0, wsix_to_twist(wsix_select(batch->is_active, pushed, velocity)));
}

static void push(const void *context, const group_view_t *view, uint32_t first, uint32_t last) {
    for (uint32_t index = first; index < last; ++index) {
        const buoyancy_t buoyancy = buoyancy_at(context, view, index);
        if (buoyancy.batch->is_wet) push_batch(&buoyancy);
    }
}

// ---- The outcome

typedef struct woutcome {
    wvec_t center;
    lane_t displaced, weight_density, crossing_speed, added_mass;
} woutcome_t;

static void report(const buoyancy_t *buoyancy, uint32_t lane, const woutcome_t *outcome) {
    const afloat_t *afloat = buoyancy->afloat;
    const uint32_t body = buoyancy->bodies[lane];
    const buoyant_body_t *buoyant_body = &afloat->buoyant_bodies[body];
    submerged_moments_t *wetting = &afloat->submerged_moments[body];
    float parts[DIM + 4];
    read_lane(outcome, DIM + 4, lane, parts);
    const float displaced = parts[DIM];
    immersion_t *immersion = &afloat->immersions[body];
    *immersion = (immersion_t){vec_load(parts), displaced, 0, parts[DIM + 2]};
    if (displaced > 0 && buoyant_body->shell) {
        immersion->fraction = min_float(displaced / buoyant_body->volume, 1);
    } else if (displaced > 0) {
        immersion->fraction = wetting->waterline[0] / buoyant_body->form.section;
        immersion->volume =
            parts[DIM + 1] > 0 ? displaced * buoyant_body->form.stiffness / parts[DIM + 1] : 0;
    }
    wetting->allowance =
        afloat->visits[body].is_curved || wetting->allowance < TINY ? 0 : AGING * wetting->allowance;
    wetting->added_mass = parts[DIM + 3];
    wetting->was_followed = 1;
    if ((immersion->fraction > 0) != afloat->visits[body].was_wet) flags_raise(afloat->crossed, body);
}

static void end_batch(const buoyancy_t *buoyancy) {
    const float_batch_t *batch = buoyancy->batch;
    const step_settings_t *step = &buoyancy->view->step;
    const wmoment_t moment = {lane_splat(step->h * (float)step->sub_steps),
                              buoyancy->body->translation.linear,
                              wrot_mul_rot(buoyancy->body->turn, batch->rotation)};
    wlie_t lie;
    find_lie(buoyancy, &moment, RENEWAL_SHARE, &lie);
    const mask_t is_late = mask_or(batch->was_dry, lane_at_most(lie.displaced.at[0], lane_zero()));
    const woutcome_t outcome = {
        wvec_scale(wvec_from(lie.displaced.at + 1), lane_inverse_or_zero(lie.displaced.at[0])),
        lie.displaced.at[0], lane_mul(batch->sea.density, batch->gravity),
        lane_select(is_late, sinking_speed(&batch->sea, gather_velocity(buoyancy)), batch->crossing_speed),
        batch->added_mass};
    for (uint32_t lanes = batch->near; lanes; lanes &= lanes - 1)
        report(buoyancy, lowest_bit(lanes), &outcome);
}

static void end(const void *context, const group_view_t *view, uint32_t first, uint32_t last) {
    for (uint32_t index = first; index < last; ++index) {
        const buoyancy_t buoyancy = buoyancy_at(context, view, index);
        if (buoyancy.batch->near) end_batch(&buoyancy);
    }
}

const medium_kernels_t buoyancy_kernels = {
    sizeof(float_batch_t),
    {[MEDIUM_BEGIN] = begin, [MEDIUM_SENSE] = sense, [MEDIUM_PUSH] = push, [MEDIUM_END] = end},
};
