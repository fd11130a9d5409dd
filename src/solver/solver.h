// The sub-stepped solver: it takes each group of the plan through the passes of a step.
#pragma once

#include "solver/external_forces.h"
#include "solver/medium.h"
#include "task/scheduler.h"

typedef struct solver {
    const solver_kernels_t *kernels;
    scheduler_t *scheduler;
    uint32_t thread_count;
    plan_t plan;
    external_forces_t external_forces;
    medium_t medium;
    bytes_t memory;     // a shared group's, or else one share for each worker
    size_t worker_size; // of a share
} solver_t;

void solver_register(solver_t *solver, registry_t *scratch);

// Makes the plan, and room for it. False when out of memory.
bool solver_plan(heap_t *heap, solver_t *solver, const workload_t *work);

// Gives each dynamic body of the plan its new velocity and its travel, and each constraint its forces.
void solver_run(const solver_t *solver, const step_settings_t *step, const solver_arrays_t *arrays);
