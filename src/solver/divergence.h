// Keeping a body that blows up from taking its island with it.
//
// Constraints pass a wild velocity, or a NaN, through a whole island within one step. So the results of such
// an island are never stored: its bodies and constraints stay as they were before the step, and only the body
// that is to blame is marked as diverged.
#pragma once

#include "solver/context.h"

// A group whose sub-steps are over, and of which nothing has been stored.
typedef struct divergence {
    const solver_t *solver;
    const plan_group_t *group;
    const group_view_t *view;
    slot_mass_t *own_masses; // for the force stage
    uint8_t *outcomes;       // room for a byte for each slot
} divergence_t;

// Of the group's bodies from `begin` up to `end`, which count from 0.
bool divergence_is_found(const group_view_t *view, uint32_t begin, uint32_t end);

// These two go before and after the passes that store. The first spoils the plan if it finds a body to blame.
void divergence_isolate(const divergence_t *divergence);
void divergence_report(const divergence_t *divergence);
