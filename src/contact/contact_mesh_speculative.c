// Speculative contacts with the facets that a moving shape has yet to reach.
#include "contact/contact_mesh.h"
#include "geometry/queries/trimesh_queries.h"

// In radians. Past it a chord says too little of the way, and the sweep takes over.
#define MOST_FORESEEN_TURN 0.7F

typedef struct facet_look {
    const trimesh_meeting_t *own;
    const trimesh_facet_t *facet;
} facet_look_t;

static void compare_facet_at(const void *context, transform_t b_in_a, manifold_t *manifold) {
    const facet_look_t *look = context;
    narrow_context_t later = meeting_ahead(look->own->meeting, b_in_a);
    pair_t pair = look->own->pair;
    pair.b_in_a = b_in_a;
    facet_pair_t placed;
    facet_pair_init(&placed, &pair, look->facet,
                    (inner_ball_t){meeting_middle(&later), look->own->middle.radius});
    meet_facet_now(&later, &placed, manifold);
    if (later.is_mended) manifold->point_count = 0;
}

// What leaves a facet by a gentle ridge meets the next one, so only a sharp ridge can be missed.
void trimesh_look_ahead(const trimesh_meeting_t *own, const trimesh_facet_t *facet,
                        const facet_pair_t *placed, uint32_t ridges, manifold_t *manifold) {
    const facet_look_t look = {own, facet};
    speculative_t speculative = own->speculative;
    speculative.collide_at = compare_facet_at;
    speculative.context = &look;
    const float arrival = manifold_arrival(&speculative, manifold);
    own->meeting->is_speculative |= arrival > HORIZON && arrival < NOTICE;
    if (arrival > HORIZON) return;
    if (vec_dot(manifold->normal, placed->up) < 1 - 1e-6F ||
        facet_reaches_ridges(placed, ridges, manifold, vec_scale(speculative.translation, arrival), 0))
        own->meeting->is_speculative |= manifold_speculate(&speculative, manifold);
}

void trimesh_widen(const trimesh_meeting_t *own, const facet_pair_t *placed, float gap) {
    const float spread = meeting_spread(own->meeting, &own->speculative, placed->up);
    if (spread == 0 || facet_pair_height(placed) < -own->pair.margin / 4) return;
    facet_pair_t wide = *placed;
    wide.pair.margin += min_float(spread + max_float(gap, 0), MOST_SPREAD * own->pair.margin);
    wide.pair.spread = wide.pair.margin - own->pair.margin;
    manifold_t manifold = {.normal = placed->up};
    facet_touch_face(&wide, false, &manifold);
    trimesh_keep(own, placed->facet.index, &manifold, false);
    own->meeting->is_speculative = true;
}

// The point of b's core that will be lowest at the end of the step, and how it gets there.
static vec_t find_leader(const trimesh_meeting_t *own, const facet_pair_t *placed, vec_t *translation) {
    *translation = own->speculative.translation;
    if (!own->turns) return placed->lowest;
    uint32_t hint = placed->lowest_vertex;
    const vec_t local = dvec_round(
        core_support(own->pair.b, dvec_from(rot_unapply(own->turned, vec_neg(placed->up))), &hint));
    const vec_t leader = rot_apply(own->pair.b_in_a.rotation, local);
    *translation = vec_add(*translation, vec_sub(rot_apply(own->turned, local), leader));
    return leader;
}

// b gets the plane of each facet that it will come down on. On a bend, it would otherwise go straight on and
// sink in, and being pushed out would lift it for nothing.
static bool reach_plane(trimesh_meeting_t *own, const facet_pair_t *placed, vec_t leader, vec_t translation) {
    float time = 0;
    translation = vec_add(vec_scale(translation, HORIZON), own->lead);
    if (!facet_find_arrival(placed, leader, translation, &time)) return false;
    own->meeting->is_on_bend = true;
    if (meeting_is_occluded(own->meeting, own->speculative.translation, time)) return true;
    const float radius = own->pair.b->radius;
    const float gap = vec_dot(placed->up, vec_sub(leader, placed->facet.corners[0])) - radius;
    manifold_t manifold = {placed->up, 1, gap, {point_from_b(leader, radius, placed->up, gap, 0)}};
    if (placed->pair.a->mesh->is_solid) { // its side may be hidden against a neighbour
        narrow_context_t later = meeting_ahead(own->meeting, own->pair.b_in_a);
        pair_t pair = own->pair;
        later.b_in_a.position = pair.b_in_a.position =
            vec_add_scaled(pair.b_in_a.position, translation, time);
        facet_pair_t arrived = *placed;
        FOR_EACH_AXIS arrived.facet.corners[axis] =
            vec_add_scaled(placed->facet.corners[axis], translation, -time);
        arrived.pair = pair;
        manifold_t there = {placed->up, 1, 0, {point_from_b(leader, radius, placed->up, 0, 0)}};
        if (!own->meeting->has_parts || !body_is_dynamic(later.world, later.a->body))
            facet_mend_seams(&later, &arrived, &there);
        if (later.is_mended) return true;
    }
    own->is_sure = true;
    trimesh_keep(own, placed->facet.index, &manifold, true);
    if (gap > own->pair.margin) trimesh_widen(own, placed, gap);
    return true;
}

