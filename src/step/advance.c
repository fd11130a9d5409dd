// Moves each awake body, updates its sleep timer and its fat AABBs, and flags it if it is fast.
#include "step/advance.h"

#include "ccd/ccd.h"
#include "step/sleep.h"
#include "world/events.h"
#include "world/motion.h"
#include "world/proxies.h"
#include "world/stress.h"
#include DIM_HEADER(step, swept_angle.h)

enum { BODIES_PER_BLOCK = 128, BODIES_PER_BATCH = 64 };

#define MIN_TREND 0.04F // the least acceleration that counts, in sleep speeds per second

typedef struct advance {
    world_t *world;
    float time_step;
} advance_t;

static void integrate_kinematic(world_t *world, uint32_t body, float time_step) {
    const twist_t velocity = world->bodies.dynamics.data[body].velocity;
    const rot_t rotation = world->bodies.transforms.data[body].rotation;
    const twist_t displacement = {vec_scale(velocity.linear, time_step),
                                  angular_scale(velocity.angular, time_step)};
    world->scratch.deltas.data[body] = (body_delta_t){
        displacement,
        angular_length(displacement.angular) > 0 ? rot_integrate(rotation, displacement.angular) : rotation,
        velocity, 0, 0};
}

// Returns whether a body's new state is finite and in range. A NaN anywhere fails one of the comparisons.
FORCE_INLINE bool is_in_range(const world_t *world, uint32_t body, point_t center,
                              const body_delta_t *delta) {
    const twist_t *velocity = &world->bodies.dynamics.data[body].velocity;
    const float motion = vec_length_sq(velocity->linear) + angular_dot(velocity->angular, velocity->angular) +
                         vec_length_sq(delta->displacement.linear) +
                         angular_dot(delta->displacement.angular, delta->displacement.angular);
    return motion < 1e30F && rot_length_sq(delta->rotation) > 0.5F && center_is_in_range(center);
}

FORCE_INLINE void move_body(world_t *world, uint32_t body) {
    body_transform_t *transform = &world->bodies.transforms.data[body];
    body_delta_t *delta = &world->scratch.deltas.data[body];
    const point_t center = point_add(transform->center, delta->displacement.linear);
    world->bodies.previous.data[body] = (pose_t){transform->center, transform->rotation};
    if (is_in_range(world, body, center, delta)) {
        transform->center = center;
        transform->rotation = delta->rotation;
    } else {
        delta->displacement = world->bodies.dynamics.data[body].velocity = (twist_t){0};
        flags_raise(&world->scratch.diverged_bodies, body);
    }
}

// Returns roughly the speed of a body's fastest point. A body with no shape is taken to have a radius of 1 m.
static float point_speed(const body_status_t *status, twist_t velocity) {
    return vec_length(velocity.linear) +
           angular_length(velocity.angular) * (status->extent > 0 ? status->extent : 1);
}

// Returns whether a slow body is accelerating steadily, as at the top of a gentle slope or just past its
// balance, and so must not sleep. The speed of such a body falls, or rises, or falls and then rises. In
// jitter and swinging it soon reaches a peak instead.
static bool is_accelerating(const world_t *world, uint32_t body, float time_step) {
    body_status_t *status = &world->bodies.statuses.data[body];
    const body_mass_t *mass = &world->bodies.masses.data[body];
    const twist_t before = world->scratch.deltas.data[body].first_velocity;
    const twist_t now = world->bodies.dynamics.data[body].velocity;
    const twist_t undragged = {vec_scale(now.linear, 1 + mass->drag * time_step),
                               angular_scale(now.angular, 1 + mass->angular_drag * time_step)};
    const float change = point_speed(status, twist_add_scaled(undragged, before, -1));
    if (change < MIN_TREND * world->settings.sleep_speed * time_step) {
        status->trend = 0;
    } else if (point_speed(status, now) > point_speed(status, before)) {
        status->trend = fabsf(status->trend) + time_step;
    } else {
        status->trend = min_float(status->trend, 0) - time_step;
    }
    return fabsf(status->trend) > TIME_TO_SLEEP / 2;
}

// Updates a body's sleep timer, and returns whether the body has been still for long enough to sleep. A
// kinematic body must be exactly still, and need not wait.
FORCE_INLINE bool update_sleep_timer(const world_t *world, uint32_t body, float distance, float time_step) {
    body_status_t *status = &world->bodies.statuses.data[body];
    if (!world->settings.allow_sleep || !status->allow_sleep) return false;
    if (status->type == ED_KINEMATIC) {
        status->sleep_time = distance > 0 ? 0 : TIME_TO_SLEEP;
    } else if (distance < world->settings.sleep_speed * time_step) {
        status->sleep_time += time_step;
        if (is_accelerating(world, body, time_step))
            status->sleep_time = min_float(status->sleep_time, 0.999F * TIME_TO_SLEEP);
    } else {
        status->sleep_time = status->trend = 0;
    }
    return status->sleep_time >= TIME_TO_SLEEP;
}

