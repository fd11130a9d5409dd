// Blends two rotations, by the public API, whose sine and arc tangent are the same on every platform.
#pragma once

#include "math/math.h"

static inline rot_t blend_rotations(rot_t from, rot_t to, float share) {
    return rot_mul(from, ed2_rot_from_angle(share * ed2_rot_to_angle(rot_relative(from, to))));
}
