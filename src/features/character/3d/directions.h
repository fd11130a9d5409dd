// The directions that a 3D character has.
#pragma once

#include "math/math.h"

// The directions in which a stuck character looks for free space, in order, in its own axes.
static const vec_t escape_directions[] = {{0, 1, 0},  {1, 0, 0},  {-1, 0, 0}, {0, 0, 1},  {0, 0, -1},
                                          {1, 1, 0},  {-1, 1, 0}, {0, 1, 1},  {0, 1, -1}, {1, 0, 1},
                                          {1, 0, -1}, {-1, 0, 1}, {-1, 0, -1}};

// Returns the part about `up` of the rotation from `before` to `now`, as a rotation vector.
static inline angular_t yaw_between(rot_t before, rot_t now, vec_t up) {
    const angular_t rotation = rot_difference(before, now);
    return angular_sub(rotation, vec_cross(up, angular_cross(rotation, up)));
}
