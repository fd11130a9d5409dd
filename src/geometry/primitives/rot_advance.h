// A quicker rot_integrate, for predictions and culls that run for every moving shape.
#pragma once

#include "math/math.h"

// Returns sin(x) / x and cos(x) from x^2, to a float's precision for |x| <= 1.
FORCE_INLINE float sine_over_angle(float x2) {
    return 1 + x2 * ((-1.0F / 6 + x2 * (1.0F / 120)) + x2 * x2 * (-1.0F / 5040 + x2 * (1.0F / 362880)));
}

FORCE_INLINE float cosine_of_angle(float x2) {
    return 1 + x2 * ((-1.0F / 2 + x2 * (1.0F / 24)) +
                     x2 * x2 * (-1.0F / 720 + x2 * (1.0F / 40320 - x2 * (1.0F / 3628800))));
}

#include DIM_HEADER(geometry/primitives, short_rotation.h)

// Returns q followed by a rotation about the world's axes. The result is not normalised afresh, so it must
// not be stored.
FORCE_INLINE rot_t rot_advance(rot_t q, angular_t rotation) {
    return angular_dot(rotation, rotation) <= 1 ? rot_mul(short_rotation(rotation), q)
                                                : rot_integrate(q, rotation);
}
