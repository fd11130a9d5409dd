// Moving the bodies to where the solver has sent them.
#pragma once

#include "step/names.h"
#include "world/world.h"

// Also sweeps fast bodies, updates boxes, trees and sleep timers, and writes the move events.
// It lists the fast bodies in `scratch.second_list`, and flags those that have diverged.
void bodies_advance(world_t *world, float time_step);

// For a plugin's `after_advance`, which sees where the bodies have gone: moves an awake kinematic body that
// has stood still in this step by its velocity. It may run on many threads, and proxies_commit must follow.
void body_advance_again(world_t *world, uint32_t body, float time_step);
