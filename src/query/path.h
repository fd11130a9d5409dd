// The way that a body has gone in this step, and what lies along it.
#pragma once

#include "query/names.h"
#include "world/world.h"

enum {
    NON_DYNAMIC_TREES = 1 << TREE_KINEMATIC | 1 << TREE_STATIC | 1 << TREE_UNBOUNDED,
    ALL_TREES = NON_DYNAMIC_TREES | 1 << TREE_DYNAMIC
};

// In metres. What is farther along a dynamic body's step is left to the sweep, and a kinematic body that goes
// farther has jumped, and rams nothing on the way.
#define FARTHEST_LOOK 20.0F

// Two legs from the solver, one after each impact that a sweep resolves, and one after it has stopped the
// body.
enum { MOST_IMPACTS = 12, MAX_LEGS = 3 + MOST_IMPACTS };

typedef struct path {
    uint32_t count;
    leg_t legs[MAX_LEGS];
} path_t;

static inline twist_t translation_between(pose_t from, pose_t to) {
    return (twist_t){point_sub(to.position, from.position), rot_difference(from.rotation, to.rotation)};
}

// Zero for a body that the step has not moved.
static inline twist_t body_travel(const world_t *world, uint32_t body) {
    const indices_t *places = &world->scratch.awake_of_body;
    return places->data[body] == NO_INDEX ? (twist_t){0} : world->scratch.deltas.data[body].displacement;
}

static inline bool body_is_fast(const world_t *world, uint32_t body) {
    return vec_length(body_travel(world, body).linear) > world->bodies.statuses.data[body].inner_radius / 2;
}

// The most that a shift moves any point of a body's cores.
static inline float body_swept_distance(const world_t *world, uint32_t body, twist_t translation) {
    return vec_length(translation.linear) +
           min_float(angular_length(translation.angular), 2) * world->bodies.transforms.data[body].reach;
}

// The same as another body sees it, which has a shift of its own. Seen from a frame that turns by a, a point
// strays from its first velocity by less than a times the way that it goes.
static inline float body_relative_distance(const world_t *world, uint32_t body, twist_t translation,
                                           uint32_t other, twist_t other_shift) {
    const body_transform_t *places = world->bodies.transforms.data;
    const vec_t apart = vec_sub(translation.linear, other_shift.linear);
    const vec_t round =
        angular_cross(other_shift.angular, point_sub(places[body].center, places[other].center));
    const twist_t relative = {vec_sub(apart, round), angular_sub(translation.angular, other_shift.angular)};
    return body_swept_distance(world, body, relative) +
           angular_length(other_shift.angular) * (2 * vec_length(apart) + vec_length(round));
}

// Whether a kinematic body comes at a dynamic one too fast for contacts alone.
static inline bool body_is_rammed(const world_t *world, uint32_t body, twist_t translation, uint32_t ram,
                                  twist_t ram_shift) {
    const float least = world->bodies.statuses.data[body].inner_radius / 2;
    return body_swept_distance(world, ram, ram_shift) > least &&
           body_relative_distance(world, body, translation, ram, ram_shift) > least;
}

// Holds a shape on all of a shift of its body from where it is.
static inline aabb_t shape_swept_box(const world_t *world, uint32_t shape, twist_t translation) {
    const shape_proxy_t *proxy = &world->shapes.proxies.data[shape];
    return aabb_inflate(aabb_sweep(proxy->box, translation.linear),
                        body_swept_distance(world, proxy->body, (twist_t){.angular = translation.angular}));
}

// `share` is a part of the leg.
pose_t leg_pose(const leg_t *leg, float share);

// The part of a body's straight way from its last pose to its present one that is between two times.
leg_t body_straight_leg(const world_t *world, uint32_t body, float from, float to);

// Whether a sweep has changed its way.
bool body_has_legs(const world_t *world, uint32_t body);

void body_path(const world_t *world, uint32_t body, path_t *path);

// Makes it what body_path gives for the rest of the step. False when out of memory.
bool body_keep_path(world_t *world, const path_t *path);

// A shape on a leg, seen from `origin`.
sweep_t leg_sweep(const world_t *world, const leg_t *leg, uint32_t shape, point_t origin);
