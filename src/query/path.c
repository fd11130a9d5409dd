#include "query/path.h"

#include "geometry/primitives/support.h"

#include <string.h>

pose_t path_segment_pose(const path_segment_t *segment, float fraction) {
    const angular_t rotation = angular_scale(segment->displacement.angular, fraction);
    return (pose_t){point_add(segment->start.position, vec_scale(segment->displacement.linear, fraction)),
                    angular_dot(rotation, rotation) > 0 ? rot_integrate(segment->start.rotation, rotation)
                                                        : segment->start.rotation};
}

FORCE_INLINE path_segment_t whole_step(const world_t *world, uint32_t body) {
    return (path_segment_t){world->bodies.previous.data[body], body_displacement(world, body), 0, 1, body};
}

path_segment_t body_linear_segment(const world_t *world, uint32_t body, float from, float to) {
    const path_segment_t whole = whole_step(world, body);
    return (path_segment_t){from > 0 ? path_segment_pose(&whole, from) : whole.start,
                            twist_scale(whole.displacement, to - from), from, to, body};
}

// Reconstructs the path that the solver gave a body. An impact in the sub-steps bends the path. With the
// velocities u before it and v after, the translation is (u t + v (1 - t)) dt, which gives the impact's time
// t. A bend of less than an eighth of the inner radius is ignored.
static void solved_path(const world_t *world, uint32_t body, path_t *path) {
    const path_segment_t whole = whole_step(world, body);
    path->segments[0] = whole;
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
    const angular_t rotation = angular_length(first.angular) < 1 ? first.angular : whole.displacement.angular;
    path->segments[0] = (path_segment_t){
        whole.start, {vec_scale(first.linear, time), angular_scale(rotation, time)}, 0, time, body};
    path->segments[1] = (path_segment_t){
        path_segment_pose(&path->segments[0], 1),
        twist_add_scaled(whole.displacement, path->segments[0].displacement, -1), time, 1, body};
    path->count = 2;
}

// Returns the index of a body's first stored segment, by binary search. The segments are sorted by body.
static uint32_t first_segment(const world_t *world, uint32_t body) {
    uint32_t low = 0;
    for (uint32_t high = world->scratch.path_segments.count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (world->scratch.path_segments.data[middle].body < body) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool is_segment_of(const world_t *world, uint32_t segment, uint32_t body) {
    return segment < world->scratch.path_segments.count &&
           world->scratch.path_segments.data[segment].body == body;
}

bool body_is_deflected(const world_t *world, uint32_t body) {
    return is_segment_of(world, first_segment(world, body), body);
}

void body_path(const world_t *world, uint32_t body, path_t *path) {
    path->count = 0;
    for (uint32_t segment = first_segment(world, body); is_segment_of(world, segment, body); ++segment)
        path->segments[path->count++] = world->scratch.path_segments.data[segment];
    if (!path->count) solved_path(world, body, path);
}

bool body_store_path(world_t *world, const path_t *path) {
    ASSERT(path->count >= 1 && path->count <= MAX_PATH_SEGMENTS);
    step_scratch_t *scratch = &world->scratch;
    if (!RESERVE_MORE(&world->heap, scratch->path_segments, path->count)) return false;
    const uint32_t first = first_segment(world, path->segments[0].body);
    const uint32_t end = first_segment(world, path->segments[0].body + 1);
    path_segment_t *path_segments = scratch->path_segments.data;
    memmove(path_segments + first + path->count, path_segments + end,
            (scratch->path_segments.count - end) * sizeof *path_segments);
    memcpy(path_segments + first, path->segments, path->count * sizeof *path_segments);
    scratch->path_segments.count += path->count - (end - first);
    return true;
}
