// The one-point manifold of two sides that are nearest at a vertex.
#include "collide/2d/sides.h"

typedef struct corner_match {
    vec_t on_reference, on_incident;
    float distance_sq;
} corner_match_t;

static vec_t nearest_on_side(const side_t *side, vec_t point) {
    const vec_t along = vec_sub(side->to, side->from);
    const float t = vec_dot(vec_sub(point, side->from), along) / max_float(vec_length_sq(along), 1e-30F);
    return t >= 1 ? side->to : vec_add_scaled(side->from, along, max_float(t, 0));
}

static void keep_nearer(corner_match_t *best, vec_t on_reference, vec_t on_incident) {
    const float distance_sq = vec_length_sq(vec_sub(on_incident, on_reference));
    if (distance_sq < best->distance_sq) *best = (corner_match_t){on_reference, on_incident, distance_sq};
}

void collide_corners(const pair_t *pair, side_pair_t sides, manifold_t *manifold) {
    const side_t *reference = &sides.reference;
    const side_t *incident = &sides.incident;
    corner_match_t best = {reference->from, incident->from, FLT_MAX};
    keep_nearer(&best, reference->from, nearest_on_side(incident, reference->from));
    keep_nearer(&best, reference->to, nearest_on_side(incident, reference->to));
    keep_nearer(&best, nearest_on_side(reference, incident->from), incident->from);
    keep_nearer(&best, nearest_on_side(reference, incident->to), incident->to);

    const bool flip = sides.reference_is_b;
    const float distance = sqrtf(best.distance_sq);
    const vec_t offset = vec_sub(best.on_incident, best.on_reference);
    const vec_t outward =
        distance > 0.1F * pair_slack(pair) ? vec_normalize_or(offset, sides.normal) : sides.normal;
    const vec_t normal = flip ? vec_neg(outward) : outward;
    const float separation = distance - pair->a->radius - pair->b->radius;
    const vec_t on_b = flip ? best.on_reference : best.on_incident;
    set_one_point(manifold, normal, point_from_b(on_b, pair->b->radius, normal, separation, 0), pair->margin);
}
