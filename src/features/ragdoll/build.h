// Making and destroying a ragdoll, with its bodies and joints.
#pragma once

#include "features/ragdoll/state.h"

// Returns the new ragdoll's index, or NO_INDEX when out of memory. The definition must have been checked.
uint32_t ragdoll_create(world_t *world, const edn_ragdoll_def *def);

// Returns false when out of memory.
bool ragdoll_destroy(world_t *world, uint32_t index);
