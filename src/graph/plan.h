// The solver's plan: how a step's constraints are batched over SIMD lanes, caches and threads.
//
// Small islands are packed into groups that fit a core's cache, and one worker takes a group through all its
// sub-steps with no barrier. Islands too large for one worker form shared groups, which all workers solve
// together, colour by colour (large island splitting). All the islands of a group have the same sub-step
// level.
//
// Results depend only on colours and sub-step levels, never on the groups. So the plan is not state, it may
// suit the machine, and it is reused for as long as the constraints and the sub-step levels stay the same.
#pragma once

#include "graph/plan_records.h"

void plan_register(plan_t *plan, registry_t *scratch);

// Builds the groups and their batches. The plan's islands, trees, shapes and sub-step levels must have been
// found. Returns false when out of memory.
bool plan_build(heap_t *heap, plan_t *plan, const workload_t *work, const plan_target_t *target);
