// Joints that break, or go with a body.
#pragma once

#include "step/names.h"
#include "world/world.h"

// After solving: breaks the joints that bore too much, and keeps awake what a slow motor is moving.
void joints_watch(world_t *world);
