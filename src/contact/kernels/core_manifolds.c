// The manifolds of collide/round.c, with a pair in each lane. Each function does what its namesake there
// does, with selects for branches. A ball is a capsule of no length.
#include "collide/pair.h"
#include "contact/kernels/wide_pair.h"
#include "geometry/primitives/precise.h"

typedef struct wide_cores {
    wvec_t center, low, high; // of the box that is a's core, from b's origin
    wvec_t axis;              // of b
    lane_t half_a, half_b;    // along their axes
    lane_t radius_a, radius_b, margin;
} wide_cores_t;

typedef struct wide_range {
    lane_t low, high;
} wide_range_t;

typedef struct wide_point {
    wvec_t position, direction;
    lane_t distance, separation;
} wide_point_t;

typedef struct wide_manifold {
    wide_point_t closest, first, second;
    mask_t is_at_high_end; // the first point's feature
    mask_t has_second;
} wide_manifold_t;

FORCE_INLINE wide_cores_t place_cores(const core_pair_t *pairs, uint32_t count) {
    const wide_pair_t pair = gather_pairs(pairs, count);
    const wrot_t rotation =
        wrot_mul_rot(wrot_inverse(pair.a.rotation), wrot_mul_rot(pair.rotation, pair.b.rotation));
    const wvec_t center = wvec_scale(wide_pair_origin(&pair), lane_splat(-1));
    float margins[LANES];
    EACH(i, LANES) margins[i] = core_pair_margin(&pairs[min_u32((uint32_t)i, count - 1)]);
    return (wide_cores_t){center,
                          wvec_sub(center, pair.a.half),
                          wvec_add(center, pair.a.half),
                          wrot_apply(rotation, wvec_splat(vec_axis(AXIS_Y))),
                          pair.a.half.at[AXIS_Y],
                          pair.b.half.at[AXIS_Y],
                          pair.a.radius,
                          pair.b.radius,
                          lane_load(margins)};
}

FORCE_INLINE wvec_t offset_at(const wide_cores_t *cores, lane_t t) {
    wvec_t offset = wvec_scale(cores->axis, t);
    EACH(i, DIM)
    offset.at[i] = lane_sub(offset.at[i], lane_clamp(offset.at[i], cores->low.at[i], cores->high.at[i]));
    return offset;
}

FORCE_INLINE lane_t slope_at(const wide_cores_t *cores, lane_t t) {
    return wvec_dot(offset_at(cores, t), cores->axis);
}

FORCE_INLINE lane_t divide_if(mask_t mask, lane_t a, lane_t b) {
    return lane_div(a, lane_select(mask, b, lane_splat(1)));
}

FORCE_INLINE lane_t nearest_to_box(const wide_cores_t *cores) {
    wide_range_t t = {lane_neg(cores->half_b), cores->half_b};
    wide_range_t slope = {slope_at(cores, t.low), slope_at(cores, t.high)};
    const mask_t falls = lane_less(slope.low, lane_zero());
    const mask_t turns = mask_and(falls, lane_is_positive(slope.high));
    const lane_t end = lane_select(falls, t.high, t.low);
    EACH(plane, 2 * DIM) {
        const lane_t rate = cores->axis.at[plane / 2];
        const mask_t crosses = lane_less(lane_splat(TINY), lane_abs(rate));
        const lane_t crossing =
            divide_if(crosses, (plane % 2 ? cores->high : cores->low).at[plane / 2], rate);
        const lane_t there = slope_at(cores, crossing);
        const mask_t narrows =
            mask_and(crosses, mask_and(lane_less(t.low, crossing), lane_less(crossing, t.high)));
        const mask_t is_low = mask_and(narrows, lane_less(there, lane_zero()));
        const mask_t is_high = mask_and(narrows, lane_at_most(lane_zero(), there));
        t = (wide_range_t){lane_select(is_low, crossing, t.low), lane_select(is_high, crossing, t.high)};
        slope =
            (wide_range_t){lane_select(is_low, there, slope.low), lane_select(is_high, there, slope.high)};
    }
    const lane_t share = divide_if(turns, slope.low, lane_sub(slope.low, slope.high));
    return lane_select(turns, lane_add_product(t.low, lane_sub(t.high, t.low), share), end);
}

FORCE_INLINE lane_t within(lane_t t, lane_t half) {
    return lane_clamp(t, lane_neg(half), half);
}

FORCE_INLINE lane_t nearest_to_segment(const wide_cores_t *cores) {
    wvec_t across = cores->axis;
    across.at[AXIS_Y] = lane_zero();
    const lane_t on_line =
        lane_div(wvec_dot(cores->center, across), lane_max(wvec_dot(across, across), lane_splat(1e-12F)));
    const lane_t height = lane_mul(cores->axis.at[AXIS_Y], within(on_line, cores->half_b));
    wvec_t on_a = cores->center;
    on_a.at[AXIS_Y] = lane_add(on_a.at[AXIS_Y], within(lane_sub(height, on_a.at[AXIS_Y]), cores->half_a));
    return within(wvec_dot(on_a, cores->axis), cores->half_b);
}

FORCE_INLINE lane_t nearest_to_core(const wide_cores_t *cores) {
    const mask_t is_box = lane_at_most(cores->radius_a, lane_zero());
    const lane_t t = nearest_to_segment(cores);
    return mask_bits(is_box) ? lane_select(is_box, nearest_to_box(cores), t) : t;
}

