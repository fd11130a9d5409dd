// Divergence isolation: it keeps a body that blows up from taking its island with it.
//
// Constraints spread a huge velocity, or a NaN, through a whole island within one step. So such an island's
// results are never stored. Its bodies and constraints stay as they were before the step, and only the body
// that is to blame is marked as diverged.
#pragma once

#include "solver/solved_group.h"

// Returns whether any of the group's bodies from `begin` up to `end`, which count from 0, has diverged.
bool divergence_is_found(const group_view_t *view, uint32_t begin, uint32_t end);

// Restores the islands that have diverged, before the store passes.
void divergence_isolate(const solved_group_t *solved);

// Marks the bodies that are to blame, after the store passes.
void divergence_report(const solved_group_t *solved);
