// The integrals over the wet parts of facets, with a facet in each lane. shell.h has the notation.
//
// A wet surface bounds the volume under water, all but its lid. Straight above a wet point x stands a column
// of water of its depth d, along the unit vector e, so the volume and its moments are integrals over the
// shadow that the wet surface casts along e, and the lid adds nothing.
#pragma once

#include "features/water/kernels/surface.h"
#include "features/water/submerged_moments.h"

typedef struct wlifted {
    lane_t at[LIFTED_DIM];
} wlifted_t;

DEFINE_PARTWISE(wlifted, LIFTED_DIM)

FORCE_INLINE wlifted_t wlifted_make(lane_t first, wvec_t rest) {
    wlifted_t result = {{first}};
    EACH(i, DIM) result.at[i + 1] = rest.at[i];
    return result;
}

FORCE_INLINE lane_t depth_at(wlifted_t plane, wvec_t x) {
    return lane_add(plane.at[0], wvec_dot(wvec_from(plane.at + 1), x));
}

// Each row has eight accumulators on every path. Adding a zero changes no bit of one, so dry lanes may be
// skipped or not.
typedef struct wet_sums {
    alignas(32) float rows[SUM_COUNT][PACKET];
} wet_sums_t;

// `first` is the first of the packet's lanes that is being worked on.
FORCE_INLINE void sums_add(wet_sums_t *sums, int row, int first, lane_t value) {
    lane_store(&sums->rows[row][first], lane_add(lane_load(&sums->rows[row][first]), value));
}

FORCE_INLINE void sums_total(const wet_sums_t *sums, float *totals) {
    for (int row = 0; row < SUM_COUNT; row += LANES) {
        const char *records[LANES];
        lane_t parts[PACKET];
        POINT_AT(records, sums->rows, row + i);
        lane_gather(records, 0, parts, PACKET);
        EACH(i, 4) parts[i] = lane_add(parts[i], parts[i + 4]);
        lane_store(&totals[row], lane_add(lane_add(parts[0], parts[2]), lane_add(parts[1], parts[3])));
    }
}

FORCE_INLINE void sums_add_shadow(wet_sums_t *sums, int first, const lane_t *shadow, wlifted_t plane) {
    wlifted_t depth;
    block_multiply(shadow, plane.at, depth.at, LIFTED_DIM);
    EACH(i, MOMENTS_SIZE) sums_add(sums, SUM_SHADOW + i, first, shadow[i]);
    EACH(i, LIFTED_DIM) sums_add(sums, SUM_DEPTH + i, first, depth.at[i]);
    sums_add(sums, SUM_DEPTH_SQ, first, wlifted_dot(depth, plane));
}

FORCE_INLINE wvec_t packet_vector(const float parts[DIM][PACKET], int first) {
    wvec_t result;
    EACH(axis, DIM) result.at[axis] = lane_load(&parts[axis][first]);
    return result;
}

// With l the barycentric coordinates, the integrals of l_i l_j over a part of a facet, for a facet of size 1.
typedef struct facet_weights {
    lane_t at[TRIANGLE(DIM)];
} facet_weights_t;

// Over a simplex with corners v, the mean of l l^T is (sum of v v^T + (sum of v)(sum of v)^T) / this.
enum { SIMPLEX_DIVISOR = DIM * (DIM + 1) };

FORCE_INLINE lane_t whole_weight(int i, int j) {
    return lane_splat((i == j ? 2.0F : 1.0F) / SIMPLEX_DIVISOR);
}

// The surface cuts off a tip at the one corner that is on its own, and goes a share t of the way from there
// to each other corner. The wet part is that tip, or the whole without it.
typedef struct wet_cut {
    lane_t whole;       // 1 if the tip is the dry part, and otherwise 0
    lane_t size;        // the tip's share of the facet; negative if it is dry
    lane_t is_tip[DIM]; // 1 or 0
    lane_t t[DIM];
    lane_t sum[DIM]; // of l_i over the tip's corners
} wet_cut_t;

