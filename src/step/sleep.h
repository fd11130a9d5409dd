// Putting islands to sleep.
#pragma once

#include "step/names.h"
#include "world/world.h"

#define TIME_TO_SLEEP 0.5F

// Stops the body's island and puts it to sleep.
void body_sleep(world_t *world, uint32_t body);

// Before the solver: a moving kinematic body keeps awake what it carries, however slow it is.
void sleep_watch_kinematic(world_t *world);

// Likewise for a surface velocity.
void sleep_watch_conveyors(world_t *world);

// After the solver, while the plan's islands are still true.
void sleep_settle(world_t *world);
