// A conservative cull of a mesh's facets against a moving OBB or capsule, by the separating axis test (SAT),
// with a facet in each lane.
#include "geometry/trimesh/box_path.h"
#include "math/eights.h"
#include "math/wide.h"

#include DIM_HEADER(geometry/trimesh, wide_facet.h)

typedef struct span {
    lane_t low, high;
} span_t;

FORCE_INLINE span_t span_with(span_t span, lane_t value) {
    return (span_t){lane_min(span.low, value), lane_max(span.high, value)};
}

// The separation of two intervals, which is negative where they overlap.
FORCE_INLINE lane_t span_gap(span_t span, float low, float high) {
    return lane_max(lane_sub(span.low, lane_splat(high)), lane_sub(lane_splat(low), span.high));
}

FORCE_INLINE mask_t overlaps_box(const wvec_t *corners, const aabb_t *box) {
    lane_t gap = lane_splat(-FLT_MAX);
    EACH(axis, DIM) {
        span_t span = {corners[0].at[axis], corners[0].at[axis]};
        EACH(i, DIM - 1) span = span_with(span, corners[i + 1].at[axis]);
        gap = lane_max(gap, span_gap(span, vec_at(box->low, axis), vec_at(box->high, axis)));
    }
    return lane_at_most(gap, lane_zero());
}

// ---- An OBB

// How far the facet is beyond one face of the box at both ends.
FORCE_INLINE lane_t face_gap(const box_path_t *path, const wvec_t *corners) {
    span_t spans[DIM];
    EACH(axis, DIM) spans[axis] = (span_t){lane_splat(FLT_MAX), lane_splat(-FLT_MAX)};
    EACH(end, 2) {
        EACH(i, DIM) {
            const wvec_t offset = wvec_sub(corners[i], wvec_splat(path->centers[end]));
            EACH(axis, DIM)
            spans[axis] = span_with(spans[axis], wvec_dot(wvec_splat(path->bases[end].axis[axis]), offset));
        }
    }
    lane_t gap = lane_splat(-FLT_MAX);
    EACH(axis, DIM)
    gap = lane_max(gap, span_gap(spans[axis], -vec_at(path->half, axis), vec_at(path->half, axis)));
    return gap;
}

// The lanes in which the box is near the facet's plane. Rounding makes a sliver's normal inaccurate, and the
// margin for that grows with the distance from its corner. The inner side of a solid mesh is never clear,
// since a shape there has to be pushed out.
FORCE_INLINE mask_t is_near_plane(const path_search_t *search, const wvec_t *corners) {
    const box_path_t *path = search->path;
    const wide_normal_t plane = wide_facet_normal(corners);
    const wvec_t normal = plane.direction;
    span_t span = {lane_splat(FLT_MAX), lane_splat(-FLT_MAX)};
    EACH(end, 2) {
        const wvec_t offset = wvec_sub(wvec_splat(path->centers[end]), corners[0]);
        const lane_t height = wvec_dot(normal, offset);
        lane_t reach = lane_mul(lane_times(plane.error_scale, 8 * FLT_EPSILON),
                                lane_add(wvec_length(offset), lane_splat(vec_length(path->half))));
        EACH(axis, DIM) {
            const lane_t rise = lane_abs(wvec_dot(normal, wvec_splat(path->bases[end].axis[axis])));
            reach = lane_add(reach, lane_times(rise, vec_at(path->half, axis)));
        }
        span = (span_t){lane_min(span.low, lane_sub(height, reach)),
                        lane_max(span.high, lane_add(height, reach))};
    }
    const lane_t front = trimesh_is_mirrored(search->trimesh) ? lane_neg(span.high) : span.low;
    return lane_at_most(search->trimesh->mesh->is_solid ? front : span_gap(span, 0, 0),
                        lane_times(wvec_length(normal), search->plane_clearance));
}

FORCE_INLINE uint32_t near_obb(const path_search_t *search, const wvec_t *corners, uint32_t near) {
    near &= mask_bits(is_near_plane(search, corners));
    if (!near) return 0;
    return near &
           mask_bits(lane_at_most(face_gap(search->path, corners), lane_splat(search->face_clearance)));
}

// ---- A ball or a capsule

typedef struct round_cull {
    wvec_t corners[DIM]; // from the shape's first centre
    wvec_t tips[2], translation;
    lane_t reach; // the distance from the core within which a facet is kept
} round_cull_t;

// Returns how far the core's path is beyond the facet along an axis, as `high`, and how far short of it, as
// `low`. All the corners are projected, so an axis that rounding has turned is as valid as any.
FORCE_INLINE span_t gaps_along(const round_cull_t *cull, wvec_t axis) {
    const lane_t corner = wvec_dot(axis, cull->corners[0]);
    span_t facet = {corner, corner};
    EACH(i, DIM - 1) facet = span_with(facet, wvec_dot(axis, cull->corners[i + 1]));
    const lane_t move = wvec_dot(axis, cull->translation);
    const lane_t first = lane_abs(wvec_dot(axis, cull->tips[0]));
    const lane_t last = lane_abs(wvec_dot(axis, cull->tips[1]));
    return (span_t){lane_sub(facet.low, lane_max(first, lane_add(move, last))),
                    lane_sub(lane_min(lane_neg(first), lane_sub(move, last)), facet.high)};
}

