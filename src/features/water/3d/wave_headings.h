// The directions that waves can take in 3D: any in the plane of x and z.
#pragma once

#include "math/math.h"

enum { WAVES_SPREAD = 1 };

static inline double horizontal_z(vec_t vector) {
    return vector.z;
}
