#include "collide/round_facet.h"

void round_facets_collide(facet_pair_t *facet_pairs, uint32_t count) {
#define ROUND_FACETS_ROW(id, name) [id] = DIM_SYMBOL(round_facets_##name),
    static round_facets_fn *const kernels[] = {FOR_EACH_PATH(ROUND_FACETS_ROW)};
    ASSERT(count <= MAX_ROUND_FACETS);
    facet_pair_t *round[MAX_ROUND_FACETS];
    uint32_t round_count = 0;
    for (uint32_t i = 0; i < count; ++i) {
        if (facet_pairs[i].pair.b->radius > 0) round[round_count++] = &facet_pairs[i];
    }
    if (round_count) kernels[facet_pairs->pair.a->mesh->path](round, round_count);
}

// Whether the core is nearest to a convex edge, and over neither of its facets. An edge that is not convex is
// never touched first.
static bool find_edge_contact(const facet_pair_t *facet_pair, closest_t *closest) {
    const round_contact_t *round = &facet_pair->round;
    const float radius = facet_pair->pair.b->radius;
    if (round->edge.distance_sq > (radius + facet_pair->pair.margin) * (radius + facet_pair->pair.margin))
        return false;
    closest->normal = vec_normalize_or(round->edge.offset, facet_pair->up);
    closest->point_a = vec_sub(round->edge.on_core, round->edge.offset);
    closest->point_b = vec_add_scaled(round->edge.on_core, closest->normal, -radius);
    closest->distance = sqrtf(round->edge.distance_sq) - radius;
    float lean = -FLT_MAX;
    FOR_EACH_AXIS lean =
        max_float(lean, vec_dot(closest->normal, vec_sub(facet_pair->facet.corners[axis], closest->point_a)));
    if (lean > LEAN_TOLERANCE * radius) return false;
    trimesh_edge_t edges[DIM];
    FOR_EACH_AXIS edges[axis] = trimesh_edge(&facet_pair->facet, axis);
    return facet_is_at_active_edge(facet_pair, edges, closest);
}

bool collide_round_facet(const facet_pair_t *facet_pair, manifold_t *manifold) {
    if (vec_dot(facet_pair->up, vec_sub(facet_pair->lowest, facet_pair->facet.corners[0])) <= 0) return false;
    closest_t closest;
    if (!find_edge_contact(facet_pair, &closest)) {
        for (uint32_t i = 0; i < 2; ++i) {
            add_if_near(manifold,
                        (manifold_point_t){facet_pair->round.face[i].position,
                                           facet_pair->round.face[i].separation, i},
                        facet_pair->pair.margin);
        }
    } else if (fabsf(vec_dot(closest.normal, facet_pair->lowest)) <
               STEEP_SLOPE * facet_pair->pair.b->half.y) {
        facet_edge_contact(facet_pair, &closest, manifold); // b may lie along the edge, or on the facet
    } else {
        set_one_point(manifold, closest.normal,
                      point_from_b(closest.point_b, 0, closest.normal, closest.distance, 0),
                      facet_pair->pair.margin);
    }
    return true;
}
