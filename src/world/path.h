// The way that a body has gone in this step, and what lies along it.
#pragma once

#include "world/world.h"

enum {
    SCENERY_TREES = 1 << TREE_KINEMATIC | 1 << TREE_STATIC | 1 << TREE_UNBOUNDED,
    ALL_TREES = SCENERY_TREES | 1 << TREE_DYNAMIC
};

// Two legs from the solver, and one after each impact that a sweep resolves.
enum { MOST_IMPACTS = 12, MAX_LEGS = 2 + MOST_IMPACTS };

typedef struct path {
    uint32_t count;
    leg_t legs[MAX_LEGS];
} path_t;

// Zero for a body that the step has not moved.
static inline twist_t body_travel(const world_t *world, uint32_t body) {
    const indices_t *places = &world->scratch.awake_of_body;
    return places->data[body] == NO_INDEX ? (twist_t){0} : world->scratch.travels.data[body].shift;
}

// The most that a shift moves any point of a body's cores.
static inline float body_swept_distance(const world_t *world, uint32_t body, twist_t shift) {
    return vec_length(shift.linear) + min_float(angular_length(shift.angular), 2) * world->bodies.places.data[body].reach;
}

// `share` is a part of the leg.
pose_t leg_pose(const leg_t *leg, float share);

// The part of a body's straight way from its last pose to its present one that is between two times.
leg_t body_straight_leg(const world_t *world, uint32_t body, float from, float to);

void body_path(const world_t *world, uint32_t body, path_t *path);

// A shape on a leg, seen from `origin`.
sweep_t leg_sweep(const world_t *world, const leg_t *leg, uint32_t shape, point_t origin);

// Finds the shapes in some trees whose boxes lie in a shape's way. Kinematic ones count as `leeway` larger.
void leg_search(const world_t *world, const leg_t *leg, uint32_t shape, uint32_t trees, float leeway,
                tree_found_fn *found, void *context);
