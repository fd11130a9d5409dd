// Trigger overlaps. They are found after the bodies have moved, so they agree with what queries see.
#pragma once

#include "step/names.h"
#include "world/world.h"

// Reports exits, then the triggers that `fast_bodies` crossed within the step, then enters.
void triggers_update(world_t *world, const indices_t *fast_bodies);
