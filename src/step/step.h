// One step of a world.
#pragma once

#include "step/names.h"
#include "world/world.h"

typedef struct step_result {
    bool moved;             // false if there was not even the memory for that
    bool short_of_memory;   // something was put off
    uint32_t diverged_body; // the first that was disabled, or NO_INDEX
    uint32_t diverged_count;
} step_result_t;

step_result_t world_step(world_t *world, float time_step);
