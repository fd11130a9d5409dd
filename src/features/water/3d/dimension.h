// What differs in 3D water.
#pragma once

#include "math/math.h"

// Debug drawing shows the surface as a square grid, with this many cells along a side.
enum { DRAWN_CELLS = 64, DRAWN_ROWS = DRAWN_CELLS + 1 };

// Returns the factor by which a uniform scale multiplies an area.
static inline float area_scale(float scale) {
    return scale * scale;
}

// Returns a body's added mass for each unit of density and of wetted area, from the size of its bounds. The
// fit gives the added mass of a ball, a disc, a cube, a long strip and a long rod to within a quarter.
static inline float estimate_added_mass_length(vec_t size) {
    const float middle = vec_dot(size, vec_splat(1)) - vec_largest(size) - vec_smallest(size);
    return middle * (0.45F - 0.2F * middle / max_float(vec_largest(size), TINY));
}
