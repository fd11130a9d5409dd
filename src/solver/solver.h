// The sub-stepped solver: it takes each group of the plan through the passes of a step.
#pragma once

#include "solver/context.h"

void solver_register(solver_t *solver, registry_t *scratch);

// Makes the plan, and room for it. False when out of memory.
bool solver_plan(heap_t *heap, solver_t *solver, const workload_t *work);

// Gives each dynamic body of the plan its new velocity and its travel, and each constraint its forces.
void solver_run(const solver_t *solver, const step_settings_t *step, const solver_arrays_t *arrays);
