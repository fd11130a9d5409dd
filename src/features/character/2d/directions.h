// The directions that a 2D character has.
#pragma once

#include "math/math.h"

// The directions in which a stuck character looks for free space, in order, in its own axes.
static const vec_t escape_directions[] = {{0, 1}, {1, 0}, {-1, 0}, {1, 1}, {-1, 1}};

// Returns the part about `up` of the rotation from `before` to `now`. The plane has no such rotation.
static inline angular_t yaw_between(rot_t before, rot_t now, vec_t up) {
    (void)before;
    (void)now;
    (void)up;
    return 0;
}
