// The drives of a ragdoll's joints: their sizes, from the skeleton, and their targets.
#pragma once

#include "features/ragdoll/state.h"

// Reserves all that drives_hold_root and drives_relax need, for a ragdoll of this many bones.
bool drives_reserve(world_t *world, uint32_t bone_count);

// Makes or destroys the joint by which the root bone is driven in the world.
void drives_hold_root(world_t *world, const ragdoll_t *ragdoll, bool holds);

// Drives the powered bones with the target, through a step.
void drives_update(world_t *world, const ragdoll_t *ragdoll, float time_step);

// Leaves only friction in the joints of some bones.
void drives_relax(world_t *world, const ragdoll_t *ragdoll, bone_set_t relaxed);
