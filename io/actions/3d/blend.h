// Blends two rotations, by the public API, whose sine and arc tangent are the same on every platform.
#pragma once

#include "math/math.h"

// A slerp, the short way round. Half the angle of the turn (u, w) is that of the point (|w|, |u|).
static inline rot_t blend_rotations(rot_t from, rot_t to, float share) {
    const rot_t turn = rot_relative(from, to);
    const vec_t axis = {turn.x, turn.y, turn.z};
    const float sine = vec_length(axis);
    if (sine < 1e-6F) return to;
    const float angle = 2 * ed2_rot_to_angle((ed2_rot){fabsf(turn.w), sine});
    return rot_mul(from, ed3_rot_from_axis_angle(axis, turn.w < 0 ? -share * angle : share * angle));
}
