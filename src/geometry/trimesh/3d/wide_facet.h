// The parts of the kernels of facets that differ in 3D, with a triangle in each lane.
#pragma once

#include "math/wide.h"

typedef struct wide_normal {
    wvec_t direction;   // as long as twice the triangle's area
    lane_t error_scale; // its rounding error is in proportion to this
} wide_normal_t;

FORCE_INLINE wide_normal_t wide_facet_normal(const wvec_t corners[DIM]) {
    const wvec_t first = wvec_sub(corners[1], corners[0]);
    const wvec_t second = wvec_sub(corners[2], corners[0]);
    return (wide_normal_t){wvec_cross_vec(first, second),
                           lane_add(wvec_dot(first, first), wvec_dot(second, second))};
}

// Sets the directions in a triangle's plane that are across its edges.
enum { EDGE_AXES = 3 };
FORCE_INLINE void wide_edge_axes(const wvec_t corners[DIM], wvec_t normal, wvec_t axes[EDGE_AXES]) {
    EACH(i, 3) axes[i] = wvec_cross_vec(wvec_sub(corners[(i + 1) % 3], corners[i]), normal);
}

// As facet_across_edge.
FORCE_INLINE wvec_t wide_across_edge(wvec_t along, wvec_t normal) {
    return wvec_cross_vec(along, normal);
}

// Sets two directions across a ray: the rows of its cross product matrix, less the row of its major axis.
// `largest` is the size of the translation along that axis.
FORCE_INLINE void wide_shear_rows(wvec_t translation, lane_t largest, wvec_t rows[2]) {
    const wvec_t direction = wvec_scale(translation, lane_div(lane_splat(1), largest));
    const wvec_t about_x = {{lane_zero(), lane_neg(direction.at[2]), direction.at[1]}};
    const wvec_t about_y = {{direction.at[2], lane_zero(), lane_neg(direction.at[0])}};
    const wvec_t about_z = {{lane_neg(direction.at[1]), direction.at[0], lane_zero()}};
    const mask_t along_x = lane_at_most(largest, lane_abs(translation.at[0]));
    const mask_t along_y = mask_and(lane_less(lane_abs(translation.at[0]), largest),
                                    lane_at_most(largest, lane_abs(translation.at[1])));
    rows[0] = wvec_select(along_x, about_z, about_x);
    rows[1] = wvec_select(along_y, about_z, about_y);
}

// The lanes in which a ray may hit a triangle whose corners are at (x, y) across it, each give or take
// `error`.
FORCE_INLINE mask_t wide_sheared_facet_may_be_hit(const lane_t x[DIM], const lane_t y[DIM], lane_t error) {
    lane_t spread = lane_zero();
    lane_t sides[3];
    EACH(i, 3) {
        const int next = (i + 1) % 3;
        spread = lane_add(spread, lane_add(lane_abs(x[i]), lane_abs(y[i])));
        sides[i] = lane_sub_product(lane_mul(x[i], y[next]), y[i], x[next]);
    }
    const lane_t least = lane_min(lane_min(sides[0], sides[1]), sides[2]);
    const lane_t most = lane_max(lane_max(sides[0], sides[1]), sides[2]);
    const lane_t margin = lane_mul(error, lane_add(spread, lane_add(error, error)));
    return mask_or(lane_at_most(lane_neg(margin), least), lane_at_most(most, margin));
}
