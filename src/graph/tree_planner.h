// Batches the trees of joints: see tree_plan.h.
#pragma once

#include "graph/plan_records.h"

void tree_plan_register(tree_plan_t *plan, registry_t *scratch);

// Batches the trees of a plan whose other constraints have been batched. Returns false when out of memory.
bool tree_plan_build(const planner_t *planner);
