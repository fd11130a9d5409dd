// Bodies through a step: into the group's memory, through each sub-step's forces and motion, and out again.
#include "solver/kernels/body_batch.h"

FORCE_INLINE lane_t decay(lane_t drag, lane_t h) {
    return lane_div(lane_splat(1), lane_add_product(lane_splat(1), drag, h));
}

FORCE_INLINE wtwist_t acceleration_of(const wmass_t *mass, wtwist_t force, wvec_t gravity) {
    wtwist_t acceleration = {wvec_mul(force.linear, mass->inverse_mass),
                             winertia_apply(mass->inverse_inertia, force.angular)};
    EACH(i, DIM) {
        const lane_t pull =
            lane_select(lane_is_positive(mass->inverse_mass.at[i]), gravity.at[i], lane_zero());
        acceleration.linear.at[i] = lane_add(acceleration.linear.at[i], pull);
    }
    // Adding 0 turns -0 into 0, so the force stage's zeros, which only some groups get, change no bit.
    return wtwist_add(acceleration, wtwist_zero());
}

FORCE_INLINE void publish_motion(const group_view_t *view, uint32_t index, const body_batch_t *batch) {
    char *records[LANES];
    POINT_AT_SLOTS(records, view->shifts, index);
    wtwist_scatter(records, 0, batch->shift);
    if (!view->turns) return;
    POINT_AT_SLOTS(records, view->turns, index);
    lane_scatter(records, 0, batch->turn.at, ROT_SIZE);
}

static void load(const group_view_t *view, uint32_t begin, uint32_t end) {
    const lane_t h = lane_splat(view->step.h);
    for (uint32_t index = begin; index < end; ++index) {
        body_batch_t *batch = body_batch_at(view, index);
        const uint32_t *bodies = &view->bodies[(size_t)index * LANES];
        const char *places[LANES];
        const char *dynamics[LANES];
        const char *responses[LANES];
        POINT_AT(places, view->world.places, bodies[i]);
        POINT_AT(dynamics, view->world.dynamics, bodies[i]);
        POINT_AT(responses, view->world.responses, bodies[i]);
        lane_t response[FLOATS(body_response_t)];
        lane_gather(responses, 0, response, FLOATS(body_response_t));

        const wrot_t rotation = wrot_gather(places, offsetof(body_place_t, rotation));
        const wmass_t mass = {wvec_from(response), load_inertia(&batch->gyroscope, response, rotation)};
        const lane_t gravity_scale = response[FIELD(body_response_t, gravity_scale)];
        store_masses(view, index, &mass, gravity_scale);

        const wtwist_t force = wtwist_gather(dynamics, offsetof(body_dynamics_t, force));
        batch->kick = wtwist_scale(
            acceleration_of(&mass, force, wvec_scale(wvec_splat(view->step.gravity), gravity_scale)), h);
        batch->linear_decay = decay(response[FIELD(body_response_t, drag)], h);
        batch->angular_decay = decay(response[FIELD(body_response_t, angular_drag)], h);
        batch->unconstrained = wtwist_gather(dynamics, offsetof(body_dynamics_t, velocity));
        batch->shift = wtwist_zero();
        batch->turn = wrot_identity();

        char *velocities[LANES];
        POINT_AT_SLOTS(velocities, view->velocities, index);
        wtwist_scatter(velocities, 0, batch->unconstrained);
        if (view->accelerations) publish_motion(view, index, batch);
    }
}

