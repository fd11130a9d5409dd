#include "query/path.h"

#include "geometry/primitives/support.h"

#include <string.h>

pose_t leg_pose(const leg_t *leg, float share) {
    const angular_t turn = angular_scale(leg->displacement.angular, share);
    return (pose_t){point_add(leg->start.position, vec_scale(leg->displacement.linear, share)),
                    angular_dot(turn, turn) > 0 ? rot_integrate(leg->start.rotation, turn)
                                                : leg->start.rotation};
}

leg_t body_straight_leg(const world_t *world, uint32_t body, float from, float to) {
    const leg_t whole = {world->bodies.previous.data[body], body_travel(world, body), 0, 1, body};
    return (leg_t){leg_pose(&whole, from), twist_scale(whole.displacement, to - from), from, to, body};
}

// A blow in the sub-steps bends the way. With the velocities u before and v after, a shift of
// (u t + v (1 - t)) dt tells when it came. A bend of less than an eighth of the inner radius is left out.
static void solved_path(const world_t *world, uint32_t body, path_t *path) {
    const leg_t whole = body_straight_leg(world, body, 0, 1);
    path->legs[0] = whole;
    path->count = 1;
    if (!body_is_dynamic(world, body) || world->scratch.awake_of_body.data[body] == NO_INDEX) return;
    const float time_step = world->scratch.time_step;
    const twist_t first = twist_scale(world->scratch.deltas.data[body].first_velocity, time_step);
    const vec_t last = vec_scale(world->bodies.dynamics.data[body].velocity.linear, time_step);
    const vec_t change = vec_sub(first.linear, last);
    const float size = vec_length(change);
    const float least = world->bodies.statuses.data[body].inner_radius / 8;
    if (size < 4 * least) return;
    const float time = vec_dot(vec_sub(whole.displacement.linear, last), change) / (size * size);
    if (time * (1 - time) * size < least) return;
    const angular_t turn = angular_length(first.angular) < 1 ? first.angular : whole.displacement.angular;
    path->legs[0] =
        (leg_t){whole.start, {vec_scale(first.linear, time), angular_scale(turn, time)}, 0, time, body};
    path->legs[1] =
        (leg_t){leg_pose(&path->legs[0], 1),
                twist_add_scaled(whole.displacement, path->legs[0].displacement, -1), time, 1, body};
    path->count = 2;
}

// The legs are in the order of their bodies.
static uint32_t first_leg(const world_t *world, uint32_t body) {
    uint32_t low = 0;
    for (uint32_t high = world->scratch.legs.count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (world->scratch.legs.data[middle].body < body) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool is_leg_of(const world_t *world, uint32_t leg, uint32_t body) {
    return leg < world->scratch.legs.count && world->scratch.legs.data[leg].body == body;
}

bool body_has_legs(const world_t *world, uint32_t body) {
    return is_leg_of(world, first_leg(world, body), body);
}

void body_path(const world_t *world, uint32_t body, path_t *path) {
    path->count = 0;
    for (uint32_t leg = first_leg(world, body); is_leg_of(world, leg, body); ++leg)
        path->legs[path->count++] = world->scratch.legs.data[leg];
    if (!path->count) solved_path(world, body, path);
}

bool body_keep_path(world_t *world, const path_t *path) {
    step_scratch_t *scratch = &world->scratch;
    if (!RESERVE_MORE(&world->heap, scratch->legs, path->count)) return false;
    const uint32_t first = first_leg(world, path->legs[0].body);
    const uint32_t end = first_leg(world, path->legs[0].body + 1);
    leg_t *legs = scratch->legs.data;
    memmove(legs + first + path->count, legs + end, (scratch->legs.count - end) * sizeof *legs);
    memcpy(legs + first, path->legs, path->count * sizeof *legs);
    scratch->legs.count += path->count - (end - first);
    return true;
}

sweep_t leg_sweep(const world_t *world, const leg_t *leg, uint32_t shape, point_t origin) {
    return (sweep_t){{point_sub(leg->start.position, origin), leg->start.rotation},
                     leg->displacement.linear,
                     leg->displacement.angular,
                     world->shapes.collision.data[shape].local,
                     world->shapes.infos.data[shape].extent.core_reach};
}
