#include "features/boomerang/steering.h"

#include "world/mass.h"
#include "world/pairs.h"
#include "world/proxies.h"
#include "world/shapes.h"

// A surface is an obstacle only if it faces the motion by more than this cosine, so a floor is not one.
#define MIN_FACING_COSINE 0.05F

// A thrower with no shapes, or with a hole in the middle, catches within this distance of its centre.
#define CATCH_DISTANCE 0.02F

// The number of pulses is computed here, so a speed that jumps past the threshold still turns the boomerang
// back.
outbound_path_t outbound_path_make(const edn_boomerang_def *def) {
    outbound_path_t out = {
        .direction = def->direction, .speed = def->speed, .range = def->range, .turn_speed = def->turn_speed};
    out.curve = vec_add_scaled(def->curve, def->direction, -vec_dot(def->curve, def->direction));
    if (def->slowing == ED_SLOW_EVENLY) {
        out.duration = 2 * (double)def->range / (double)def->speed;
        out.deceleration = (float)((double)def->speed / out.duration);
        return out;
    }
    // A speed that lands on the threshold but for rounding has reached it.
    const double pulses = ceil((double)(def->speed - def->turn_speed) / (double)def->pulse - 1e-5);
    out.pulse = def->pulse;
    out.pulse_interval = def->pulse_interval;
    out.duration = pulses > 0 ? pulses * (double)def->pulse_interval : 0;
    return out;
}

// Returns the distance along the throw at time t. It is exact at any time, so the range does not depend on
// the step. After n pulses, pulse k has taken away pulse * (t - k interval).
static double outbound_distance(const outbound_path_t *out, double t) {
    if (out->pulse == 0) return t * ((double)out->speed - (double)out->deceleration * t / 2);
    const double n = floor(t / (double)out->pulse_interval);
    return (double)out->speed * t - (double)out->pulse * n * (t - (double)out->pulse_interval * (n + 1) / 2);
}

// Returns whether a hit is a ghost collision. The next tile of a floor shows its edge to a shape that lies a
// little deep. A little further on, though, the overlap is still shallow and no longer faces the motion.
static bool is_ghost_hit(const world_t *world, uint32_t shape, uint32_t other, vec_t translation,
                         float fraction) {
    const shape_collision_t *own = &world->shapes.collision.data[shape];
    const pose_t pose = shape_pose(world, other);
    const vec_t motion = rot_unapply(pose.rotation, translation);
    const vec_t forward = vec_normalize_or(motion, vec_splat(0));
    transform_t relative = pose_relative(pose, shape_pose(world, shape));
    relative.position = vec_add_scaled(vec_add_scaled(relative.position, motion, fraction), forward,
                                       world->bodies.statuses.data[own->body].inner_radius / 2);
    const closest_t closest =
        geometry_distance(&world->shapes.collision.data[other].geometry, &own->geometry, relative);
    return fabsf(closest.distance) < own->margin / 4 &&
           fabsf(vec_dot(closest.normal, forward)) <= MIN_FACING_COSINE;
}

// Returns the fraction of `translation` at which a shape hits another that is moving too, or more than 1 if
// it does not.
static float cast_fraction(const world_t *world, uint32_t shape, uint32_t other, vec_t translation,
                           float time_step) {
    const shape_collision_t *own = &world->shapes.collision.data[shape];
    const shape_collision_t *target = &world->shapes.collision.data[other];
    const pose_t pose = shape_pose(world, other);
    const transform_t relative = pose_relative(pose, shape_pose(world, shape));
    const vec_t motion = rot_unapply(
        pose.rotation,
        vec_add_scaled(translation, world->bodies.dynamics.data[target->body].velocity.linear, -time_step));
    if (!shape_is_bounded_and_convex(world, shape) || vec_length_sq(motion) < 1e-20F) return 2;
    cast_hit_t hit = {.fraction = 0};
    const cast_result_t result = geometry_cast(&target->geometry, &own->geometry, relative, motion, 1, &hit);
    if (result == CAST_STARTED_INSIDE)
        hit.normal = geometry_distance(&target->geometry, &own->geometry, relative).normal;
    return result != CAST_MISS && vec_dot(hit.normal, motion) < -MIN_FACING_COSINE * vec_length(motion)
               ? hit.fraction
               : 2;
}

// ---- Outbound

typedef struct obstacle_search {
    const world_t *world;
    flight_t *flight;
    vec_t translation;
    float time_step;
    uint32_t shape;
    float fraction;
    bool is_solid; // the boomerang's shape that hits the obstacle is solid
} obstacle_search_t;

static void test_obstacles(void *context, const uint32_t *others, uint32_t count) {
    obstacle_search_t *search = context;
    const world_t *world = search->world;
    flight_t *flight = search->flight;
    const shape_proxy_t *proxies = world->shapes.proxies.data;
    for (const uint32_t *other = others; other < others + count; ++other) {
        if (proxies[*other].body == flight->body || proxies[*other].body == flight->thrower ||
            !shape_is_solid(world, *other) || !shape_is_on_layers(world, *other, flight->def.solid_layers) ||
            !filters_collide(&proxies[search->shape].filter, &proxies[*other].filter)) {
            continue;
        }
        const float fraction =
            cast_fraction(world, search->shape, *other, search->translation, search->time_step);
        if (fraction > search->fraction || (fraction == search->fraction && *other >= flight->obstacle))
            continue;
        if (is_ghost_hit(world, search->shape, *other, search->translation, fraction)) continue;
        search->fraction = fraction;
        search->is_solid = shape_is_solid(world, search->shape);
        flight->obstacle = *other;
    }
}

