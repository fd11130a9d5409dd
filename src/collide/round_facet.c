// A ball or a capsule against a facet, in closed form. Each end of the core has a height over the facet and a
// distance beyond each ridge, and all follows from those.
#include "collide/facet.h"
#include "collide/segment.h"

typedef struct round_view {
    vec_t ends[2];
    float heights[2];
    float beyond[DIM][2];
    trimesh_edge_t ridges[DIM];
} round_view_t;

// The stretch of the core that is over the facet, as parts of the way from one end to the other.
static void touch_face(const facet_pair_t *own, const round_view_t *view, manifold_t *manifold) {
    const float slack = pair_slack(&own->pair);
    float stretch[2] = {0, 1};
    for (int k = 0; k < DIM; ++k) {
        const float *beyond = view->beyond[k];
        if (min_float(beyond[0], beyond[1]) > slack) return;
        if (beyond[0] > slack)
            stretch[0] = max_float(stretch[0], min_float(beyond[0] / (beyond[0] - beyond[1]), 1));
        if (beyond[1] > slack)
            stretch[1] = min_float(stretch[1], max_float(beyond[0] / (beyond[0] - beyond[1]), 0));
    }
    const float radius = own->pair.b->radius;
    const float length = (stretch[1] - stretch[0]) * own->pair.b->half.y;
    for (uint32_t i = 0; i < (length > slack ? 2U : 1U) && stretch[0] <= stretch[1]; ++i) {
        const float height = view->heights[0] + stretch[i] * (view->heights[1] - view->heights[0]);
        add_if_near(manifold,
                    point_from_b(vec_lerp(view->ends[0], view->ends[1], stretch[i]), radius, own->up,
                                 height - radius, i),
                    own->pair.margin);
    }
}

// From the nearest point of a ridge to that of the core, which it writes.
static vec_t offset_from_ridge(const facet_pair_t *own, const round_view_t *view, int k, vec_t *on_core) {
    const vec_t from = view->ridges[k].point;
    const vec_t half = vec_scale(vec_sub(own->facet.corners[(k + DIM - 1) % DIM], from), 0.5F);
    const float length = vec_length(half);
    const segment_t ridge = {vec_add(from, half), vec_scale(half, 1 / max_float(length, TINY)), length};
    const float reach = own->pair.b->half.y;
    const segment_t core = {vec_splat(0), vec_scale(view->ends[1], 1 / max_float(reach, TINY)), reach};
    *on_core = segment_at(&core, segment_nearest_to_segment(&core, &ridge));
    return vec_sub(*on_core, segment_at(&ridge, segment_nearest(&ridge, *on_core)));
}

// Whether the core is nearest to a ridge that falls away, and over neither of its facets. A ridge that does
// not fall away is never touched first.
static bool find_ridge(const facet_pair_t *own, const round_view_t *view, closest_t *closest) {
    float least_sq = FLT_MAX;
    for (int k = 0; k < DIM; ++k) {
        if (max_float(view->beyond[k][0], view->beyond[k][1]) <= 0 ||
            !facet_falls_away(own, k, FLAT_EDGE_ANGLE))
            continue;
        vec_t on_core;
        const vec_t offset = offset_from_ridge(own, view, k, &on_core);
        if (vec_length_sq(offset) >= least_sq) continue;
        least_sq = vec_length_sq(offset);
        *closest = (closest_t){vec_sub(on_core, offset), on_core, offset, 0};
    }
    const float radius = own->pair.b->radius;
    if (least_sq > (radius + own->pair.margin) * (radius + own->pair.margin)) return false;
    closest->normal = vec_normalize_or(closest->normal, own->up);
    closest->point_b = vec_add_scaled(closest->point_b, closest->normal, -radius);
    closest->distance = sqrtf(least_sq) - radius;
    for (int k = 0; k < DIM; ++k) {
        if (vec_dot(closest->normal, vec_sub(own->facet.corners[k], closest->point_a)) >
            LEAN_TOLERANCE * radius)
            return false;
    }
    return facet_has_real_edge(own, view->ridges, closest);
}

bool collide_round_facet(const facet_pair_t *own, manifold_t *manifold) {
    round_view_t view;
    view.ends[0] = own->lowest;
    view.ends[1] = vec_neg(own->lowest);
    for (int i = 0; i < 2; ++i)
        view.heights[i] = vec_dot(own->up, vec_sub(view.ends[i], own->facet.corners[0]));
    if (view.heights[0] <= 0) return false;
    for (int k = 0; k < DIM; ++k) {
        view.ridges[k] = trimesh_edge(&own->facet, k);
        for (int i = 0; i < 2; ++i)
            view.beyond[k][i] = vec_dot(view.ridges[k].out, vec_sub(view.ends[i], view.ridges[k].point));
    }
    closest_t closest;
    if (!find_ridge(own, &view, &closest)) {
        touch_face(own, &view, manifold);
    } else if (fabsf(vec_dot(closest.normal, view.ends[0])) < STEEP_SLOPE * own->pair.b->half.y) {
        facet_touch_ridge(own, &closest, manifold); // it may lie along the ridge, or on the facet
    } else {
        set_one_point(manifold, closest.normal,
                      point_from_b(closest.point_b, 0, closest.normal, closest.distance, 0),
                      own->pair.margin);
    }
    return true;
}
