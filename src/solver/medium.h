// The solver's interface to a medium: a fluid, such as water, that thousands of bodies may be in. Unlike a
// force generator, it works on the solver's own batches, in lanes, and constraints feel its added mass.
#pragma once

#include "solver/kernels.h"

typedef enum medium_pass {
    MEDIUM_BEGIN, // the bodies are loaded; it may change the masses that constraints will see
    MEDIUM_SENSE, // at the start of each sub-step
    MEDIUM_PUSH,  // once that sub-step's forces and warm starting are in the velocities
    MEDIUM_END,   // after the last position integration
    MEDIUM_PASS_COUNT
} medium_pass_t;

// A medium's pass works on the batches of bodies from `begin` up to `end`.
typedef void medium_fn(const void *context, const group_view_t *view, uint32_t begin, uint32_t end);

typedef struct medium_kernels {
    size_t batch_size; // of what it keeps for each batch of bodies through a step
    medium_fn *passes[MEDIUM_PASS_COUNT];
} medium_kernels_t;

typedef struct medium {
    const medium_kernels_t *kernels; // null for none; a change needs a new plan
    const void *context;
} medium_t;
