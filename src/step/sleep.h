// Sleeping (deactivation): an island goes to sleep once all its bodies have been under the sleep threshold
// for a while. Waking is in world/wake.h.
#pragma once

#include "step/names.h"
#include "world/world.h"

#define TIME_TO_SLEEP 0.5F // s

// Stops the body's island and puts it to sleep.
void body_sleep(world_t *world, uint32_t body);

// Keeps awake the bodies on a moving kinematic body, however slow it is. This runs before the solver.
void keep_awake_on_kinematic(world_t *world);

// Keeps awake the bodies that touch a conveyor: a shape with a surface velocity. This runs before the solver.
void keep_awake_on_conveyors(world_t *world);

// Puts to sleep each island whose bodies can all sleep. This runs after the solver, while the plan's islands
// are still valid.
void islands_try_sleep(world_t *world);