static bool has_edge(const facet_pair_t *facet) {
    bool falls_away = false;
    for (int k = 0; k < DIM; ++k)
        falls_away |= facet_falls_away(facet, k, FLAT_EDGE_ANGLE);
    return falls_away;
}

// As for convex scenery. b is cast with the motion that it has at the facet.
static void reach_edge(trimesh_meeting_t *own, trimesh_facet_t *facet, const facet_pair_t *placed) {
    speculative_t speculative = own->speculative;
    if (own->turns) {
        vec_t arm = vec_splat(0);
        FOR_EACH_AXIS arm = vec_add_scaled(arm, placed->facet.corners[axis], 1.0F / DIM);
        const vec_t local = vec_min(
            vec_max(rot_unapply(speculative.b_in_a.rotation, arm), vec_sub(own->box.middle, own->box.half)),
            vec_add(own->box.middle, own->box.half));
        speculative.translation =
            vec_add(speculative.translation,
                    vec_sub(rot_apply(own->turned, local), rot_apply(speculative.b_in_a.rotation, local)));
    }
    speculative.delta_angle = angular_splat(0);
    cast_hit_t hit;
    if (-vec_dot(placed->parting, speculative.translation) < placed->distance ||
        facet_cast(own->pair.a, facet, own->pair.b, speculative.b_in_a, speculative.translation, 1, &hit) !=
            CAST_HIT)
        return;
    own->meeting->is_speculative = true;
    if (meeting_is_occluded(own->meeting, own->speculative.translation, hit.fraction)) return;
    const transform_t then = {
        vec_add_scaled(speculative.b_in_a.position, speculative.translation, hit.fraction),
        speculative.b_in_a.rotation};
    manifold_t manifold;
    compare_facet_at(&(facet_look_t){own, facet}, then, &manifold);
    manifold_take_back(&speculative, hit.fraction, 0, &manifold);
    own->is_sure |= manifold.point_count > 0;
    trimesh_keep(own, facet->index, &manifold, false);
}

void trimesh_anticipate(trimesh_meeting_t *own, trimesh_facet_t *facet, const facet_pair_t *placed,
                        float gap) {
    if (own->turns && angular_length(own->speculative.delta_angle) > MOST_FORESEEN_TURN) return;
    vec_t translation;
    const vec_t leader = find_leader(own, placed, &translation);
    if (reach_plane(own, placed, leader, translation)) return;
    const float lowest =
        vec_dot(placed->up, vec_sub(vec_add(leader, translation), placed->facet.corners[0])) -
        own->pair.b->radius;
    if (own->meeting->travel > max_float(gap, own->pair.margin) && has_edge(placed) &&
        min_float(lowest, facet_pair_height(placed)) <= -2 * pair_slack(&own->pair))
        reach_edge(own, facet, placed);
}

// The facets round a corner each give a plane, and b may cross any of those and still miss the corner. So a
// first touch there is checked against the level as a whole.
bool trimesh_is_near_miss(const trimesh_meeting_t *own) {
    const float touch = touch_gap(own->pair.margin);
    float arrival = FLT_MAX;
    for (uint32_t i = 0; i < own->patches->count; ++i) {
        const manifold_t *manifold = &own->patches->list[i].manifold;
        if (manifold_least_separation(manifold) <= touch) return false;
        arrival = min_float(arrival, manifold_arrival(&own->speculative, manifold));
    }
    if (arrival > HORIZON) return false;
    const transform_t none = {vec_splat(0), rot_identity()};
    const sweep_t still = {.body = none, .local = none};
    const sweep_t path = {own->speculative.b_in_a, vec_scale(own->speculative.translation, HORIZON),
                          angular_scale(own->speculative.delta_angle, HORIZON), none,
                          geometry_extent(own->pair.b, vec_splat(0)).core_reach};
    float time = 1;
    return geometry_time_of_impact(own->pair.a, &still, own->pair.b, &path, touch / 2, touch / 2, 1, &time) ==
           CAST_MISS;
}
