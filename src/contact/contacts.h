// Keeping each solid pair's manifold up to date.
#pragma once

#include "contact/names.h"
#include "world/world.h"

// Before the solver. Pairs that gain or lose their points wake their bodies.
void contacts_update(world_t *world);

// The same for one pair, once its bodies have moved. The pair stays. False when out of memory.
bool contacts_renew(world_t *world, uint32_t pair);
