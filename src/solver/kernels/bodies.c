// Rigid body integration by semi-implicit Euler: gravity times the gravity scale, forces, linear damping,
// angular damping and gyroscopic torque change the velocity, and the velocity then changes the pose. These
// passes also load the bodies into a group's memory, and store them.
#include "solver/kernels/body_batch.h"

#include <string.h>

// Returns the factor by which damping scales a velocity in a sub-step: implicit Euler for dv/dt = -drag v.
FORCE_INLINE lane_t decay(lane_t drag, lane_t h) {
    return lane_div(lane_splat(1), lane_add_product(lane_splat(1), drag, h));
}

FORCE_INLINE wtwist_t acceleration_of(const wmass_t *mass, wtwist_t force, wvec_t gravity) {
    wtwist_t acceleration = {wvec_mul(force.linear, mass->inverse_mass),
                             winertia_apply(mass->inverse_inertia, force.angular)};
    EACH(i, DIM) {
        const lane_t weight =
            lane_select(lane_is_positive(mass->inverse_mass.at[i]), gravity.at[i], lane_zero());
        acceleration.linear.at[i] = lane_add(acceleration.linear.at[i], weight);
    }
    // Adding 0 turns -0 into 0, so force generators' zeros, which only some groups get, change no bit.
    return wtwist_add(acceleration, wtwist_zero());
}

// Writes a batch's motion so far to the slots, where constraints read it.
FORCE_INLINE void publish_motion(const group_view_t *view, uint32_t index, const body_batch_t *batch) {
    char *records[LANES];
    POINT_AT_SLOTS(records, view->translations, index);
    wtwist_scatter(records, 0, batch->translation);
    if (!view->rotations) return;
    POINT_AT_SLOTS(records, view->rotations, index);
    lane_scatter(records, 0, batch->delta_rotation.at, ROT_SIZE);
}

static void load_bodies(const group_view_t *view, uint32_t begin, uint32_t end) {
    const lane_t h = lane_splat(view->step.h);
    for (uint32_t index = begin; index < end; ++index) {
        body_batch_t *batch = body_batch_at(view, index);
        const uint32_t *bodies = &view->bodies[(size_t)index * LANES];
        const char *transforms[LANES];
        const char *dynamics[LANES];
        const char *masses[LANES];
        POINT_AT(transforms, view->world.transforms, bodies[i]);
        POINT_AT(dynamics, view->world.dynamics, bodies[i]);
        POINT_AT(masses, view->world.masses, bodies[i]);
        lane_t record[FLOATS(body_mass_t)];
        lane_gather(masses, 0, record, FLOATS(body_mass_t));

        const wrot_t rotation = wrot_gather(transforms, offsetof(body_transform_t, rotation));
        const wmass_t mass = {wvec_from(record), load_inertia(&batch->gyroscope, record, rotation)};
        float is_jointed[LANES];
        EACH(i, LANES) is_jointed[i] = view->world.joint_lists[bodies[i]].count ? 1.0F : 0.0F;
        choose_spin_integrator(&batch->gyroscope, lane_assemble(is_jointed));
        const lane_t gravity_scale = record[FIELD(body_mass_t, gravity_scale)];
        store_masses(view, index, &mass, gravity_scale);

        const wtwist_t force = wtwist_gather(dynamics, offsetof(body_dynamics_t, force));
        batch->velocity_step = wtwist_scale(
            acceleration_of(&mass, force, wvec_scale(wvec_splat(view->step.gravity), gravity_scale)), h);
        batch->linear_decay = decay(record[FIELD(body_mass_t, drag)], h);
        batch->angular_decay = decay(record[FIELD(body_mass_t, angular_drag)], h);
        batch->unconstrained = wtwist_gather(dynamics, offsetof(body_dynamics_t, velocity));
        batch->translation = wtwist_zero();
        batch->delta_rotation = wrot_identity();
        if (view->step.measures_stress)
            memset(&view->stresses[FIRST_SLOT + (size_t)index * LANES], 0, LANES * sizeof *view->stresses);

        char *velocities[LANES];
        POINT_AT_SLOTS(velocities, view->velocities, index);
        wtwist_scatter(velocities, 0, batch->unconstrained);
        if (view->accelerations) publish_motion(view, index, batch);
    }
}