// It warm-starts too. What the constraints added to a body's velocity in the last sub-step is just what
// applying all their impulses again would add, so only a step's first sub-step has to visit them for that.
static void accelerate(const group_view_t *view, uint32_t begin, uint32_t end) {
    const lane_t h = lane_splat(view->step.h);
    for (uint32_t index = begin; index < end; ++index) {
        body_batch_t *batch = body_batch_at(view, index);
        char *records[LANES];
        wtwist_t kick = batch->kick;
        if (view->accelerations) {
            POINT_AT_SLOTS(records, view->accelerations, index);
            kick = wtwist_add(kick, wtwist_scale(wtwist_gather((const char *const *)records, 0), h));
        }
        POINT_AT_SLOTS(records, view->velocities, index);
        wtwist_t velocity = wtwist_gather((const char *const *)records, 0);
        const wtwist_t constrained = wtwist_sub(velocity, batch->unconstrained);
        // A torque acts in the middle of the precession, or it would steer a fast spin askew.
        kick.angular = wangular_scale(kick.angular, lane_splat(0.5F));
        velocity = wtwist_add(velocity, kick);
        velocity.angular =
            wangular_add(precess(&batch->gyroscope, batch->turn, velocity.angular, h), kick.angular);
        velocity.linear = wvec_scale(velocity.linear, batch->linear_decay);
        velocity.angular = wangular_scale(velocity.angular, batch->angular_decay);
        batch->unconstrained = velocity;
        wtwist_scatter(records, 0, wtwist_add(velocity, constrained));
    }
}

static void move(const group_view_t *view, uint32_t begin, uint32_t end) {
    const lane_t h = lane_splat(view->step.h);
    for (uint32_t index = begin; index < end; ++index) {
        body_batch_t *batch = body_batch_at(view, index);
        const char *velocities[LANES];
        POINT_AT_SLOTS(velocities, view->velocities, index);
        const wtwist_t motion = wtwist_scale(wtwist_gather(velocities, 0), h);
        batch->shift = wtwist_add(batch->shift, motion);
        batch->turn = wrot_turn(batch->turn, motion.angular);
        publish_motion(view, index, batch);
    }
}

FORCE_INLINE wtwist_t flush_twist(wtwist_t twist) {
    EACH(i, DIM) twist.linear.at[i] = lane_flush_tiny(twist.linear.at[i]);
    EACH(i, ANGULAR_DIM) twist.angular.at[i] = lane_flush_tiny(twist.angular.at[i]);
    return twist;
}

static void store(const group_view_t *view, uint32_t begin, uint32_t end) {
    for (uint32_t index = begin; index < end; ++index) {
        const body_batch_t *batch = body_batch_at(view, index);
        const uint32_t *bodies = &view->bodies[(size_t)index * LANES];
        body_dynamics_t no_dynamics;
        body_travel_t no_travel;
        char *dynamics[LANES];
        char *travels[LANES];
        EACH(i, LANES) {
            const bool dynamic = index * LANES + (uint32_t)i < view->dynamic_count;
            dynamics[i] = (char *)(dynamic ? &view->world.dynamics[bodies[i]] : &no_dynamics);
            travels[i] = (char *)(dynamic ? &view->world.travels[bodies[i]] : &no_travel);
        }
        const char *records[LANES];
        POINT_AT_SLOTS(records, view->velocities, index);
        wtwist_scatter(dynamics, offsetof(body_dynamics_t, velocity), flush_twist(wtwist_gather(records, 0)));
        wtwist_scatter(dynamics, offsetof(body_dynamics_t, force), wtwist_zero());

        POINT_AT(records, view->world.places, bodies[i]);
        wrot_t rotation =
            wrot_normalize(wrot_mul_rot(batch->turn, wrot_gather(records, offsetof(body_place_t, rotation))));
        EACH(i, ROT_SIZE) rotation.at[i] = lane_flush_tiny(rotation.at[i]);
        wtwist_scatter(travels, offsetof(body_travel_t, shift), flush_twist(batch->shift));
        lane_scatter(travels, offsetof(body_travel_t, rotation), rotation.at, ROT_SIZE);
    }
}

const body_kernels_t body_kernels_here = {
    sizeof(body_batch_t),
    {[BODIES_LOAD] = load, [BODIES_ACCELERATE] = accelerate, [BODIES_MOVE] = move, [BODIES_STORE] = store},
};
