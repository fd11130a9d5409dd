// A rotation of up to a radian, in 3D. Include geometry/primitives/rot_advance.h, not this.
#pragma once

FORCE_INLINE rot_t short_rotation(angular_t rotation) {
    const float half_sq = vec_length_sq(rotation) / 4;
    const vec_t u = vec_scale(rotation, sine_over_angle(half_sq) / 2);
    return (rot_t){u.x, u.y, u.z, cosine_of_angle(half_sq)};
}
