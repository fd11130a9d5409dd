// Collides pairs with triangle meshes in batches. Their time goes mostly on cache misses in the meshes, and a
// batch lets those overlap.
#pragma once

#include "contact/narrow_phase.h"

// Updates the stale pairs that `items` lists, each of which has a mesh and a convex shape.
void update_mesh_pairs(world_t *world, const stale_pairs_t *stale, const uint8_t *items, uint32_t count);
