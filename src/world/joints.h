// Making and destroying joints.
#pragma once

#include "world/names.h"
#include "world/world.h"

// A body, and the joint's frame in its space. For WORLD_BODY that is measured from `origin`.
typedef struct joint_end {
    uint32_t body;
    transform_t frame;
    point_t origin;
} joint_end_t;

// NO_INDEX when out of memory.
uint32_t joint_create(world_t *world, const edn_joint_def *def, const joint_end_t ends[2]);
void joint_destroy(world_t *world, uint32_t joint);

// The first half of making one: it has its bodies and nothing else, and does not hold.
uint32_t joint_add_blank(world_t *world, const uint32_t bodies[2]);

// Whether both its bodies are enabled and one of them is dynamic.
bool joint_can_hold(const world_t *world, uint32_t joint);

// Where one of the bodies now has the anchor.
point_t joint_anchor(const world_t *world, uint32_t joint, int side);
pose_t joint_frame(const world_t *world, uint32_t joint, int side);

// After a change to its axes or its strength. It wakes the bodies.
void joint_refresh(world_t *world, uint32_t joint);

// After a change to a body's type, or to whether it is enabled.
void joints_engage(world_t *world, uint32_t body);

// After its centre of mass has moved within it.
void joints_update_arms(world_t *world, uint32_t body);

// Whether a joint between two bodies stops them colliding.
bool joints_keep_apart(const world_t *world, uint32_t body_a, uint32_t body_b);
