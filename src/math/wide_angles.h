// The arc tangent and angle unwrapping, in SIMD lanes.
#pragma once

#include "math/wide.h"

// Returns the angle of (x, y), from -pi to pi, to 3e-7. Folding into the first octant, and then rotating back
// by 45 degrees if need be, leaves a tangent of at most 0.4143 for the Taylor series.
FORCE_INLINE lane_t lane_arc_tangent(lane_t y, lane_t x) {
    const lane_t across = lane_abs(x);
    const lane_t up = lane_abs(y);
    const lane_t small = lane_min(across, up);
    const lane_t large = lane_max(lane_max(across, up), lane_splat(1e-30F));
    const mask_t is_past_eighth = lane_less(lane_times(large, 0.41421356F), small);
    const lane_t t = lane_div(lane_select(is_past_eighth, lane_sub(small, large), small),
                              lane_select(is_past_eighth, lane_add(small, large), large));
    const lane_t t2 = lane_mul(t, t);
    lane_t series = lane_splat(1.0F / 13);
    EACH(i, 6) series = lane_sub_product(lane_splat(1.0F / (float)(11 - 2 * i)), series, t2);
    lane_t angle = lane_add_product(lane_select(is_past_eighth, lane_splat(PI / 4), lane_zero()), series, t);
    angle = lane_select(lane_less(across, up), lane_sub(lane_splat(PI / 2), angle), angle);
    angle = lane_select(lane_less(x, lane_zero()), lane_sub(lane_splat(PI), angle), angle);
    return lane_select(lane_less(y, lane_zero()), lane_neg(angle), angle);
}

// Returns the angle of a point on the unit circle, to 0.34.
FORCE_INLINE lane_t lane_rough_angle(lane_t y, lane_t x) {
    const lane_t angle = lane_times(lane_sub(lane_splat(1), x), PI / 2);
    return lane_select(lane_less(y, lane_zero()), lane_neg(angle), angle);
}

// Returns the angle plus the multiple of 2 pi that brings it nearest to `near`. Adding 1.5 * 2^23 rounds off
// a fraction.
FORCE_INLINE lane_t lane_unwrap(lane_t angle, lane_t near) {
    const lane_t rounder = lane_splat(12582912.0F);
    const lane_t revolutions =
        lane_sub(lane_add(lane_times(lane_sub(near, angle), 0.5F / PI), rounder), rounder);
    return lane_add_product(angle, revolutions, lane_splat(2 * PI));
}
