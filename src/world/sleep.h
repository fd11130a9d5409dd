// Sleeping and waking. Dynamic bodies that a contact or a joint connects are all awake or all asleep.
//
// A sleeping island is stored nowhere: waking floods along the same links that made it.
#pragma once

#include "world/names.h"
#include "world/world.h"

// Wakes the body's island if it can wake, and restarts the body's time to sleep.
void body_wake(world_t *world, uint32_t body);

// Wakes the dynamic bodies that it touches or is jointed to.
void body_wake_neighbours(world_t *world, uint32_t body);

// Stops the body's island and puts it to sleep.
void body_sleep(world_t *world, uint32_t body);

// Takes one body off the awake list. It keeps its velocity.
void body_stand_still(world_t *world, uint32_t body);

// Before the solver: a moving kinematic body keeps awake what it carries, however slow it is.
void sleep_watch_kinematic(world_t *world);

// Likewise for a surface velocity.
void sleep_watch_conveyors(world_t *world);

#define TIME_TO_SLEEP 0.5F

// After the solver, while the plan's islands are still true.
void sleep_settle(world_t *world);
