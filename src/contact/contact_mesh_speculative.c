// Makes and checks speculative contacts with the facets that a moving shape has yet to reach.
#include "contact/contact_mesh_speculative.h"

#include "collide/round_facet.h"
#include "contact/prediction.h"
#include "geometry/queries/trimesh_queries.h"

// The largest rotation in a step that is predicted, in radians. Beyond it a chord says too little of the
// path, and CCD takes over.
#define MAX_PREDICTED_ANGLE 0.7F

typedef struct facet_query {
    const mesh_context_t *mesh;
    const trimesh_facet_t *facet;
} facet_query_t;

static void collide_facet_at(const void *context, transform_t b_in_a, manifold_t *manifold) {
    const facet_query_t *query = context;
    narrow_context_t later = narrow_at_pose(query->mesh->narrow, b_in_a);
    pair_t pair = query->mesh->pair;
    pair.b_in_a = b_in_a;
    facet_pair_t facet_pair;
    facet_pair_init(&facet_pair, &pair, query->facet,
                    &(inner_ball_t){narrow_inner_center(&later), query->mesh->inner_ball.radius});
    round_facets_collide(&facet_pair, 1);
    collide_corrected_facet(&later, &facet_pair, manifold);
    if (later.is_edge_corrected) manifold->point_count = 0;
}

// A shape that leaves a facet by a gentle edge hits the next facet, so only a sharp edge can be missed.
void mesh_check_speculative(const mesh_context_t *mesh, const trimesh_facet_t *facet,
                            const facet_pair_t *facet_pair, uint32_t edges, manifold_t *manifold) {
    const facet_query_t query = {mesh, facet};
    speculative_t speculative = mesh->speculative;
    speculative.collide_at = collide_facet_at;
    speculative.context = &query;
    const float arrival = manifold_arrival_time(&speculative, manifold);
    mesh->narrow->is_speculative |= arrival > SPECULATIVE_HORIZON && arrival < RECYCLE_HORIZON;
    if (arrival > SPECULATIVE_HORIZON) return;
    if (vec_dot(manifold->normal, facet_pair->up) < 1 - 1e-6F ||
        facet_reaches_edges(facet_pair, edges, manifold, vec_scale(speculative.translation, arrival), 0))
        mesh->narrow->is_speculative |= manifold_speculate(&speculative, manifold);
}

void mesh_extend_manifold(const mesh_context_t *mesh, const facet_pair_t *facet_pair, float gap) {
    const float extra_margin = narrow_extra_margin(mesh->narrow, &mesh->speculative, facet_pair->up);
    if (extra_margin == 0 || facet_pair_height(facet_pair) < -mesh->pair.margin / 4) return;
    facet_pair_t wide = *facet_pair;
    wide.pair.margin += min_float(extra_margin + max_float(gap, 0), MAX_EXTRA_MARGIN * mesh->pair.margin);
    wide.pair.extra_margin = wide.pair.margin - mesh->pair.margin;
    manifold_t manifold = {.normal = facet_pair->up};
    facet_face_contact(&wide, false, &manifold);
    mesh_add_manifold(mesh, facet_pair->facet.index, &manifold, false);
    mesh->narrow->is_speculative = true;
}

// Returns the point of b's core that will be lowest at the end of the step, and gives that point's
// translation.
static vec_t find_leading_point(const mesh_context_t *mesh, const facet_pair_t *facet_pair,
                                vec_t *translation) {
    *translation = mesh->speculative.translation;
    if (!mesh->rotates) return facet_pair->lowest;
    uint32_t hint = facet_pair->lowest_vertex;
    const vec_t local = dvec_round(core_support(
        mesh->pair.b, dvec_from(rot_unapply(mesh->end_rotation, vec_neg(facet_pair->up))), &hint));
    const vec_t leading = rot_apply(mesh->pair.b_in_a.rotation, local);
    *translation = vec_add(*translation, vec_sub(rot_apply(mesh->end_rotation, local), leading));
    return leading;
}

// Gives b the facet's plane if it will land on the facet, and returns whether it will. On a curve, b would
// otherwise go straight on and sink in, and being pushed out would lift it for nothing.
static bool speculate_on_face(mesh_context_t *mesh, const facet_pair_t *facet_pair, vec_t leading,
                              vec_t translation) {
    float time = 0;
    translation = vec_add(vec_scale(translation, SPECULATIVE_HORIZON), mesh->lead);
    if (!facet_find_landing(facet_pair, leading, translation, &time)) return false;
    mesh->narrow->is_on_curve = true;
    if (narrow_is_occluded(mesh->narrow, mesh->speculative.translation, time)) return true;
    const float radius = mesh->pair.b->radius;
    const float gap = vec_dot(facet_pair->up, vec_sub(leading, facet_pair->facet.corners[0])) - radius;
    manifold_t manifold = {facet_pair->up, 1, gap, {point_from_b(leading, radius, facet_pair->up, gap, 0)}};
    if (facet_pair->pair.a->mesh->is_solid) { // the facet may be hidden against a neighbouring shape
        narrow_context_t later = narrow_at_pose(mesh->narrow, mesh->pair.b_in_a);
        pair_t pair = mesh->pair;
        later.b_in_a.position = pair.b_in_a.position =
            vec_add_scaled(pair.b_in_a.position, translation, time);
        facet_pair_t arrived = *facet_pair;
        FOR_EACH_AXIS arrived.facet.corners[axis] =
            vec_add_scaled(facet_pair->facet.corners[axis], translation, -time);
        arrived.pair = pair;
        manifold_t there = {facet_pair->up, 1, 0, {point_from_b(leading, radius, facet_pair->up, 0, 0)}};
        if (!mesh->narrow->has_parts || !body_is_dynamic(later.world, later.a->body))
            facet_correct_internal_edge(&later, &arrived, &there);
        if (later.is_edge_corrected) return true;
    }
    mesh->is_hit_confirmed = true;
    mesh_add_manifold(mesh, facet_pair->facet.index, &manifold, true);
    if (gap > mesh->pair.margin) mesh_extend_manifold(mesh, facet_pair, gap);
    return true;
}

