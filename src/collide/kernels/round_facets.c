// The geometry of balls and capsules against facets, with a facet in each lane. Each end of a core has a
// height over the facet and a distance beyond each edge, and the contact follows from those.
#include "collide/round_facet.h"
#include "math/wide.h"

#include DIM_HEADER(geometry/trimesh, wide_facet.h)

// Points are from b's origin. The core runs from `lowest` to its opposite.
typedef struct round_view {
    wvec_t corners[DIM], up, lowest;
    lane_t bends[DIM];
    lane_t radius, half, slack;
    lane_t beyond[DIM][2]; // by the opposite corner of the edge, and the end of the core
} round_view_t;

typedef struct wide_segment {
    wvec_t center, axis;
    lane_t half;
} wide_segment_t;

FORCE_INLINE wvec_t gather_vector(const char *const *records, size_t offset) {
    wvec_t vector;
    lane_gather(records, offset, vector.at, DIM);
    return vector;
}

// Writes a vector and a float that follows it.
FORCE_INLINE void scatter_vector(char *const *records, size_t offset, wvec_t vector, lane_t next) {
    lane_t parts[DIM + 1];
    EACH(i, DIM) parts[i] = vector.at[i];
    parts[DIM] = next;
    lane_scatter(records, offset, parts, DIM + 1);
}

FORCE_INLINE void gather_view(char *const *records, round_view_t *view) {
    const char *const *pairs = (const char *const *)records;
    const char *shapes[LANES];
    EACH(i, LANES) shapes[i] = (const char *)((const facet_pair_t *)pairs[i])->pair.b;
    EACH(k, DIM)
    view->corners[k] =
        gather_vector(pairs, offsetof(facet_pair_t, facet.corners) + (size_t)k * sizeof(vec_t));
    view->up = gather_vector(pairs, offsetof(facet_pair_t, up));
    view->lowest = gather_vector(pairs, offsetof(facet_pair_t, lowest));
    lane_gather(pairs, offsetof(facet_pair_t, bends), view->bends, DIM);
    view->radius = lane_gather_one(shapes, offsetof(geometry_t, radius));
    view->half = lane_gather_one(shapes, offsetof(geometry_t, half.y));
    float slacks[LANES];
    EACH(i, LANES) slacks[i] = pair_slack(&((const facet_pair_t *)pairs[i])->pair);
    view->slack = lane_load(slacks);
}

FORCE_INLINE wvec_t opposite(wvec_t v) {
    return wvec_sub(wvec_zero(), v);
}

FORCE_INLINE void measure_edges(round_view_t *view) {
    EACH(k, DIM) {
        const wvec_t point = view->corners[(k + 1) % DIM];
        const wvec_t across = wide_across_edge(wvec_sub(view->corners[(k + DIM - 1) % DIM], point), view->up);
        const lane_t inverse =
            lane_div(lane_splat(1), lane_sqrt(lane_max(wvec_dot(across, across), lane_splat(TINY))));
        const mask_t is_outward = lane_less(wvec_dot(across, wvec_sub(view->corners[k], point)), lane_zero());
        const wvec_t out = wvec_scale(across, lane_select(is_outward, inverse, lane_neg(inverse)));
        view->beyond[k][0] = wvec_dot(out, wvec_sub(view->lowest, point));
        view->beyond[k][1] = wvec_dot(out, wvec_sub(opposite(view->lowest), point));
    }
}

// Finds the part of the core that is over the facet, as fractions of the way along it, and returns the lanes
// in which there is one.
FORCE_INLINE mask_t clip_core(const round_view_t *view, lane_t range[2]) {
    lane_t outside = lane_splat(-FLT_MAX);
    range[0] = lane_zero();
    range[1] = lane_splat(1);
    EACH(k, DIM) {
        const lane_t *beyond = view->beyond[k];
        const lane_t fall = lane_sub(beyond[0], beyond[1]);
        const lane_t crossing = lane_clamp(
            lane_div(beyond[0], lane_select(lane_is_positive(lane_abs(fall)), fall, lane_splat(1))),
            lane_zero(), lane_splat(1));
        outside = lane_max(outside, lane_min(beyond[0], beyond[1]));
        range[0] = lane_select(lane_less(view->slack, beyond[0]), lane_max(range[0], crossing), range[0]);
        range[1] = lane_select(lane_less(view->slack, beyond[1]), lane_min(range[1], crossing), range[1]);
    }
    return mask_and(lane_at_most(outside, view->slack), lane_at_most(range[0], range[1]));
}

