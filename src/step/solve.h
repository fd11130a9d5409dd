// The solver stage: hands the awake bodies and their constraints to the solver, and lets features join in.
//
// A feature's `before_solve` runs once contacts are up to date. It may wake bodies, and request external
// forces and constraint rows for this step only. It returns false when out of memory. The feature's
// `evaluate_forces` then runs in every sub-step, and its `after_solve` reads the rows' forces before the
// bodies move. Each of the three may be null. A feature's own state belongs in the world's `state` registry.
#pragma once

#include "step/names.h"
#include "world/world.h"

// Returns whether external forces act on a body: it is awake, takes pushes, and is not being moved to a
// position.
bool body_takes_forces(const world_t *world, uint32_t body);

// Sets the medium, such as water, that the solver applies. The medium stays until it is set again.
void solve_set_medium(world_t *world, medium_t medium);

// Requests that the feature that was given `source` applies an external force to a body in this step. The
// request is dropped unless body_takes_forces. Returns false when out of memory.
bool solve_request_force(world_t *world, uint32_t source, uint32_t body, uint32_t item);

// Adds a constraint row between two enabled bodies, of which at least one is dynamic and one may be
// WORLD_BODY. This wakes the bodies and resets their sleep timers. Returns the row's index in `scratch.rows`,
// or NO_INDEX when out of memory.
uint32_t solve_add_row(world_t *world, uint32_t body_a, uint32_t body_b, const row_t *row);

// Plans and runs the solver. Returns false when out of memory, with no body changed.
bool world_solve(world_t *world, float time_step);