// How far a body has gone in the step.
typedef struct travel {
    float distance, angle;
} travel_t;

FORCE_INLINE travel_t move_and_measure(world_t *world, uint32_t body, float time_step) {
    PREFETCH(&world->bodies.infos.data[body].center); // for the move event
    if (world->bodies.statuses.data[body].type == ED_KINEMATIC) integrate_kinematic(world, body, time_step);
    move_body(world, body);
    const twist_t *displacement = &world->scratch.deltas.data[body].displacement;
    return (travel_t){vec_length(displacement->linear),
                      swept_angle(displacement->angular, world->bodies.previous.data[body].rotation,
                                  world->bodies.transforms.data[body].rotation)};
}

// Returns whether the body has been still for long enough to sleep.
FORCE_INLINE bool note_travel(world_t *world, uint32_t body, travel_t travel, float time_step) {
    body_status_t *status = &world->bodies.statuses.data[body];
    const float swept = travel.distance + travel.angle * world->bodies.transforms.data[body].reach;
    // Below this distance, discrete contacts catch the body before its centre can pass a surface.
    if (swept > status->inner_radius / 2) flags_raise(&world->scratch.fast_bodies, body);
    if (travel.distance > MOTION_FACTOR_MIN_SPEED * time_step ||
        travel.angle > MOTION_FACTOR_MIN_SPIN * time_step || status->stress.motion_factor)
        stress_update_motion_factor(world, body, time_step);
    status->aabb_margin_left -= swept;
    return update_sleep_timer(
        world, body, travel.distance + travel.angle * (status->extent > 0 ? status->extent : 1), time_step);
}

static void enlarge_proxies(world_t *world, const uint32_t *bodies, uint32_t count) {
    uint64_t chosen = 0;
    for (uint32_t i = 0; i < count; ++i)
        chosen |= (uint64_t)(world->bodies.statuses.data[bodies[i]].aabb_margin_left < 0) << i;
    for (uint64_t left = chosen; left; left &= left - 1) {
        const uint32_t shape = list_first(&world->bodies.infos.data[bodies[lowest_bit(left)]].shapes);
        if (shape == NO_INDEX) continue;
        prefetch_item(world->shapes.proxies.data, shape, sizeof(shape_proxy_t));
        prefetch_item(world->shapes.collision.data, shape, sizeof(shape_collision_t));
    }
    for (; chosen; chosen &= chosen - 1) {
        const uint32_t body = bodies[lowest_bit(chosen)];
        proxies_enlarge(world, body, world->scratch.deltas.data[body].displacement.linear);
    }
}

// Advances up to BODIES_PER_BATCH of the awake bodies, and returns whether any may sleep. The stages have
// loops of their own, so that a mispredicted branch does not hold up the next body's arithmetic.
static bool advance_batch(world_t *world, uint32_t first, uint32_t count, float time_step) {
    const uint32_t *bodies = &world->scratch.awake_bodies.data[first];
    travel_t travels[BODIES_PER_BATCH];
    for (uint32_t i = 0; i < count; ++i)
        travels[i] = move_and_measure(world, bodies[i], time_step);
    for (uint32_t i = 0; i < count; ++i)
        events_write_move(world, first + i);
    bool has_sleep_candidate = false;
    for (uint32_t i = 0; i < count; ++i)
        has_sleep_candidate |= note_travel(world, bodies[i], travels[i], time_step);
    enlarge_proxies(world, bodies, count);
    return has_sleep_candidate;
}

static void advance_task(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const advance_t *advance = context;
    world_t *world = advance->world;
    bool has_sleep_candidate = false;
    for (; begin < end; begin += BODIES_PER_BATCH)
        has_sleep_candidate |=
            advance_batch(world, begin, min_u32(end - begin, BODIES_PER_BATCH), advance->time_step);
    if (has_sleep_candidate)
        atomic_store_explicit(&world->scratch.has_sleep_candidate, true, memory_order_relaxed);
}

void body_advance_again(world_t *world, uint32_t body, float time_step) {
    ASSERT(body_type(world, body) == ED_KINEMATIC && world->scratch.awake_of_body.data[body] != NO_INDEX);
    advance_batch(world, world->scratch.awake_of_body.data[body], 1, time_step);
}

void bodies_advance(world_t *world, float time_step) {
    step_scratch_t *scratch = &world->scratch;
    advance_t advance = {world, time_step};
    world->move_events.count = scratch->awake_bodies.count;
    world_for(world, scratch->awake_bodies.count, BODIES_PER_BLOCK, advance_task, &advance);
    proxies_commit(world);
    FOR_EACH_FEATURE(item, world) {
        if (item->feature->after_advance) item->feature->after_advance(item->context, world, time_step);
    }
    ccd_update(world);
}
