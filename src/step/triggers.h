// Triggers (sensors), and the sensor events of what enters and leaves them. Overlaps are found after the
// bodies have moved, so they agree with what queries see.
#pragma once

#include "step/names.h"
#include "world/world.h"

// Emits the exit events, then an enter and an exit for each trigger that a fast body passed through within
// the step, and then the enter events.
void triggers_update(world_t *world, const indices_t *fast_bodies);
