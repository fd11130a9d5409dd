// Continuous collision for what speculative contacts have missed, such as a second hit in one step. A body is
// taken back to the time of impact, meets the scenery there, and spends the rest of its step.
#pragma once

#include "ccd/names.h"
#include "world/world.h"

// For bodies that have advanced. It lists those that it has swept in `scratch.second_list`.
void continuous_update(world_t *world);
