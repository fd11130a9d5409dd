// The manifold of any two convex shapes. The axis of least penetration comes from GJK, with EPA for cylinders
// and cones. The supporting faces along that axis are then clipped against each other.
#include "collide/3d/point_contact.h"
#include "collide/3d/separating_axis.h"

// Returns the witness of b against a plane of a, which is `plane_offset` along `normal` from a's origin.
static witness_t witness_on_plane(const pair_t *pair, const placed_convex_t *b, vec_t normal,
                                  float plane_offset) {
    const vec_t down = basis_unapply(&b->basis, vec_neg(normal));
    uint32_t lowest = 0;
    vec_t local;
    if (is_smooth(pair->b)) {
        local = dvec_round(core_support(pair->b, dvec_from(down), &lowest));
    } else {
        uint32_t *words = pair->cache->words;
        lowest = farthest_vertex(pair->b, down, cached_vertex_b(words[0], pair->b));
        if (words[CACHED_COUNT] == 0) words[0] = cache_vertices(0, lowest); // with no simplex, it is a hint
        local = core_vertex(pair->b, lowest);
    }
    const vec_t on_b = basis_apply(&b->basis, local);
    const float distance = (vec_dot(normal, pair->b_in_a.position) - plane_offset) + vec_dot(normal, on_b);
    return (witness_t){normal, on_b, distance, {0, 0}, {lowest, lowest}};
}

// The fast path for floors and walls. A face of the box a is the best axis if b's lowest point is over it, or
// is nearer to it than to any other face. Returns whether the witness is valid.
static bool try_box_face(const pair_t *pair, const placed_convex_t *b, witness_t *witness) {
    const vec_t half = pair->a->half;
    const vec_t offset = pair->b_in_a.position;
    const vec_t beyond = vec_sub(vec_abs(offset), half);
    const int axis = beyond.z > max_float(beyond.x, beyond.y) ? 2 : beyond.y > beyond.x;
    const vec_t unit = vec_axis(axis);
    *witness =
        witness_on_plane(pair, b, vec_scale(unit, copysignf(1, vec_at(offset, axis))), vec_at(half, axis));
    if (witness->distance - pair->b->radius > pair->margin) return true;
    const vec_t across = vec_mul(vec_abs(vec_add(offset, witness->on_b)), vec_sub(vec_splat(1), unit));
    return vec_largest(vec_sub(across, half)) <= min_float(witness->distance, 0);
}

static vertex_set_t touching_vertices(const placed_convex_t *convex, vec_t direction) {
    const uint32_t vertex = farthest_vertex(convex->geometry, basis_unapply(&convex->basis, direction), 0);
    return (vertex_set_t){vertex, vertex};
}

static witness_t witness_of_smooth(const pair_t *pair, const placed_pair_t *placed) {
    const closest_t closest = geometry_distance(pair->a, pair->b, pair->b_in_a);
    const vec_t on_surface = vec_sub(closest.point_b, pair->b_in_a.position);
    return (witness_t){closest.normal, vec_add_scaled(on_surface, closest.normal, pair->b->radius),
                       closest.distance + pair->a->radius + pair->b->radius,
                       touching_vertices(&placed->a, closest.normal),
                       touching_vertices(&placed->b, vec_neg(closest.normal))};
}

// Makes a one-point manifold, with the feature id that clipping would give.
static inline void one_point_at_witness(const pair_t *pair, const witness_t *witness, uint32_t feature_a,
                                        uint32_t feature_b, manifold_t *manifold) {
    const manifold_point_t point = point_from_b(witness->on_b, pair->b->radius, witness->normal,
                                                manifold->gap, feature_id(feature_a, feature_b));
    set_one_point(manifold, witness->normal, point, pair->margin);
}

static void manifold_from_witness(const pair_t *pair, const placed_pair_t *placed, const witness_t *witness,
                                  manifold_t *manifold) {
    const vec_t normal = witness->normal;
    manifold->gap = witness->distance - pair->a->radius - pair->b->radius;
    if (manifold->gap > pair->margin) return;
    const bool is_slow = pair->extra_margin == 0;
    if (is_ball(pair->b) || (is_slow && touches_with_vertex(&placed->b, vec_neg(normal), witness->b))) {
        one_point_at_witness(pair, witness, FACE_FEATURE,
                             is_ball(pair->b) ? 0 : vertex_feature(witness->b.first), manifold);
        return;
    }
    if (is_slow && touches_with_vertex(&placed->a, normal, witness->a)) {
        one_point_at_witness(pair, witness, vertex_feature(witness->a.first), FACE_FEATURE, manifold);
        return;
    }
    support_face_t a;
    support_face_t b;
    find_support_face(&placed->a, normal, witness->a, placed->b.origin, pair_slack(pair), &a);
    find_support_face(&placed->b, vec_neg(normal), witness->b, placed->a.origin, pair_slack(pair), &b);
    if (edges_cross_steeply(witness, &a, &b)) {
        one_point_at_witness(pair, witness, edge_feature_between(witness->a.first, witness->a.second),
                             edge_feature_between(witness->b.first, witness->b.second), manifold);
    } else {
        clip_support_faces(pair, witness, &a, &b, manifold);
    }
}

void collide_convex(const pair_t *pair, manifold_t *manifold) {
    const placed_pair_t placed = place_pair(pair);
    witness_t witness;
    if (pair->a->type != ED_GEOMETRY_BOX || !try_box_face(pair, &placed.b, &witness)) {
        const bool smooth = is_smooth(pair->a) || is_smooth(pair->b);
        witness = smooth ? witness_of_smooth(pair, &placed) : find_separating_axis(pair, &placed);
    }
    manifold_from_witness(pair, &placed, &witness, manifold);
}

void collide_plane(const pair_t *pair, manifold_t *manifold) {
    const placed_pair_t placed = place_pair(pair);
    const witness_t witness = witness_on_plane(pair, &placed.b, vec_axis(1), 0);
    manifold_from_witness(pair, &placed, &witness, manifold);
}
