// Packs the nodes of one forest into batches: see tree_plan.h.
#pragma once

#include "graph/plan_records.h"

// Appends the batches of the tree plan's bundles to those of the group, and sets the forest's runs. Returns
// false when out of memory.
bool nodes_pack(const planner_t *planner, plan_group_t *group, forest_t *forest);
