// The part that gears and pulleys take in the solver stage.
#pragma once

#include "step/names.h"
#include "world/world.h"

// Adds constraints that join the awake bodies of each coupling into one island. Returns false when out of
// memory.
bool couplings_add_constraints(world_t *world);

// Finds the mechanisms of the solver's plan. Returns false when out of memory.
bool couplings_plan(world_t *world, const workload_t *work);

// Has the solved couplings tested for breaking, and keeps those with a running winch awake.
void couplings_after_solve(world_t *world);
