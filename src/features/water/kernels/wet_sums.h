// The integrals over the wetted parts of one body's facets, with a facet in each lane. The notation is that
// of features/water/mesh/buoyancy_mesh.h.
//
// The wetted surface bounds the submerged volume, all but its cap at the waterplane. Straight above a wetted
// point x stands a column of water of its depth d. So the volume and its moments are integrals over the
// vertical projection of the wetted surface, to which the cap, at a depth of 0, adds nothing.
#pragma once

#include "features/water/kernels/surface.h"
#include "features/water/submerged_moments.h"

// A homogeneous point (1, x), or a plane.
typedef struct whomogeneous {
    lane_t at[HOMOGENEOUS_DIM];
} whomogeneous_t;

DEFINE_PARTWISE(whomogeneous, HOMOGENEOUS_DIM)

FORCE_INLINE whomogeneous_t whomogeneous_make(lane_t first, wvec_t rest) {
    whomogeneous_t result = {{first}};
    EACH(i, DIM) result.at[i + 1] = rest.at[i];
    return result;
}

FORCE_INLINE lane_t depth_at(whomogeneous_t plane, wvec_t x) {
    return lane_add(plane.at[0], wvec_dot(wvec_from(plane.at + 1), x));
}

// These sums do go across lanes, as one body's facets fill all of them. The bits are still the same at every
// lane width, because the order of the additions follows the packet and not the lanes:
//
// Each row has eight accumulators on every instruction set, and facet i of every packet goes to accumulator
// i. A narrower instruction set only takes more passes over a packet. sums_total then adds the eight in one
// fixed tree.
//
// A pass whose lanes are all dry is skipped, so a narrower instruction set skips dry facets that a wider one
// adds. Those add zeros, which change no bit of an accumulator: it starts at +0, and so is never -0.
typedef struct wet_sums {
    alignas(32) float rows[SUM_COUNT][PACKET];
} wet_sums_t;

// Adds to one row. `first` is the facet of the packet that lane 0 holds.
FORCE_INLINE void sums_add(wet_sums_t *sums, int row, int first, lane_t value) {
    lane_store(&sums->rows[row][first], lane_add(lane_load(&sums->rows[row][first]), value));
}

// Totals each row as ((a0 + a4) + (a2 + a6)) + ((a1 + a5) + (a3 + a7)). The rows are transposed first, so
// that each lane totals a row of its own.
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

