// The narrow phase for solid pairs: keeps each pair's persistent contacts up to date.
#pragma once

#include "contact/names.h"
#include "world/world.h"

// Updates the contacts of all active solid pairs, before the solver runs. A pair that gains or loses points
// wakes its bodies.
void contacts_update(world_t *world);

// Updates one pair's contacts after its bodies have moved, and never destroys the pair. Returns false when
// out of memory.
bool contacts_renew(world_t *world, uint32_t pair);
