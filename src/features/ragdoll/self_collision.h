// Which of a ragdoll's bones collide with each other.
#pragma once

#include "features/ragdoll/state.h"

// Finds the bones that each bone of a new ragdoll ignores, and destroys their pairs. Room for the exit events
// must have been reserved.
void self_collision_find(world_t *world, const ragdoll_t *ragdoll);

// The world's body filter. `context` is its ragdolls_t.
bool self_collision_is_disabled(const void *context, uint32_t body_a, uint32_t body_b);
