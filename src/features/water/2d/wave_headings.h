// The directions that waves can take in 2D: only along x.
#pragma once

#include "math/math.h"

enum { WAVES_SPREAD = 0 };

static inline double horizontal_z(vec_t vector) {
    (void)vector;
    return 0;
}
