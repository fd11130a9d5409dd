// The invariants of a world between calls.
#pragma once

#include "state/names.h"
#include "world/world.h"

typedef struct violation {
    const char *what; // null if all hold
    uint32_t index;
} violation_t;

violation_t world_find_violation(const world_t *world);
