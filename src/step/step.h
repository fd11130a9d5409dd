// The simulation step, which advances a world by one time step (timestep). The stages are: broad phase,
// narrow phase, solver, advancing the bodies and CCD, events and triggers (sensors), and sleep.
#pragma once

#include "step/names.h"
#include "world/world.h"

typedef struct step_result {
    bool moved;             // false if there was too little memory to move the bodies
    bool short_of_memory;   // some work was put off to a later step
    uint32_t diverged_body; // the first body that was disabled for diverging, or NO_INDEX
    uint32_t diverged_count;
} step_result_t;

step_result_t world_step(world_t *world, float time_step);
