// Breakable joints, which give a joint event when their reaction force is too great, and motors that keep
// their bodies awake.
#pragma once

#include "step/names.h"
#include "world/world.h"

// Breaks the joints whose force or torque passed their limit in this step, and keeps awake the bodies that a
// slow motor is moving. This runs after the solver.
void joints_after_solve(world_t *world);