// Applies one round of impacts: see contact_restitution.c. A body is not rotated back if its inertia would
// then be out of date.
static void apply_impacts(const group_view_t *view, uint32_t begin, uint32_t end) {
    for (uint32_t index = begin; index < end; ++index) {
        body_batch_t *batch = body_batch_at(view, index);
        char *records[LANES];
        lane_t parts[DOFS + 1];
        POINT_AT_SLOTS(records, view->impacts, index);
        lane_gather((const char *const *)records, 0, parts, DOFS + 1);
        memset(records[0], 0, LANES * sizeof *view->impacts);
        const wtwist_t change = {wvec_from(parts), wangular_from(parts + DIM)};
        const mask_t is_hit = lane_is_positive(wtwist_size_sq(change));
        if (!mask_bits(is_hit)) continue;
        POINT_AT_SLOTS(records, view->velocities, index);
        const wtwist_t velocity = wtwist_gather((const char *const *)records, 0);
        wtwist_scatter(records, 0, wtwist_select(is_hit, wtwist_add(velocity, change), velocity));
        batch->unconstrained =
            wtwist_select(is_hit, wtwist_add(batch->unconstrained, change), batch->unconstrained);
        wtwist_t back = wtwist_scale(change, lane_sub(parts[DOFS], lane_splat(view->step.h)));
        const mask_t is_far =
            mask_and(is_gyroscopic(&batch->gyroscope),
                     lane_less(lane_splat(0.01F), wangular_dot(back.angular, back.angular)));
        back.angular =
            wangular_select(mask_or(is_far, is_slender(&batch->gyroscope)), wangular_zero(), back.angular);
        batch->translation = wtwist_select(is_hit, wtwist_add(batch->translation, back), batch->translation);
        batch->delta_rotation =
            wrot_select(is_hit, wrot_integrate(batch->delta_rotation, back.angular), batch->delta_rotation);
        publish_motion(view, index, batch);
    }
}

// Adds the warm-start corrections of updated contacts, and clears them. Adding 0 turns -0 into 0, so a group
// with no corrections gets the same bits as one whose corrections are zero.
FORCE_INLINE wtwist_t add_corrections(const group_view_t *view, uint32_t index, wtwist_t constrained) {
    if (!view->corrections) return wtwist_add(constrained, wtwist_zero());
    char *records[LANES];
    POINT_AT_SLOTS(records, view->corrections, index);
    constrained = wtwist_add(constrained, wtwist_gather((const char *const *)records, 0));
    wtwist_scatter(records, 0, wtwist_zero());
    return constrained;
}

// Integrates the velocities, and warm-starts them. With fixed Jacobians, applying all the impulses again
// would add to a body just what they added in the last sub-step. So only a step's first sub-step visits the
// constraints for warm starting.
static void integrate_velocities(const group_view_t *view, uint32_t begin, uint32_t end) {
    const lane_t h = lane_splat(view->step.h);
    for (uint32_t index = begin; index < end; ++index) {
        body_batch_t *batch = body_batch_at(view, index);
        char *records[LANES];
        wtwist_t velocity_step = batch->velocity_step;
        if (view->accelerations) {
            POINT_AT_SLOTS(records, view->accelerations, index);
            velocity_step =
                wtwist_add(velocity_step, wtwist_scale(wtwist_gather((const char *const *)records, 0), h));
        }
        POINT_AT_SLOTS(records, view->velocities, index);
        wtwist_t velocity = wtwist_gather((const char *const *)records, 0);
        const wtwist_t constrained = add_corrections(view, index, wtwist_sub(velocity, batch->unconstrained));
        // A torque acts in the middle of the precession, or it would steer a fast spin askew.
        velocity_step.angular = wangular_scale(velocity_step.angular, lane_splat(0.5F));
        velocity = wtwist_add(velocity, velocity_step);
        velocity.angular = wangular_add(
            apply_gyroscopic_torque(&batch->gyroscope, batch->delta_rotation, velocity.angular, h),
            velocity_step.angular);
        velocity.linear = wvec_scale(velocity.linear, batch->linear_decay);
        velocity.angular = wangular_scale(velocity.angular, batch->angular_decay);
        batch->unconstrained = velocity;
        wtwist_scatter(records, 0, wtwist_add(velocity, constrained));
    }
}

