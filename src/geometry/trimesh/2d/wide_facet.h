// The parts of the kernels of facets that differ in 2D, with a segment in each lane.
#pragma once

#include "math/wide.h"

typedef struct wide_normal {
    wvec_t direction;   // as long as the segment
    lane_t error_scale; // its rounding error is in proportion to this
} wide_normal_t;

FORCE_INLINE wide_normal_t wide_facet_normal(const wvec_t corners[DIM]) {
    const wvec_t side = wvec_sub(corners[1], corners[0]);
    return (wide_normal_t){{{side.at[1], lane_neg(side.at[0])}}, wvec_length(side)};
}

// Sets the direction along a segment, which is across both of its ends.
enum { EDGE_AXES = 1 };
FORCE_INLINE void wide_edge_axes(const wvec_t corners[DIM], wvec_t normal, wvec_t axes[EDGE_AXES]) {
    (void)corners;
    axes[0] = wvec_perp(normal);
}

// As facet_across_edge.
FORCE_INLINE wvec_t wide_across_edge(wvec_t along, wvec_t normal) {
    (void)along;
    return wvec_perp(normal);
}

// Sets the direction across a ray. Both rows are the same, so that shared code can treat two.
FORCE_INLINE void wide_shear_rows(wvec_t translation, lane_t largest, wvec_t rows[2]) {
    rows[0] = rows[1] = wvec_perp(wvec_scale(translation, lane_div(lane_splat(1), largest)));
}

// The lanes in which a ray may hit a segment whose ends are at x across it, each give or take `error`.
FORCE_INLINE mask_t wide_sheared_facet_may_be_hit(const lane_t x[DIM], const lane_t y[DIM], lane_t error) {
    (void)y;
    return mask_and(lane_at_most(lane_min(x[0], x[1]), error),
                    lane_at_most(lane_neg(error), lane_max(x[0], x[1])));
}
