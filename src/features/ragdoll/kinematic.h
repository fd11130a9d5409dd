// Moving a ragdoll's bodies exactly with its target.
#pragma once

#include "features/ragdoll/state.h"

// Gives the powered bones that are kinematic the velocities that reach the target at the end of a step.
void kinematic_move(world_t *world, const ragdoll_t *ragdoll, float time_step);

// Gives those bones the velocities that the target has now, if it is on its way.
void kinematic_take_velocities(world_t *world, const ragdoll_t *ragdoll);

// Teleports the attached bones to the target, and stops them.
void kinematic_teleport(world_t *world, const ragdoll_t *ragdoll);