// Marks the bodies whose warm start is stale: see contact_cold_start.c.
static void check_warm_start(const group_view_t *view, uint32_t begin, uint32_t end) {
    uint32_t any = 0;
    for (uint32_t index = begin; index < end; ++index) {
        const char *records[LANES];
        POINT_AT_SLOTS(records, view->velocities, index);
        const wtwist_t change =
            wtwist_sub(wtwist_gather(records, 0), body_batch_at(view, index)->unconstrained);
        const lane_t speed_sq = wvec_dot(change.linear, change.linear);
        const mask_t starts_cold =
            lane_less(lane_splat(MAX_WARM_START_SPEED * MAX_WARM_START_SPEED), speed_sq);
        const mask_t is_thrown = mask_or(
            lane_less(lane_splat(THROWN_SPEED * THROWN_SPEED), speed_sq),
            lane_less(lane_splat(THROWN_SPIN * THROWN_SPIN), wangular_dot(change.angular, change.angular)));
        lane_store(&view->cold_starts[FIRST_SLOT + (size_t)index * LANES],
                   lane_select(is_thrown, lane_splat(BODY_IS_THROWN),
                               lane_select(starts_cold, lane_splat(BODY_STARTS_COLD), lane_zero())));
        any |= mask_bits(mask_or(starts_cold, is_thrown));
    }
    if (any) group_set(view, GROUP_HAS_WORK_LEFT);
}

// Rotates the bodies that drift. Their gyroscopic torque is applied as they rotate, so that the spin and the
// pose always agree.
FORCE_INLINE void apply_drift(const group_view_t *view, uint32_t index, const drift_t *drift) {
    body_batch_t *batch = body_batch_at(view, index);
    const mask_t drifting = drifts(&batch->gyroscope);
    char *records[LANES];
    POINT_AT_SLOTS(records, view->velocities, index);
    wtwist_t velocity = wtwist_gather((const char *const *)records, 0);
    const wangular_t change =
        integrate_drift(&batch->gyroscope, drift, velocity.angular, lane_splat(view->step.h));
    wangular_t *unconstrained = &batch->unconstrained.angular;
    batch->delta_rotation = wrot_select(drifting, rotation_after_drift(drift), batch->delta_rotation);
    *unconstrained = wangular_select(drifting, wangular_add(*unconstrained, change), *unconstrained);
    velocity.angular = wangular_select(drifting, wangular_add(velocity.angular, change), velocity.angular);
    wtwist_scatter(records, 0, velocity);
}

static void publish_tilt(const group_view_t *view, uint32_t index) {
    const body_batch_t *batch = body_batch_at(view, index);
    char *records[LANES];
    lane_t tilt[2 * DIM + 1];
    POINT_AT_SLOTS(records, view->velocities, index);
    measure_tilt(&batch->gyroscope, batch->delta_rotation,
                 wtwist_gather((const char *const *)records, 0).angular, tilt);
    POINT_AT_SLOTS(records, view->tilts, index);
    lane_scatter(records, 0, tilt, 2 * DIM + 1);
}

// Moves a batch, but only begins the rotations of the bodies that drift. Returns whether it has any.
FORCE_INLINE bool move_bodies(const group_view_t *view, uint32_t index, drift_t *drift) {
    const lane_t h = lane_splat(view->step.h);
    body_batch_t *batch = body_batch_at(view, index);
    const char *velocities[LANES];
    POINT_AT_SLOTS(velocities, view->velocities, index);
    const wtwist_t velocity = wtwist_gather(velocities, 0);
    const wtwist_t motion = wtwist_scale(velocity, h);
    const uint32_t drifting = mask_bits(drifts(&batch->gyroscope));
    batch->translation = wtwist_add(batch->translation, motion);
    if (drifting) drift_begin(drift, &batch->gyroscope, batch->delta_rotation, velocity.angular, h);
    if (drifting != (1U << LANES) - 1)
        batch->delta_rotation = wrot_integrate(batch->delta_rotation, motion.angular);
    return drifting;
}

FORCE_INLINE void publish_pose(const group_view_t *view, uint32_t index) {
    const body_batch_t *batch = body_batch_at(view, index);
    if (view->tilts && any_is_gyroscopic(&batch->gyroscope)) publish_tilt(view, index);
    publish_motion(view, index, batch);
}

static void integrate_positions(const group_view_t *view, uint32_t begin, uint32_t end) {
    for (uint32_t index = begin; index < end;) {
        drift_t pending[DRIFTS_AT_ONCE];
        uint32_t indices[DRIFTS_AT_ONCE];
        uint32_t count = 0;
        for (; index < end && count < DRIFTS_AT_ONCE; ++index) {
            if (move_bodies(view, index, &pending[count])) {
                indices[count++] = index;
            } else {
                publish_pose(view, index);
            }
        }
        drifts_finish(pending, count, lane_splat(view->step.h));
        for (uint32_t i = 0; i < count; ++i)
            apply_drift(view, indices[i], &pending[i]);
        for (uint32_t i = 0; i < count; ++i)
            publish_pose(view, indices[i]);
    }
}

