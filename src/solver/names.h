// The linker names of this module.
#pragma once

#define solver_kernels_for DIM_SYMBOL(solver_kernels_for)
#define solver_register DIM_SYMBOL(solver_register)
#define solver_plan DIM_SYMBOL(solver_plan)
#define solver_run DIM_SYMBOL(solver_run)
#define step_settings_make DIM_SYMBOL(step_settings_make)
#define step_settings_refine DIM_SYMBOL(step_settings_refine)
#define divergence_is_found DIM_SYMBOL(divergence_is_found)
#define divergence_isolate DIM_SYMBOL(divergence_isolate)
#define divergence_report DIM_SYMBOL(divergence_report)
#define external_forces_register DIM_SYMBOL(external_forces_register)
#define external_forces_sort DIM_SYMBOL(external_forces_sort)
#define external_forces_evaluate DIM_SYMBOL(external_forces_evaluate)