FORCE_INLINE wide_range_t range_alongside(const wide_cores_t *cores, wvec_t normal) {
    wide_range_t range = {lane_neg(cores->half_b), cores->half_b};
    EACH(axis, DIM) {
        const lane_t rate = cores->axis.at[axis];
        const mask_t bounds = mask_and(mask_and(lane_at_most(lane_abs(normal.at[axis]), lane_splat(0.1F)),
                                                lane_at_most(lane_splat(0.01F), lane_abs(rate))),
                                       lane_less(cores->low.at[axis], cores->high.at[axis]));
        const lane_t at_low = divide_if(bounds, cores->low.at[axis], rate);
        const lane_t at_high = divide_if(bounds, cores->high.at[axis], rate);
        range.low = lane_select(bounds, lane_max(range.low, lane_min(at_low, at_high)), range.low);
        range.high = lane_select(bounds, lane_min(range.high, lane_max(at_low, at_high)), range.high);
    }
    return range;
}

FORCE_INLINE wide_point_t contact_at(const wide_cores_t *cores, lane_t t) {
    const wvec_t offset = offset_at(cores, t);
    const lane_t distance = wvec_length(offset);
    const lane_t separation = lane_sub(lane_sub(distance, cores->radius_a), cores->radius_b);
    const wvec_t direction = wvec_scale(offset, lane_inverse_or_zero(distance));
    const lane_t to_middle = lane_sub(lane_neg(cores->radius_b), lane_times(separation, 0.5F));
    return (wide_point_t){wvec_add_scaled(wvec_scale(cores->axis, t), direction, to_middle), direction,
                          distance, separation};
}

FORCE_INLINE mask_t is_near_along(const wide_point_t *point, wvec_t normal, lane_t limit) {
    return mask_and(lane_at_most(lane_splat(SAME_DIRECTION), wvec_dot(point->direction, normal)),
                    lane_at_most(point->separation, limit));
}

FORCE_INLINE wide_manifold_t collide_cores(const wide_cores_t *cores) {
    const lane_t t = nearest_to_core(cores);
    const wide_point_t closest = contact_at(cores, t);
    const wvec_t normal = closest.direction;
    const lane_t slack = lane_times(cores->margin, pair_slack(&(pair_t){.margin = 1}));
    const wide_range_t range = range_alongside(cores, normal);
    const mask_t is_alongside =
        mask_and(lane_less(lane_abs(wvec_dot(cores->axis, normal)), lane_splat(STEEP_SLOPE)),
                 lane_less(slack, lane_sub(range.high, range.low)));
    const lane_t past_middle = lane_sub(lane_sub(t, range.low), lane_sub(range.high, t));
    const mask_t is_at_high_end = lane_is_positive(lane_select(is_alongside, past_middle, t));
    const wide_point_t near_point = contact_at(cores, lane_select(is_at_high_end, range.high, range.low));
    const wide_point_t far_point = contact_at(cores, lane_select(is_at_high_end, range.low, range.high));
    const mask_t has_second = mask_and(is_alongside, is_near_along(&far_point, normal, cores->margin));
    const mask_t takes_end =
        mask_and(has_second, is_near_along(&near_point, normal,
                                           lane_min(lane_add(closest.separation, slack), cores->margin)));
    wide_point_t first = closest;
    first.position = wvec_select(takes_end, near_point.position, closest.position);
    first.separation = lane_select(takes_end, near_point.separation, closest.separation);
    return (wide_manifold_t){closest, first, far_point, is_at_high_end, has_second};
}

// Writes a vector and a float that follows it. In 2D that zeroes one more word.
FORCE_INLINE void scatter_vector(char *const *manifolds, size_t offset, wvec_t vector, lane_t next) {
    lane_t parts[DIM + 1];
    EACH(i, DIM) parts[i] = vector.at[i];
    parts[DIM] = next;
    lane_scatter(manifolds, offset, parts, DIM + 1);
}

FORCE_INLINE void store_manifolds(const wide_manifold_t *wide, lane_t margin, manifold_t *manifolds) {
    char *records[LANES];
    EACH(i, LANES) records[i] = (char *)&manifolds[i];
    scatter_vector(records, offsetof(manifold_t, normal), wide->closest.direction, lane_zero());
    scatter_vector(records, offsetof(manifold_t, points[0]), wide->first.position, wide->first.separation);
    scatter_vector(records, offsetof(manifold_t, points[1]), wide->second.position, wide->second.separation);
    float gaps[LANES];
    lane_store(gaps, wide->closest.separation);
    const uint32_t near = mask_bits(lane_at_most(wide->closest.separation, margin));
    const uint32_t seconds = near & mask_bits(wide->has_second);
    const uint32_t features = mask_bits(wide->is_at_high_end);
    EACH(i, LANES) {
        manifolds[i].point_count = (near >> i & 1U) + (seconds >> i & 1U);
        manifolds[i].gap = gaps[i];
        manifolds[i].points[0].feature = features >> i & 1U;
        manifolds[i].points[1].feature = ~features >> i & 1U;
    }
}

uint32_t PATH_SYMBOL(core_manifolds)(const core_pair_t *pairs, uint32_t count, manifold_t *manifolds) {
    ASSERT(count <= MAX_CORE_MANIFOLDS);
    uint32_t found = 0;
    for (uint32_t first = 0; first < count; first += LANES) {
        const wide_cores_t cores = place_cores(&pairs[first], count - first);
        const wide_manifold_t wide = collide_cores(&cores);
        store_manifolds(&wide, cores.margin, &manifolds[first]);
        const lane_t noise = lane_add(lane_times(cores.half_b, 1e-4F), lane_splat(1e-15F));
        found |= mask_bits(lane_less(noise, wide.closest.distance)) << first;
    }
    return found & (uint32_t)((UINT64_C(1) << count) - 1);
}