FORCE_INLINE wet_cut_t cut_facets(const lane_t *depths) {
    const lane_t one = lane_splat(1);
    lane_t wet[DIM];
    lane_t count = lane_zero();
    EACH(i, DIM) count = lane_add(count, wet[i] = lane_select(lane_is_positive(depths[i]), one, lane_zero()));
    wet_cut_t cut;
    cut.whole = lane_select(lane_less(one, count), one, lane_zero());
    lane_t tip_depth = lane_zero();
    EACH(i, DIM) {
        cut.is_tip[i] = lane_abs(lane_sub(wet[i], cut.whole));
        tip_depth = lane_add_product(tip_depth, cut.is_tip[i], lane_abs(depths[i]));
    }
    cut.size = lane_sub(one, lane_add(cut.whole, cut.whole));
    lane_t rest_sum = lane_zero();
    EACH(i, DIM) {
        const lane_t span = lane_max(lane_add(tip_depth, lane_abs(depths[i])), lane_splat(1e-30F));
        cut.t[i] = lane_mul(lane_div(tip_depth, span), lane_sub(one, cut.is_tip[i]));
        cut.size = lane_mul(cut.size, lane_add(cut.t[i], cut.is_tip[i]));
        rest_sum = lane_add(rest_sum, lane_sub(one, cut.t[i]));
    }
    EACH(i, DIM) cut.sum[i] = lane_add_product(cut.t[i], cut.is_tip[i], rest_sum);
    return cut;
}

FORCE_INLINE facet_weights_t wet_weights(const wet_cut_t *cut) {
    const lane_t size = lane_times(cut->size, 1.0F / SIMPLEX_DIVISOR);
    lane_t rest_sq = lane_zero();
    lane_t mixed[DIM];
    EACH(i, DIM) {
        const lane_t rest = lane_sub(lane_splat(1), cut->t[i]);
        rest_sq = lane_add_product(rest_sq, rest, rest);
        mixed[i] = lane_mul(cut->t[i], rest);
    }
    facet_weights_t weights;
    EACH(i, DIM) {
        EACH(j, i + 1) {
            const lane_t own =
                i == j ? lane_add_product(lane_mul(cut->t[i], cut->t[i]), cut->is_tip[i], rest_sq)
                       : lane_add_product(lane_mul(cut->is_tip[i], mixed[j]), cut->is_tip[j], mixed[i]);
            weights.at[triangle_at(i, j)] = lane_add_product(lane_mul(cut->whole, whole_weight(i, j)), size,
                                                             lane_add_product(own, cut->sum[i], cut->sum[j]));
        }
    }
    return weights;
}

// For facets that are small against the body, each wet part is lumped at its centroid. The volume is still
// exact, as the depth is linear.
typedef struct lumps {
    wvec_t middle;
    lane_t area;
    const packet_t *packet;
    int first;
} lumps_t;

FORCE_INLINE lumps_t lump_facets(const packet_t *packet, int first, const wvec_t *corners,
                                 const wet_cut_t *cut) {
    const lane_t share = lane_add(cut->whole, cut->size);
    const lane_t scale = lane_div(lane_splat(1.0F / DIM), lane_max(share, lane_splat(1e-6F)));
    wvec_t middle = wvec_zero();
    EACH(i, DIM)
    middle = wvec_add_scaled(middle, corners[i], lane_add_product(cut->whole, cut->size, cut->sum[i]));
    return (lumps_t){wvec_scale(middle, scale), lane_mul(share, lane_load(&packet->area[first])), packet,
                     first};
}