// Shortens a translation to the first obstacle, at which the boomerang turns back. One that can collide first
// spends a step against the obstacle at full speed, so that it delivers its impact.
static vec_t clip_to_obstacle(const world_t *world, flight_t *flight, vec_t translation, float time_step) {
    obstacle_search_t search = {world, flight, translation, time_step, NO_INDEX, 1, false};
    FOR_EACH_SHAPE(shape, world, flight->body) {
        if (world->shapes.proxies.data[shape].response == ED_RESPONSE_NONE) continue;
        search.shape = shape;
        const aabb_t path = aabb_sweep(shape_bounds(world, shape), translation);
        for (int tree = 0; tree < TREE_COUNT; ++tree)
            tree_overlap(world->tree_kernels, &world->shapes.trees[tree], path, test_obstacles, &search);
    }
    if (flight->obstacle != NO_INDEX && search.is_solid && body_is_dynamic(world, flight->body)) {
        const float margin = min_float(world->shapes.collision.data[flight->obstacle].margin,
                                       world->bodies.statuses.data[flight->body].inner_radius / 2);
        if (search.fraction * vec_length(translation) <= margin / 2) return translation;
        flight->obstacle = NO_INDEX;
    }
    return vec_scale(translation, search.fraction);
}

static vec_t outbound_translation(const world_t *world, flight_t *flight, float time_step) {
    const outbound_path_t *out = &flight->out;
    const double from = flight->time;
    const double to = from + (double)time_step < out->duration ? from + (double)time_step : out->duration;
    const vec_t along =
        vec_scale(out->direction, (float)(outbound_distance(out, to) - outbound_distance(out, from)));
    return clip_to_obstacle(
        world, flight, vec_add_scaled(along, out->curve, (float)((to - from) * (to + from) / 2)), time_step);
}

// ---- Returning

typedef float shapes_fn(const world_t *world, uint32_t shape, uint32_t other, vec_t translation,
                        float time_step);

// Returns the least of `measure` between the shapes that catch: each body's solid ones, or all if it has
// none.
static float min_to_thrower(const world_t *world, const flight_t *flight, shapes_fn *measure,
                            vec_t translation, float time_step) {
    const bool is_solid = body_has_solid_shape(world, flight->body);
    const bool thrower_is_solid = body_has_solid_shape(world, flight->thrower);
    float least = INFINITY;
    FOR_EACH_SHAPE(shape, world, flight->body) {
        if (shape_is_solid(world, shape) != is_solid || !shape_is_bounded_and_convex(world, shape)) continue;
        FOR_EACH_SHAPE(other, world, flight->thrower) {
            if (shape_is_solid(world, other) == thrower_is_solid)
                least = min_float(least, measure(world, shape, other, translation, time_step));
        }
    }
    return least;
}

static float gap_past_margin(const world_t *world, uint32_t shape, uint32_t other, vec_t translation,
                             float time_step) {
    (void)translation;
    (void)time_step;
    return shapes_distance(world, other, shape) - world->shapes.collision.data[shape].margin / 2;
}

vec_t flight_to_thrower(const world_t *world, const flight_t *flight) {
    return point_sub(world->bodies.transforms.data[flight->thrower].center,
                     world->bodies.transforms.data[flight->body].center);
}

// Returns the error in the thrower's predicted position. A thrower that accelerates is never quite where it
// was expected, and would otherwise slip away in every step.
static float catch_tolerance(const world_t *world, const flight_t *flight) {
    const vec_t translation = point_sub(world->bodies.transforms.data[flight->thrower].center,
                                        world->bodies.previous.data[flight->thrower].position);
    return flight->is_arriving ? vec_length(vec_sub(translation, flight->thrower_translation)) : 0;
}

bool flight_touches_thrower(const world_t *world, const flight_t *flight) {
    const float tolerance = catch_tolerance(world, flight);
    return vec_length(flight_to_thrower(world, flight)) <= CATCH_DISTANCE + tolerance ||
           min_to_thrower(world, flight, gap_past_margin, vec_splat(0), 0) <= tolerance;
}

// The boomerang heads for where the thrower will be. Once they meet it moves with the thrower, and so ends
// the step touching it and not deep inside.
static vec_t return_translation(const world_t *world, flight_t *flight, float time_step) {
    const vec_t thrower_translation =
        vec_scale(world->bodies.dynamics.data[flight->thrower].velocity.linear, time_step);
    const vec_t to_target = vec_add(flight_to_thrower(world, flight), thrower_translation);
    const vec_t translation =
        vec_scale(vec_normalize_or(to_target, vec_splat(0)),
                  min_float(vec_length(to_target), flight->def.return_speed * time_step));
    const float fraction = min_to_thrower(world, flight, cast_fraction, translation, time_step);
    flight->is_arriving = fraction <= 1 || vec_length(to_target) <= flight->def.return_speed * time_step;
    flight->thrower_translation = thrower_translation;
    return vec_lerp(thrower_translation, translation, min_float(fraction, 1));
}

vec_t flight_steer(const world_t *world, flight_t *flight, float time_step) {
    ASSERT(flight->phase != ED_BOOMERANG_READY);
    flight->obstacle = NO_INDEX;
    const vec_t translation = flight->phase == ED_BOOMERANG_OUTBOUND
                                  ? outbound_translation(world, flight, time_step)
                                  : return_translation(world, flight, time_step);
    return vec_scale(translation, 1 / time_step);
}