FORCE_INLINE void store_face_points(const round_view_t *view, char *const *records) {
    lane_t range[2];
    mask_t exists[2];
    exists[0] = clip_core(view, range);
    exists[1] =
        mask_and(exists[0], lane_less(view->slack, lane_mul(lane_sub(range[1], range[0]), view->half)));
    const wvec_t along = wvec_scale(view->lowest, lane_splat(-2));
    const lane_t low = wvec_dot(view->up, wvec_sub(view->lowest, view->corners[0]));
    const lane_t rise = wvec_dot(view->up, along);
    EACH(i, 2) {
        const lane_t separation = lane_sub(lane_add_product(low, range[i], rise), view->radius);
        const lane_t to_middle = lane_sub(lane_neg(view->radius), lane_times(separation, 0.5F));
        scatter_vector(records, offsetof(facet_pair_t, round.face) + (size_t)i * 4 * sizeof(float),
                       wvec_add_scaled(wvec_add_scaled(view->lowest, along, range[i]), view->up, to_middle),
                       lane_select(exists[i], separation, lane_splat(FLT_MAX)));
    }
}

// These three are as in collide/segment.h.
FORCE_INLINE wvec_t point_at_length(const wide_segment_t *segment, lane_t t) {
    return wvec_add_scaled(segment->center, segment->axis,
                           lane_clamp(t, lane_neg(segment->half), segment->half));
}

FORCE_INLINE wvec_t nearest_point(const wide_segment_t *segment, wvec_t point) {
    return point_at_length(segment, wvec_dot(wvec_sub(point, segment->center), segment->axis));
}

FORCE_INLINE wvec_t nearest_to_segment(const wide_segment_t *b, const wide_segment_t *a) {
    const wvec_t across = wvec_add_scaled(b->axis, a->axis, lane_neg(wvec_dot(a->axis, b->axis)));
    const wvec_t offset = wvec_sub(a->center, b->center);
    const wvec_t offset_across = wvec_add_scaled(offset, a->axis, lane_neg(wvec_dot(a->axis, offset)));
    const lane_t on_line =
        lane_div(wvec_dot(offset_across, across), lane_max(wvec_dot(across, across), lane_splat(1e-12F)));
    return nearest_point(b, nearest_point(a, point_at_length(b, on_line)));
}

FORCE_INLINE wide_segment_t make_segment(wvec_t center, wvec_t to_end, lane_t half) {
    return (wide_segment_t){
        center, wvec_scale(to_end, lane_div(lane_splat(1), lane_max(half, lane_splat(TINY)))), half};
}

FORCE_INLINE void store_nearest_edge(const round_view_t *view, char *const *records) {
    const wide_segment_t core = make_segment(wvec_zero(), opposite(view->lowest), view->half);
    lane_t least_sq = lane_splat(FLT_MAX);
    wvec_t nearest = wvec_zero();
    wvec_t least = wvec_zero();
    EACH(k, DIM) {
        const mask_t counts = mask_and(lane_is_positive(lane_max(view->beyond[k][0], view->beyond[k][1])),
                                       lane_less(lane_splat(FLAT_EDGE_ANGLE), view->bends[k]));
        if (!mask_bits(counts)) continue;
        const wvec_t from = view->corners[(k + 1) % DIM];
        const wvec_t half = wvec_scale(wvec_sub(view->corners[(k + DIM - 1) % DIM], from), lane_splat(0.5F));
        const wide_segment_t edge = make_segment(wvec_add(from, half), half, wvec_length(half));
        const wvec_t on_core = nearest_to_segment(&core, &edge);
        const wvec_t offset = wvec_sub(on_core, nearest_point(&edge, on_core));
        const mask_t is_nearer = mask_and(counts, lane_less(wvec_dot(offset, offset), least_sq));
        least_sq = lane_select(is_nearer, wvec_dot(offset, offset), least_sq);
        nearest = wvec_select(is_nearer, on_core, nearest);
        least = wvec_select(is_nearer, offset, least);
    }
    scatter_vector(records, offsetof(facet_pair_t, round.edge.on_core), nearest, least_sq);
    scatter_vector(records, offsetof(facet_pair_t, round.edge.offset), least, lane_zero());
}

void PATH_SYMBOL(round_facets)(facet_pair_t *const *facet_pairs, uint32_t count) {
    for (uint32_t first = 0; first < count; first += LANES) {
        char *records[LANES];
        EACH(i, LANES) records[i] = (char *)facet_pairs[min_u32(first + (uint32_t)i, count - 1)];
        round_view_t view;
        gather_view(records, &view);
        measure_edges(&view);
        store_face_points(&view, records);
        store_nearest_edge(&view, records);
    }
}