// Their exposure and their shadow.
FORCE_INLINE void sums_add_lumps(wet_sums_t *sums, const lumps_t *lumps, wlifted_t plane, wvec_t up) {
    const int first = lumps->first;
    const wvec_t middle = lumps->middle;
    const lane_t area = lumps->area;
    const wvec_t normal = packet_vector(lumps->packet->normal, first);
    const wangular_t lever = wvec_cross(middle, normal);
    lane_t drive[FREEDOMS];
    EACH(i, FREEDOMS) {
        drive[i] = i < DIM ? normal.at[i] : lever.at[i - DIM];
        const lane_t weighted = lane_mul(area, drive[i]);
        EACH(j, i + 1) sums_add(sums, SUM_EXPOSURE + triangle_at(i, j), first, lane_mul(weighted, drive[j]));
    }

    const wlifted_t lifted = wlifted_make(lane_splat(1), middle);
    const wlifted_t shadow = wlifted_scale(lifted, lane_neg(lane_mul(area, wvec_dot(normal, up))));
    const lane_t depth = depth_at(plane, middle);
    EACH(i, LIFTED_DIM) {
        EACH(j, i + 1)
        sums_add(sums, SUM_SHADOW + triangle_at(i, j), first, lane_mul(shadow.at[i], lifted.at[j]));
        sums_add(sums, SUM_DEPTH + i, first, lane_mul(shadow.at[i], depth));
    }
    sums_add(sums, SUM_DEPTH_SQ, first, lane_mul(lane_mul(shadow.at[0], depth), depth));
}

// Adds the exposure of part of each facet, and gives the moments of its area.
FORCE_INLINE void integrate_facets(const packet_t *packet, int first, const wvec_t *corners,
                                   facet_weights_t weights, wet_sums_t *sums, lane_t *moments) {
    const wvec_t normal = packet_vector(packet->normal, first);
    EACH(i, TRIANGLE(DIM)) weights.at[i] = lane_mul(weights.at[i], lane_load(&packet->area[first]));
    wvec_t weighted[DIM]; // the integral of l_i x
    wangular_t levers[DIM];
    wangular_t weighted_levers[DIM];
    lane_t area = lane_zero();
    wvec_t middle = wvec_zero();
    EACH(i, DIM) {
        weighted[i] = wvec_scale(corners[0], weights.at[symmetric_at(i, 0)]);
        EACH(j, DIM - 1)
        weighted[i] = wvec_add_scaled(weighted[i], corners[j + 1], weights.at[symmetric_at(i, j + 1)]);
        EACH(j, DIM) area = lane_add(area, weights.at[symmetric_at(i, j)]);
        middle = wvec_add(middle, weighted[i]);
        levers[i] = wvec_cross(corners[i], normal);
        weighted_levers[i] = wvec_cross(weighted[i], normal);
    }
    moments[0] = area;
    EACH(i, DIM) {
        moments[triangle_at(i + 1, 0)] = middle.at[i];
        EACH(j, i + 1) {
            lane_t sum = lane_mul(corners[0].at[i], weighted[0].at[j]);
            EACH(k, DIM - 1) sum = lane_add_product(sum, corners[k + 1].at[i], weighted[k + 1].at[j]);
            moments[triangle_at(i + 1, j + 1)] = sum;
            sums_add(sums, SUM_EXPOSURE + triangle_at(i, j), first,
                     lane_mul(lane_mul(area, normal.at[i]), normal.at[j]));
        }
    }
    const wangular_t lever = wvec_cross(middle, normal);
    EACH(i, ANGULAR_DIM) {
        EACH(j, DIM)
        sums_add(sums, SUM_EXPOSURE + triangle_at(DIM + i, j), first, lane_mul(lever.at[i], normal.at[j]));
        EACH(j, i + 1) {
            lane_t sum = lane_mul(levers[0].at[i], weighted_levers[0].at[j]);
            EACH(k, DIM - 1) sum = lane_add_product(sum, levers[k + 1].at[i], weighted_levers[k + 1].at[j]);
            sums_add(sums, SUM_EXPOSURE + triangle_at(DIM + i, DIM + j), first, sum);
        }
    }
}
