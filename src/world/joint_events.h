// Joints that break, or go with a body.
#pragma once

#include "world/names.h"
#include "world/world.h"

// After solving: breaks the joints that bore too much, and keeps awake what a slow motor is moving.
void joints_watch(world_t *world);

// Destroys a body's joints, with an event for each. The first makes room for the second.
bool joints_reserve_losses(world_t *world, uint32_t body);
void joints_lose_body(world_t *world, uint32_t body);