static bool has_convex_edge(const facet_pair_t *facet) {
    bool is_convex = false;
    for (int k = 0; k < DIM; ++k)
        is_convex |= facet_edge_is_convex(facet, k, FLAT_EDGE_ANGLE);
    return is_convex;
}

// Makes a speculative contact at an edge by a shape cast, as for a convex pair. Shape b is cast with the
// motion of its point nearest the facet.
static void speculate_on_edge(mesh_context_t *mesh, trimesh_facet_t *facet, const facet_pair_t *facet_pair) {
    speculative_t speculative = mesh->speculative;
    if (mesh->rotates) {
        vec_t arm = vec_splat(0);
        FOR_EACH_AXIS arm = vec_add_scaled(arm, facet_pair->facet.corners[axis], 1.0F / DIM);
        const vec_t local = vec_min(
            vec_max(rot_unapply(speculative.b_in_a.rotation, arm), vec_sub(mesh->box.middle, mesh->box.half)),
            vec_add(mesh->box.middle, mesh->box.half));
        speculative.translation =
            vec_add(speculative.translation, vec_sub(rot_apply(mesh->end_rotation, local),
                                                     rot_apply(speculative.b_in_a.rotation, local)));
    }
    speculative.delta_angle = angular_splat(0);
    cast_hit_t hit;
    if (-vec_dot(facet_pair->separating_axis, speculative.translation) < facet_pair->distance ||
        facet_cast(mesh->pair.a, facet, mesh->pair.b, speculative.b_in_a, speculative.translation, 1, &hit) !=
            CAST_HIT)
        return;
    mesh->narrow->is_speculative = true;
    if (narrow_is_occluded(mesh->narrow, mesh->speculative.translation, hit.fraction)) return;
    const transform_t then = {
        vec_add_scaled(speculative.b_in_a.position, speculative.translation, hit.fraction),
        speculative.b_in_a.rotation};
    manifold_t manifold;
    collide_facet_at(&(facet_query_t){mesh, facet}, then, &manifold);
    manifold_rewind(&speculative, hit.fraction, 0, &manifold);
    mesh->is_hit_confirmed |= manifold.point_count > 0;
    mesh_add_manifold(mesh, facet->index, &manifold, false);
}

void mesh_speculate(mesh_context_t *mesh, trimesh_facet_t *facet, const facet_pair_t *facet_pair, float gap) {
    if (mesh->rotates && angular_length(mesh->speculative.delta_angle) > MAX_PREDICTED_ANGLE) return;
    vec_t translation;
    const vec_t leading = find_leading_point(mesh, facet_pair, &translation);
    if (speculate_on_face(mesh, facet_pair, leading, translation)) return;
    const float lowest =
        vec_dot(facet_pair->up, vec_sub(vec_add(leading, translation), facet_pair->facet.corners[0])) -
        mesh->pair.b->radius;
    if (mesh->narrow->motion > max_float(gap, mesh->pair.margin) && has_convex_edge(facet_pair) &&
        min_float(lowest, facet_pair_height(facet_pair)) <= -2 * pair_slack(&mesh->pair))
        speculate_on_edge(mesh, facet, facet_pair);
}

// Each facet round a corner gives a plane, and b may cross any of those and still miss the corner. So a first
// touch there is checked by a time of impact against the whole mesh.
bool mesh_is_near_miss(const mesh_context_t *mesh) {
    const float touch = touch_gap(mesh->pair.margin);
    float arrival = FLT_MAX;
    for (uint32_t i = 0; i < mesh->patches->count; ++i) {
        const manifold_t *manifold = &mesh->patches->list[i].manifold;
        if (manifold_least_separation(manifold) <= touch) return false;
        arrival = min_float(arrival, manifold_arrival_time(&mesh->speculative, manifold));
    }
    if (arrival > SPECULATIVE_HORIZON) return false;
    const transform_t none = {vec_splat(0), rot_identity()};
    const sweep_t still = {.body = none, .local = none};
    const sweep_t path = {mesh->speculative.b_in_a,
                          vec_scale(mesh->speculative.translation, SPECULATIVE_HORIZON),
                          angular_scale(mesh->speculative.delta_angle, SPECULATIVE_HORIZON), none,
                          geometry_extent(mesh->pair.b, vec_splat(0)).core_reach};
    float time = 1;
    return geometry_time_of_impact(mesh->pair.a, &still, mesh->pair.b, &path, touch / 2, touch / 2, 1,
                                   &time) == CAST_MISS;
}
