// Making and destroying joints.
#pragma once

#include "world/world.h"

// `frame` is the joint's, in the world: the anchor, and a rotation whose z is a hinge's axis. NO_INDEX when
// out of memory.
uint32_t joint_create(world_t *world, const edn_joint_def *def, const uint32_t bodies[2], pose_t frame);
void joint_destroy(world_t *world, uint32_t joint);

// Where one of the bodies now has the anchor.
point_t joint_anchor(const world_t *world, uint32_t joint, int side);

// After a change to a body's type, or to whether it is enabled.
void joints_engage(world_t *world, uint32_t body);

// After its centre of mass has moved within it.
void joints_update_arms(world_t *world, uint32_t body);

// Whether a joint between two bodies stops them colliding.
bool joints_keep_apart(const world_t *world, uint32_t body_a, uint32_t body_b);
