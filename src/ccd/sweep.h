// Continuous collision detection: the first thing that a body hits on a leg of its path.
#pragma once

#include "ccd/names.h"
#include "query/path.h"

typedef struct impact {
    uint32_t shape; // of the body that was swept
    uint32_t other; // NO_INDEX if it hit nothing
    float share;    // of the leg
} impact_t;

// Only what the body would sink far into counts. It only reads the world, so it may run on many threads.
impact_t sweep_leg(const world_t *world, const leg_t *leg, uint32_t trees);

// Whether two shapes overlapped at any time in the step, and when first, from 0 to 1. `path` is a's body's.
bool sweep_overlaps(const world_t *world, const path_t *path, uint32_t shape_a, uint32_t shape_b,
                    float *time);