// The axis may have any length. The constant covers one whose square underflows.
FORCE_INLINE uint32_t is_within_reach(const round_cull_t *cull, wvec_t axis, lane_t gap) {
    return mask_bits(
        lane_at_most(gap, lane_mul(cull->reach, lane_add(wvec_length(axis), lane_splat(1e-18F)))));
}

// Returns the offset to the facet's centroid from the nearest point of the core at the start. For a facet
// that is small against the shape, no axis separates much better.
FORCE_INLINE wvec_t axis_to_centroid(const round_cull_t *cull, vec_t tip) {
    wvec_t sum = cull->corners[0];
    EACH(i, DIM - 1) sum = wvec_add(sum, cull->corners[i + 1]);
    const wvec_t centroid = wvec_scale(sum, lane_splat(1.0F / DIM));
    const lane_t along =
        lane_times(wvec_dot(centroid, cull->tips[0]), 1 / max_float(vec_length_sq(tip), TINY));
    return wvec_sub(centroid, wvec_scale(cull->tips[0], lane_clamp(along, lane_splat(-1), lane_splat(1))));
}

FORCE_INLINE uint32_t near_round(const path_search_t *search, const wvec_t *corners, uint32_t near) {
    const box_path_t *path = search->path;
    round_cull_t cull = {.tips = {wvec_splat(path->tips[0]), wvec_splat(path->tips[1])},
                         .translation = wvec_splat(search->translation)};
    EACH(i, DIM) cull.corners[i] = wvec_sub(corners[i], wvec_splat(path->centers[0]));
    const wide_normal_t plane = wide_facet_normal(cull.corners);
    lane_t size_sq = wvec_dot(cull.translation, cull.translation);
    EACH(i, DIM) size_sq = lane_max(size_sq, wvec_dot(cull.corners[i], cull.corners[i]));
    cull.reach = lane_add(lane_splat(path->radius + search->plane_clearance),
                          lane_times(lane_sqrt(size_sq), 8 * FLT_EPSILON));

    span_t gaps = gaps_along(&cull, plane.direction);
    const lane_t front = trimesh_is_mirrored(search->trimesh) ? gaps.low : gaps.high;
    near &= is_within_reach(&cull, plane.direction,
                            search->trimesh->mesh->is_solid ? front : lane_max(gaps.low, gaps.high));
    if (!near) return 0;
    wvec_t axes[EDGE_AXES + 1];
    wide_edge_axes(cull.corners, plane.direction, axes);
    axes[EDGE_AXES] = axis_to_centroid(&cull, path->tips[0]);
    EACH(i, EDGE_AXES + 1) {
        gaps = gaps_along(&cull, axes[i]);
        near &= is_within_reach(&cull, axes[i], lane_max(gaps.low, gaps.high));
    }
    return near;
}

// ---- Either

// Returns a bit for each lane whose facet is kept. A vertex is read as four floats, which is safe because the
// mesh's indices follow its last vertex.
FORCE_INLINE uint32_t cull_lanes(const path_search_t *search, const aabb_t *swept, const uint32_t *facets) {
    const mesh_t *mesh = search->trimesh->mesh;
    wvec_t corners[DIM];
    EACH(corner, DIM) {
        const char *vertices[LANES];
        EACH(i, LANES)
        vertices[i] = (const char *)&mesh->vertices[mesh->indices[(size_t)DIM * facets[i] + (size_t)corner]];
        lane_gather(vertices, 0, corners[corner].at, DIM);
        corners[corner] = wvec_mul(corners[corner], wvec_splat(search->trimesh->half));
    }
    const uint32_t near = mask_bits(overlaps_box(corners, swept));
    if (!near) return 0;
    return search->path->radius > 0 ? near_round(search, corners, near) : near_obb(search, corners, near);
}

uint32_t PATH_SYMBOL(path_cull)(const path_search_t *search, const uint32_t *leaves, uint32_t count,
                                uint32_t *facets) {
    ASSERT(count <= MAX_BATCHED_LEAVES);
    const mesh_t *mesh = search->trimesh->mesh;
    const aabb_t swept = aabb_sweep(search->box, search->translation);
    uint32_t all[FACETS_PER_LEAF * MAX_BATCHED_LEAVES + 8];
    uint32_t total = 0;
    for (const uint32_t *leaf = leaves; leaf < leaves + count; ++leaf) {
        const uint32_t first = FACETS_PER_LEAF * *leaf;
        EACH(i, FACETS_PER_LEAF)
        all[total + (uint32_t)i] = mesh->order[min_u32(first + (uint32_t)i, mesh->facet_count - 1)];
        PREFETCH(&mesh->indices[(size_t)DIM * all[total]]);
        total += min_u32(mesh->facet_count - first, FACETS_PER_LEAF);
    }
    eight_fill(&all[total], 0);
    uint32_t found = 0;
    for (uint32_t first = 0; first < total; first += LANES) {
        const uint32_t used = (1U << min_u32(total - first, LANES)) - 1;
        found += eight_pack(&facets[found], &all[first], used & cull_lanes(search, &swept, &all[first]));
    }
    return found;
}
