// Bounds the distance from a segment to a box, with a pair in each lane. The core of a ball or a capsule is a
// box with no width.
#include "contact/kernels/wide_pair.h"
#include "geometry/primitives/precise.h"

// The points center + t * axis, for |t| <= half.
typedef struct wide_segment {
    wvec_t center, axis;
    lane_t half;
} wide_segment_t;

// Returns b's core in shape a's frame.
FORCE_INLINE wide_segment_t place_core(const wide_pair_t *pair) {
    const wvec_t axis = wrot_apply(pair->rotation, wrot_axis(pair->b.rotation, AXIS_Y));
    return (wide_segment_t){wide_pair_origin(pair), wrot_unapply(pair->a.rotation, axis),
                            pair->b.half.at[AXIS_Y]};
}

FORCE_INLINE wvec_t point_on_core(const wide_segment_t *core, lane_t t) {
    return wvec_add_scaled(core->center, core->axis, lane_clamp(t, lane_neg(core->half), core->half));
}

FORCE_INLINE wvec_t nearest_in_box(wvec_t point, wvec_t half) {
    EACH(i, DIM) point.at[i] = lane_clamp(point.at[i], lane_neg(half.at[i]), half.at[i]);
    return point;
}

// Starts where the core comes nearest to the box's y axis, and projects onto the box and back, as
// segment_nearest_to_segment does. That may miss the closest points, but the separation along any axis is a
// lower bound.
FORCE_INLINE lane_t distance_to_box(const wide_segment_t *core, wvec_t half) {
    wvec_t across = core->axis;
    across.at[AXIS_Y] = lane_zero();
    const lane_t on_line = lane_div(lane_neg(wvec_dot(core->center, across)),
                                    lane_max(wvec_dot(across, across), lane_splat(1e-12F)));
    wvec_t on_box = nearest_in_box(point_on_core(core, on_line), half);
    const wvec_t on_core = point_on_core(core, wvec_dot(wvec_sub(on_box, core->center), core->axis));
    on_box = nearest_in_box(on_core, half);
    const wvec_t offset = wvec_sub(on_core, on_box);
    const lane_t lowest = lane_sub_product(wvec_dot(offset, wvec_sub(core->center, on_box)),
                                           lane_abs(wvec_dot(offset, core->axis)), core->half);
    return lane_div(lowest, lane_max(wvec_length(offset), lane_splat(TINY)));
}

void PATH_SYMBOL(core_gaps)(const core_pair_t *pairs, uint32_t count, float *gaps) {
    for (uint32_t first = 0; first < count; first += LANES) {
        const wide_pair_t pair = gather_pairs(&pairs[first], count - first);
        const wide_segment_t core = place_core(&pair);
        lane_store(&gaps[first],
                   lane_sub(distance_to_box(&core, pair.a.half), lane_add(pair.a.radius, pair.b.radius)));
    }
}
