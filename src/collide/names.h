// The linker names of this module.
#pragma once

#define collide DIM_SYMBOL(collide)
