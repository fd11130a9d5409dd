// Sorts a block's stale solid pairs by how they are collided, so that like pairs go through each stage
// together.
#pragma once

#include "contact/narrow_phase.h"

// A pairs_update_fn for solid pairs.
void update_stale_pairs(world_t *world, const stale_pairs_t *stale);
