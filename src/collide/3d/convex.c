// Any two forms: find the best axis, and then the overlap of the patches that face each other along it.
#include "collide/3d/search.h"
#include "collide/3d/steep.h"

// b against the plane of a that has this normal, and is `level` along it from a's origin.
static witness_t witness_on_plane(const pair_t *pair, const form_t *b, vec_t normal, float level) {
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
    const float distance = (vec_dot(normal, pair->b_in_a.position) - level) + vec_dot(normal, on_b);
    return (witness_t){normal, on_b, distance, {0, 0}, {lowest, lowest}};
}

// The quick way with floors and walls. A face of the box a is the best axis if b's lowest point is over it,
// or is nearer to it than to any other face.
static bool try_box_face(const pair_t *pair, const form_t *b, witness_t *witness) {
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

static vertex_set_t touching_vertices(const form_t *form, vec_t direction) {
    const uint32_t vertex = farthest_vertex(form->geometry, basis_unapply(&form->basis, direction), 0);
    return (vertex_set_t){vertex, vertex};
}

static witness_t witness_of_smooth(const pair_t *pair, const forms_t *forms) {
    const closest_t closest = geometry_distance(pair->a, pair->b, pair->b_in_a);
    const vec_t on_surface = vec_sub(closest.point_b, pair->b_in_a.position);
    return (witness_t){closest.normal, vec_add_scaled(on_surface, closest.normal, pair->b->radius),
                       closest.distance + pair->a->radius + pair->b->radius,
                       touching_vertices(&forms->a, closest.normal),
                       touching_vertices(&forms->b, vec_neg(closest.normal))};
}

// The feature is the one that the clipper would give.
static inline void touch_at_witness(const pair_t *pair, const witness_t *witness, uint32_t part_a,
                                    uint32_t part_b, manifold_t *manifold) {
    const manifold_point_t point = point_from_b(witness->on_b, pair->b->radius, witness->normal,
                                                manifold->gap, feature_of(part_a, part_b));
    set_one_point(manifold, witness->normal, point, pair->margin);
}

static void touch_at(const pair_t *pair, const forms_t *forms, const witness_t *witness,
                     manifold_t *manifold) {
    const vec_t normal = witness->normal;
    manifold->gap = witness->distance - pair->a->radius - pair->b->radius;
    if (manifold->gap > pair->margin) return;
    const bool is_slow = pair->spread == 0;
    if (is_ball(pair->b) || (is_slow && touches_with_tip(&forms->b, vec_neg(normal), witness->b))) {
        touch_at_witness(pair, witness, FACE_PART, is_ball(pair->b) ? 0 : vertex_part(witness->b.first),
                         manifold);
        return;
    }
    if (is_slow && touches_with_tip(&forms->a, normal, witness->a)) {
        touch_at_witness(pair, witness, vertex_part(witness->a.first), FACE_PART, manifold);
        return;
    }
    patch_t a;
    patch_t b;
    patch_facing(&forms->a, normal, witness->a, forms->b.origin, pair_slack(pair), &a);
    patch_facing(&forms->b, vec_neg(normal), witness->b, forms->a.origin, pair_slack(pair), &b);
    if (edges_cross_steeply(witness, &a, &b)) {
        touch_at_witness(pair, witness, edge_between(witness->a.first, witness->a.second),
                         edge_between(witness->b.first, witness->b.second), manifold);
    } else {
        clip_patches(pair, witness, &a, &b, manifold);
    }
}

void collide_convex(const pair_t *pair, manifold_t *manifold) {
    const forms_t forms = forms_of(pair);
    witness_t witness;
    if (pair->a->type != ED_GEOMETRY_BOX || !try_box_face(pair, &forms.b, &witness)) {
        const bool smooth = is_smooth(pair->a) || is_smooth(pair->b);
        witness = smooth ? witness_of_smooth(pair, &forms) : search_axis(pair, &forms);
    }
    touch_at(pair, &forms, &witness, manifold);
}

void collide_plane(const pair_t *pair, manifold_t *manifold) {
    const forms_t forms = forms_of(pair);
    const witness_t witness = witness_on_plane(pair, &forms.b, vec_axis(1), 0);
    touch_at(pair, &forms, &witness, manifold);
}
