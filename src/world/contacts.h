// Keeping each solid pair's manifold up to date.
#pragma once

#include "world/world.h"

// Before the solver. Pairs that gain or lose their points wake their bodies.
void contacts_update(world_t *world);
