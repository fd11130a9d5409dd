// Finding new pairs.
#pragma once

#include "world/world.h"

// Pairs each shape whose box has changed with what it has come near. Short of memory, it puts that off.
void broad_phase_update(world_t *world);
