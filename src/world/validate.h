// The invariants of a world between calls.
#pragma once

#include "world/world.h"

typedef struct flaw {
    const char *what; // null if all hold
    uint32_t index;
} flaw_t;

flaw_t world_find_flaw(const world_t *world);
