// What the solver keeps from step to step: its kernels, its plan and its memory.
#pragma once

#include "solver/external_forces.h"
#include "solver/mechanisms/mechanisms.h"
#include "solver/medium.h"
#include "task/scheduler.h"

typedef struct solver {
    const solver_kernels_t *kernels;
    scheduler_t *scheduler;
    uint32_t thread_count;
    plan_t plan;
    external_forces_t external_forces;
    mechanisms_t mechanisms;
    medium_t medium;
    bytes_t memory;     // one shared group's, or else a part for each worker
    size_t worker_size; // of each part
} solver_t;
