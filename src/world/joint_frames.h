// Joint frames: a joint's anchor and axes on each of its two bodies.
#pragma once

#include "world/names.h"
#include "world/world.h"

// Updates the lever arms of a body's joints, after its centre of mass has moved within it.
void joints_update_arms(world_t *world, uint32_t body);

// These functions return the anchor, and the whole frame, on one of a joint's bodies, in world space.
point_t joint_anchor(const world_t *world, uint32_t joint, int side);

pose_t joint_frame(const world_t *world, uint32_t joint, int side);

// Measures the anchor at one end of a joint from its body's centre of mass.
void joint_update_arm(world_t *world, uint32_t end);
