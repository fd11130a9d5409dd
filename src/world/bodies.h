// Creating, changing, teleporting and destroying a rigid body. Its body type (motion type) is static,
// kinematic or dynamic.
#pragma once

#include "world/names.h"
#include "world/world.h"

// Reserves enough that `count` bodies with no labels can then be created without fail.
bool bodies_reserve(world_t *world, uint32_t count);

// Reserves enough that each of these bodies can then be destroyed, made dynamic or kinematic, or have its
// pairs filtered again, without fail.
bool bodies_reserve_changes(world_t *world, const uint32_t *bodies, uint32_t count);

// Returns the new body, or NO_INDEX when out of memory.
uint32_t body_create(world_t *world, const edn_body_def *def);
bool body_destroy(world_t *world, uint32_t body);

bool body_set_enabled(world_t *world, uint32_t body, bool enabled);
bool body_set_type(world_t *world, uint32_t body, ed_body_type type);
void body_teleport(world_t *world, uint32_t body, pose_t origin);

// Returns the pose of a body's origin, interpolated to the fraction `blend` of the last step.
pose_t body_blended_pose(const world_t *world, uint32_t body, float blend);

void body_set_continuous(world_t *world, uint32_t body, bool continuous);
