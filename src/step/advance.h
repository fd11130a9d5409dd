// Finalising the bodies: applies the displacements that the solver has found.
#pragma once

#include "step/names.h"
#include "world/world.h"

// Moves the awake bodies, runs CCD, updates AABBs, BVHs and sleep timers, and writes the move events. It
// lists the fast bodies in `scratch.second_list`, and flags the diverged ones in `scratch.diverged_bodies`.
void bodies_advance(world_t *world, float time_step);

// Moves an awake kinematic body, which has not yet moved in this step, by its velocity. This is for a
// feature's `after_advance`, which sees where the other bodies have gone. It may run on many threads, for
// different bodies, and proxies_commit must follow.
void body_advance_again(world_t *world, uint32_t body, float time_step);
