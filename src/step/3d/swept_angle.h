// The angle that a body has rotated through in a step, in 3D.
#pragma once

#include "math/math.h"

// Returns roughly the angle between two rotations: twice the distance between their quaternions.
static inline float rough_angle_between(rot_t from, rot_t to) {
    float a[ROT_SIZE];
    float b[ROT_SIZE];
    rot_store(a, from);
    rot_store(b, to);
    for (int i = 0; i < ROT_SIZE; ++i)
        b[i] -= a[i];
    return 2 * sqrtf(rot_length_sq(rot_load(b)));
}

// `summed` is the sum of the sub-steps' rotation vectors. Rotations in space do not commute, so vectors that
// cancel in that sum can still leave a rotation between `from` and `to`.
FORCE_INLINE float swept_angle(angular_t summed, rot_t from, rot_t to) {
    return max_float(angular_length(summed), rough_angle_between(from, to));
}