FORCE_INLINE wtwist_t flush_twist(wtwist_t twist) {
    EACH(i, DIM) twist.linear.at[i] = lane_flush_tiny(twist.linear.at[i]);
    EACH(i, ANGULAR_DIM) twist.angular.at[i] = lane_flush_tiny(twist.angular.at[i]);
    return twist;
}

// Stores the force that passes through each body, over its mass. That is half of the sum of the forces'
// magnitudes, less the part that only accelerates the body.
FORCE_INLINE void store_stress(const group_view_t *view, uint32_t index, char *const *deltas,
                               wvec_t constrained) {
    const char *records[LANES];
    POINT_AT_SLOTS(records, view->stresses, index);
    const lane_t impulse = lane_gather_one(records, offsetof(slot_stress_t, impulse));
    lane_t parts[2] = {lane_zero(), lane_gather_one(records, offsetof(slot_stress_t, contact_share))};
    POINT_AT_SLOTS(records, view->masses, index);
    lane_t inverse_mass[DIM];
    lane_gather(records, 0, inverse_mass, DIM);
    EACH(i, DIM - 1) inverse_mass[0] = lane_max(inverse_mass[0], inverse_mass[i + 1]);
    parts[0] = lane_times(lane_sub(lane_mul(impulse, inverse_mass[0]), wvec_length(constrained)),
                          view->step.inverse_h / 2);
    lane_scatter(deltas, offsetof(body_delta_t, stress), parts, 2);
}

static void store_bodies(const group_view_t *view, uint32_t begin, uint32_t end) {
    for (uint32_t index = begin; index < end; ++index) {
        const body_batch_t *batch = body_batch_at(view, index);
        const uint32_t *bodies = &view->bodies[(size_t)index * LANES];
        body_dynamics_t dummy_dynamics = {0};
        body_delta_t dummy_delta;
        char *dynamics[LANES];
        char *deltas[LANES];
        EACH(i, LANES) {
            const bool dynamic = index * LANES + (uint32_t)i < view->dynamic_count;
            dynamics[i] = (char *)(dynamic ? &view->world.dynamics[bodies[i]] : &dummy_dynamics);
            deltas[i] = (char *)(dynamic ? &view->world.deltas[bodies[i]] : &dummy_delta);
        }
        wtwist_scatter(deltas, offsetof(body_delta_t, first_velocity),
                       wtwist_gather((const char *const *)dynamics, offsetof(body_dynamics_t, velocity)));
        const char *records[LANES];
        POINT_AT_SLOTS(records, view->velocities, index);
        const wtwist_t velocity = wtwist_gather(records, 0);
        wtwist_scatter(dynamics, offsetof(body_dynamics_t, velocity), flush_twist(velocity));
        if (view->step.measures_stress)
            store_stress(view, index, deltas, wvec_sub(velocity.linear, batch->unconstrained.linear));
        wtwist_scatter(dynamics, offsetof(body_dynamics_t, force), wtwist_zero());

        POINT_AT(records, view->world.transforms, bodies[i]);
        wrot_t rotation = wrot_normalize(
            wrot_mul_rot(batch->delta_rotation, wrot_gather(records, offsetof(body_transform_t, rotation))));
        EACH(i, ROT_SIZE) rotation.at[i] = lane_flush_tiny(rotation.at[i]);
        const wtwist_t translation = {batch->translation.linear,
                                      swept_rotation(&batch->gyroscope, batch->translation.angular)};
        wtwist_scatter(deltas, offsetof(body_delta_t, displacement), flush_twist(translation));
        lane_scatter(deltas, offsetof(body_delta_t, rotation), rotation.at, ROT_SIZE);
    }
}

const body_kernels_t body_kernels_here = {
    sizeof(body_batch_t),
    {[BODIES_LOAD] = load_bodies,
     [BODIES_APPLY_IMPACTS] = apply_impacts,
     [BODIES_INTEGRATE_VELOCITIES] = integrate_velocities,
     [BODIES_CHECK_WARM_START] = check_warm_start,
     [BODIES_INTEGRATE_POSITIONS] = integrate_positions,
     [BODIES_STORE] = store_bodies},
};
