// The angle that a body has rotated through in a step, in 3D.
#pragma once

#include "math/math.h"

// Returns roughly the square of the angle between two rotations, which is twice the distance between their
// quaternions.
static inline float rough_angle_sq(rot_t from, rot_t to) {
    return 4 * rot_length_sq((rot_t){to.x - from.x, to.y - from.y, to.z - from.z, to.w - from.w});
}

// `summed` is the sum of the sub-steps' rotation vectors. Rotations in space do not commute, so vectors that
// cancel in that sum can still leave a rotation between `from` and `to`.
FORCE_INLINE float swept_angle(angular_t summed, rot_t from, rot_t to) {
    return sqrtf(max_float(angular_dot(summed, summed), rough_angle_sq(from, to)));
}
