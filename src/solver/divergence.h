// Divergence isolation: it keeps a body that blows up from taking its island with it.
//
// Constraints spread a huge velocity, or a NaN, through a whole island within one step. So such an island's
// results are never stored. Its bodies and constraints stay as they were before the step, and only the body
// that is to blame is marked as diverged.
#pragma once

#include "solver/context.h"

// A group whose sub-steps are over, and of which nothing has been stored.
typedef struct divergence {
    const solver_t *solver;
    const plan_group_t *group;
    const group_view_t *view;
    slot_mass_t *own_masses; // for force generators
    uint8_t *outcomes;       // room for a byte for each slot
} divergence_t;

// Returns whether any of the group's bodies from `begin` up to `end`, which count from 0, has diverged.
bool divergence_is_found(const group_view_t *view, uint32_t begin, uint32_t end);

// Restores the islands that have diverged, before the store passes. It edits the plan, which must then be
// rebuilt.
void divergence_isolate(const divergence_t *divergence);

// Marks the bodies that are to blame, after the store passes.
void divergence_report(const divergence_t *divergence);
