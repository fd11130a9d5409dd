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

// Takes one body off the awake list. It keeps its velocity.
void body_stand_still(world_t *world, uint32_t body);

// Wakes the dynamic ones of its bodies that are asleep.
void link_wake(world_t *world, const link_t *link);

typedef void flood_fn(world_t *world, uint32_t body);

// Adds the island of `start` to the awake set, or removes it, and calls `visit` for each body that changes.
void island_flood(world_t *world, uint32_t start, bool to_awake, flood_fn *visit);
