// A ball or a capsule against a facet, in closed form. Each end of the core has a height over the facet and a
// distance beyond each edge, and the contact follows from those.
#include "collide/facet.h"
#include "collide/segment.h"

typedef struct round_view {
    vec_t ends[2];
    float heights[2];
    float beyond[DIM][2];
    trimesh_edge_t edges[DIM];
} round_view_t;

// Makes a face contact from the part of the core that is over the facet. The part's ends are fractions of the
// way along the core.
static void round_face_contact(const facet_pair_t *facet_pair, const round_view_t *view,
                               manifold_t *manifold) {
    const float slack = pair_slack(&facet_pair->pair);
    float range[2] = {0, 1};
    for (int k = 0; k < DIM; ++k) {
        const float *beyond = view->beyond[k];
        if (min_float(beyond[0], beyond[1]) > slack) return;
        if (beyond[0] > slack)
            range[0] = max_float(range[0], min_float(beyond[0] / (beyond[0] - beyond[1]), 1));
        if (beyond[1] > slack)
            range[1] = min_float(range[1], max_float(beyond[0] / (beyond[0] - beyond[1]), 0));
    }
    const float radius = facet_pair->pair.b->radius;
    const float length = (range[1] - range[0]) * facet_pair->pair.b->half.y;
    for (uint32_t i = 0; i < (length > slack ? 2U : 1U) && range[0] <= range[1]; ++i) {
        const float height = view->heights[0] + range[i] * (view->heights[1] - view->heights[0]);
        add_if_near(manifold,
                    point_from_b(vec_lerp(view->ends[0], view->ends[1], range[i]), radius, facet_pair->up,
                                 height - radius, i),
                    facet_pair->pair.margin);
    }
}

// Returns the offset from the nearest point of edge k to the nearest point of the core, and writes the
// latter.
static vec_t offset_from_edge(const facet_pair_t *facet_pair, const round_view_t *view, int k,
                              vec_t *on_core) {
    const vec_t from = view->edges[k].point;
    const vec_t half = vec_scale(vec_sub(facet_pair->facet.corners[(k + DIM - 1) % DIM], from), 0.5F);
    const float length = vec_length(half);
    const segment_t edge = {vec_add(from, half), vec_scale(half, 1 / max_float(length, TINY)), length};
    const float reach = facet_pair->pair.b->half.y;
    const segment_t core = {vec_splat(0), vec_scale(view->ends[1], 1 / max_float(reach, TINY)), reach};
    *on_core = segment_at(&core, segment_nearest_to_segment(&core, &edge));
    return vec_sub(*on_core, segment_at(&edge, segment_nearest(&edge, *on_core)));
}

// Whether the core is nearest to a convex edge, and over neither of its facets. An edge that is not convex is
// never touched first.
static bool find_edge_contact(const facet_pair_t *facet_pair, const round_view_t *view, closest_t *closest) {
    float least_sq = FLT_MAX;
    for (int k = 0; k < DIM; ++k) {
        if (max_float(view->beyond[k][0], view->beyond[k][1]) <= 0 ||
            !facet_edge_is_convex(facet_pair, k, FLAT_EDGE_ANGLE))
            continue;
        vec_t on_core;
        const vec_t offset = offset_from_edge(facet_pair, view, k, &on_core);
        if (vec_length_sq(offset) >= least_sq) continue;
        least_sq = vec_length_sq(offset);
        *closest = (closest_t){vec_sub(on_core, offset), on_core, offset, 0};
    }
    const float radius = facet_pair->pair.b->radius;
    if (least_sq > (radius + facet_pair->pair.margin) * (radius + facet_pair->pair.margin)) return false;
    closest->normal = vec_normalize_or(closest->normal, facet_pair->up);
    closest->point_b = vec_add_scaled(closest->point_b, closest->normal, -radius);
    closest->distance = sqrtf(least_sq) - radius;
    for (int k = 0; k < DIM; ++k) {
        if (vec_dot(closest->normal, vec_sub(facet_pair->facet.corners[k], closest->point_a)) >
            LEAN_TOLERANCE * radius)
            return false;
    }
    return facet_is_at_active_edge(facet_pair, view->edges, closest);
}

bool collide_round_facet(const facet_pair_t *facet_pair, manifold_t *manifold) {
    round_view_t view;
    view.ends[0] = facet_pair->lowest;
    view.ends[1] = vec_neg(facet_pair->lowest);
    for (int i = 0; i < 2; ++i)
        view.heights[i] = vec_dot(facet_pair->up, vec_sub(view.ends[i], facet_pair->facet.corners[0]));
    if (view.heights[0] <= 0) return false;
    for (int k = 0; k < DIM; ++k) {
        view.edges[k] = trimesh_edge(&facet_pair->facet, k);
        for (int i = 0; i < 2; ++i)
            view.beyond[k][i] = vec_dot(view.edges[k].out, vec_sub(view.ends[i], view.edges[k].point));
    }
    closest_t closest;
    if (!find_edge_contact(facet_pair, &view, &closest)) {
        round_face_contact(facet_pair, &view, manifold);
    } else if (fabsf(vec_dot(closest.normal, view.ends[0])) < STEEP_SLOPE * facet_pair->pair.b->half.y) {
        facet_edge_contact(facet_pair, &closest, manifold); // b may lie along the edge, or on the facet
    } else {
        set_one_point(manifold, closest.normal,
                      point_from_b(closest.point_b, 0, closest.normal, closest.distance, 0),
                      facet_pair->pair.margin);
    }
    return true;
}