FORCE_INLINE void sums_add_projected(wet_sums_t *sums, int first, const lane_t *projected,
                                     whomogeneous_t plane) {
    whomogeneous_t depth;
    block_multiply(projected, plane.at, depth.at, HOMOGENEOUS_DIM);
    EACH(i, MOMENTS_SIZE) sums_add(sums, SUM_PROJECTED + i, first, projected[i]);
    EACH(i, HOMOGENEOUS_DIM) sums_add(sums, SUM_DEPTH + i, first, depth.at[i]);
    sums_add(sums, SUM_DEPTH_SQ, first, whomogeneous_dot(depth, plane));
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

// A facet clipped by the surface. The surface cuts off a tip at the one corner that is alone on its side, a
// fraction t of the way from there to each other corner. The wetted part is that tip, or the whole without
// it.
typedef struct wet_cut {
    lane_t whole;       // 1 if the tip is the dry part, and otherwise 0
    lane_t size;        // the tip's fraction of the facet; negative if the tip is dry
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

// For facets that are small against the body, each wetted part is lumped at its centroid. The volume is still
// exact, as the depth is linear.
typedef struct lumps {
    wvec_t middle;
    lane_t area;
    const facet_packet_t *packet;
    int first;
} lumps_t;

FORCE_INLINE lumps_t lump_facets(const facet_packet_t *packet, int first, const wvec_t *corners,
                                 const wet_cut_t *cut) {
    const lane_t fraction = lane_add(cut->whole, cut->size);
    const lane_t scale = lane_div(lane_splat(1.0F / DIM), lane_max(fraction, lane_splat(1e-6F)));
    wvec_t middle = wvec_zero();
    EACH(i, DIM)
    middle = wvec_add_scaled(middle, corners[i], lane_add_product(cut->whole, cut->size, cut->sum[i]));
    return (lumps_t){wvec_scale(middle, scale), lane_mul(fraction, lane_load(&packet->area[first])), packet,
                     first};
}

// Adds the lumps' wetted-area matrix and the moments of their projection.
FORCE_INLINE void sums_add_lumps(wet_sums_t *sums, const lumps_t *lumps, whomogeneous_t plane, wvec_t up) {
    const int first = lumps->first;
    const wvec_t middle = lumps->middle;
    const lane_t area = lumps->area;
    const wvec_t normal = packet_vector(lumps->packet->normal, first);
    const wangular_t angular = wvec_cross(middle, normal);
    lane_t jacobian[DOFS];
    EACH(i, DOFS) {
        jacobian[i] = i < DIM ? normal.at[i] : angular.at[i - DIM];
        const lane_t weighted = lane_mul(area, jacobian[i]);
        EACH(j, i + 1)
        sums_add(sums, SUM_WETTED_AREA + triangle_at(i, j), first, lane_mul(weighted, jacobian[j]));
    }

    const whomogeneous_t homogeneous = whomogeneous_make(lane_splat(1), middle);
    const whomogeneous_t projected =
        whomogeneous_scale(homogeneous, lane_neg(lane_mul(area, wvec_dot(normal, up))));
    const lane_t depth = depth_at(plane, middle);
    EACH(i, HOMOGENEOUS_DIM) {
        EACH(j, i + 1)
        sums_add(sums, SUM_PROJECTED + triangle_at(i, j), first,
                 lane_mul(projected.at[i], homogeneous.at[j]));
        sums_add(sums, SUM_DEPTH + i, first, lane_mul(projected.at[i], depth));
    }
    sums_add(sums, SUM_DEPTH_SQ, first, lane_mul(lane_mul(projected.at[0], depth), depth));
}

// Adds the wetted-area matrix of part of each facet, and gives the moments of that part's area.
FORCE_INLINE void integrate_facets(const facet_packet_t *packet, int first, const wvec_t *corners,
                                   facet_weights_t weights, wet_sums_t *sums, lane_t *moments) {
    const wvec_t normal = packet_vector(packet->normal, first);
    EACH(i, TRIANGLE(DIM)) weights.at[i] = lane_mul(weights.at[i], lane_load(&packet->area[first]));
    wvec_t weighted[DIM]; // the integral of l_i x
    wangular_t angulars[DIM];
    wangular_t weighted_angulars[DIM];
    lane_t area = lane_zero();
    wvec_t middle = wvec_zero();
    EACH(i, DIM) {
        weighted[i] = wvec_scale(corners[0], weights.at[symmetric_at(i, 0)]);
        EACH(j, DIM - 1)
        weighted[i] = wvec_add_scaled(weighted[i], corners[j + 1], weights.at[symmetric_at(i, j + 1)]);
        EACH(j, DIM) area = lane_add(area, weights.at[symmetric_at(i, j)]);
        middle = wvec_add(middle, weighted[i]);
        angulars[i] = wvec_cross(corners[i], normal);
        weighted_angulars[i] = wvec_cross(weighted[i], normal);
    }
    moments[0] = area;
    EACH(i, DIM) {
        moments[triangle_at(i + 1, 0)] = middle.at[i];
        EACH(j, i + 1) {
            lane_t sum = lane_mul(corners[0].at[i], weighted[0].at[j]);
            EACH(k, DIM - 1) sum = lane_add_product(sum, corners[k + 1].at[i], weighted[k + 1].at[j]);
            moments[triangle_at(i + 1, j + 1)] = sum;
            sums_add(sums, SUM_WETTED_AREA + triangle_at(i, j), first,
                     lane_mul(lane_mul(area, normal.at[i]), normal.at[j]));
        }
    }
    const wangular_t angular = wvec_cross(middle, normal);
    EACH(i, ANGULAR_DIM) {
        EACH(j, DIM)
        sums_add(sums, SUM_WETTED_AREA + triangle_at(DIM + i, j), first,
                 lane_mul(angular.at[i], normal.at[j]));
        EACH(j, i + 1) {
            lane_t sum = lane_mul(angulars[0].at[i], weighted_angulars[0].at[j]);
            EACH(k, DIM - 1)
            sum = lane_add_product(sum, angulars[k + 1].at[i], weighted_angulars[k + 1].at[j]);
            sums_add(sums, SUM_WETTED_AREA + triangle_at(DIM + i, DIM + j), first, sum);
        }
    }
}
