// Handing the awake bodies and their constraints to the solver, and the ways in which gameplay joins in.
//
// A plugin's `before_solve` runs once contacts are up to date. It may wake bodies, and ask for the force
// stage and for rows, for this step only. It returns false when out of memory. Its `evaluate_forces` then
// runs in every sub-step, and its `after_solve` reads the rows' forces before the bodies move. Each of the
// three may be null. A plugin's own state belongs in the world's `state` registry.
#pragma once

#include "step/names.h"
#include "world/world.h"

// Whether it is awake, takes pushes, and is not being moved to a position.
bool body_takes_forces(const world_t *world, uint32_t body);

// It holds until it is set again.
void solve_set_medium(world_t *world, medium_t medium);

// Has the plugin that was given `source` act on a body, if that takes loads.
bool solve_request_force(world_t *world, uint32_t source, uint32_t body, uint32_t item);

// Adds a row between two enabled bodies, of which at least one is dynamic and one may be WORLD_BODY. It wakes
// them, and restarts their time to sleep. Returns its index in `scratch.rows`, or NO_INDEX.
uint32_t solve_add_row(world_t *world, uint32_t body_a, uint32_t body_b, const row_t *row);

// False when out of memory, with no body changed.
bool world_solve(world_t *world, float time_step);
