// The constraint solver: sequential impulses with sub-stepping. solver.c has the order of the passes in each
// sub-step (substep).
#pragma once

#include "solver/context.h"

void solver_register(solver_t *solver, registry_t *scratch);

// Builds the plan and allocates its memory. Returns false when out of memory.
bool solver_plan(heap_t *heap, solver_t *solver, const workload_t *work);

// Solves one step. Each dynamic body of the plan gets its new velocity and its body_delta_t, and each
// constraint its forces. Returns whether the plan may be used again.
bool solver_run(const solver_t *solver, const step_settings_t *step, const solver_arrays_t *arrays);
