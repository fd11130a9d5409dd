// The linker names of this module.
#pragma once

#define sine_cosine ed__sine_cosine
#define arc_tangent ed__arc_tangent
#define inertia_to_principal DIM_SYMBOL(inertia_to_principal)
