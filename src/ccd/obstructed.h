// A quick test of which fast bodies have anything near their paths. Most are in the open, and need no sweep.
#pragma once

#include "ccd/names.h"
#include "contact/path_batch.h"

// Returns a bit for each of up to BOX_BATCH_SIZE bodies that may hit something on the path that the solver
// gave it.
uint64_t find_obstructed_bodies(const world_t *world, const uint32_t *bodies, uint32_t count);
