// The angle that a body has rotated through in a step, in 2D.
#pragma once

#include "math/math.h"

// `summed` is the sum of the sub-steps' rotations. Rotations in a plane commute, so that is exact.
FORCE_INLINE float swept_angle(angular_t summed, rot_t from, rot_t to) {
    (void)from;
    (void)to;
    return angular_length(summed);
}
