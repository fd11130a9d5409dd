// The linker names of this module.
#pragma once

#define sine_cosine ed__sine_cosine
#define arc_tangent ed__arc_tangent
#define inertia_to_principal DIM_SYMBOL(inertia_to_principal)
#define float_mode_enter ed__float_mode_enter
#define float_mode_leave ed__float_mode_leave
#define simd_fastest ed__simd_fastest
