// A rotation of up to a radian, in 2D. Include geometry/primitives/rot_advance.h, not this.
#pragma once

FORCE_INLINE rot_t short_rotation(angular_t angle) {
    return (rot_t){cosine_of_angle(angle * angle), angle * sine_over_angle(angle * angle)};
}
