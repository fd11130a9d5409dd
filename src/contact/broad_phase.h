// Finding new pairs.
#pragma once

#include "contact/names.h"
#include "world/world.h"

// Pairs each shape whose box has changed with what it has come near. Short of memory, it puts that off.
void broad_phase_update(world_t *world);

// Pairs each fast body with the scenery in its way, each fast kinematic body with the dynamic ones in its
// own, and a continuous body with both, so that they can get speculative contacts.
void broad_phase_pair_fast_bodies(world_t *world);
