// Making and destroying a world.
#pragma once

#include "state/names.h"
#include "world/world.h"

// `features` ends with a null, and outlives the world. Returns null when out of memory.
world_t *world_create(const edn_world_def *def, const feature_t *const *features);
void world_destroy(world_t *world);
