// What differs in 2D water. A volume is an area here, and an area is a length.
#pragma once

#include "math/math.h"

// Debug drawing shows the surface as one line of this many cells.
enum { DRAWN_CELLS = 256, DRAWN_ROWS = 1 };

// Returns the factor by which a uniform scale multiplies an area.
static inline float area_scale(float scale) {
    return scale;
}

// Returns a body's added mass for each unit of density and of wetted area, from the size of its bounds.
static inline float estimate_added_mass_length(vec_t size) {
    return 0.45F * vec_largest(size);
}
