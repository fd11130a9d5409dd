// Any two forms: find the best axis, and then the overlap of the patches that face each other along it.
#include "collide/3d/patch.h"
#include "collide/3d/search.h"

static vec_t smooth_support(const geometry_t *geometry, vec_t direction) {
    const vec_t rim = vec_scale(radial_direction(direction), geometry->half.x);
    const float half = geometry->half.y;
    if (geometry->type == ED_GEOMETRY_CYLINDER) return (vec_t){rim.x, copysignf(half, direction.y), rim.z};
    return 2 * half * direction.y > vec_dot(rim, direction) ? (vec_t){0, half, 0}
                                                            : (vec_t){rim.x, -half, rim.z};
}

// b against the plane of a that has this normal, and is `level` along it from a's origin.
static witness_t witness_on_plane(const pair_t *pair, const form_t *b, vec_t normal, float level) {
    const vec_t down = basis_unapply(&b->basis, vec_neg(normal));
    uint32_t lowest = 0;
    vec_t local;
    if (is_smooth(pair->b)) {
        local = smooth_support(pair->b, down);
    } else {
        // The search keeps a vertex of b in these bits too.
        uint32_t *word = &pair->cache->words[0];
        lowest = farthest_vertex(pair->b, down, min_u32(*word & 0xFFFFU, core_vertex_count(pair->b) - 1));
        if (pair->cache->words[3] == 0) *word = lowest & 0xFFFFU;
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

// Where the surfaces part more steeply than this all round the witness, it is the only point. Others might be
// within the margin, but the pair would have to turn by 7 degrees to need them, and they cost the solver
// time.
#define STEEP_SLOPE 0.12F

static inline float excess_slope(vec_t edge, vec_t outward) {
    const float fall = -vec_dot(edge, outward);
    return fall * fabsf(fall) - STEEP_SLOPE * STEEP_SLOPE * vec_length_sq(edge);
}

// Whether the form touches with one vertex, whose edges all fall away steeply.
static inline bool touches_with_tip(const form_t *form, vec_t direction, vertex_set_t touching) {
    const geometry_t *geometry = form->geometry;
    if (touching.first != touching.second || is_smooth(geometry)) return false;
    const vec_t outward = basis_unapply(&form->basis, direction);
    if (geometry->type == ED_GEOMETRY_CAPSULE) return fabsf(outward.y) > STEEP_SLOPE;
    if (geometry->type != ED_GEOMETRY_HULL) return vec_smallest(vec_abs(outward)) > STEEP_SLOPE;
    const hull_t *hull = geometry->hull;
    const uint32_t tip = touching.first;
    float least = FLT_MAX;
    for (uint32_t i = hull->vertex_neighbors[tip]; i < hull->vertex_neighbors[tip + 1]; ++i)
        least = min_float(
            least, excess_slope(vec_sub(hull->vertices[hull->neighbors[i]], hull->vertices[tip]), outward));
    return least > 0;
}

// The same for two edges. Let the flattest faces beside them slope by alpha and beta, and let the edges cross
// at gamma. The gap opens by sin beta sin gamma along one edge and sin alpha sin gamma along the other, and
// the triple product of the normals is sin alpha sin beta sin gamma.
static inline bool edges_cross_steeply(const witness_t *witness, const patch_t *a, const patch_t *b) {
    if (witness->a.first == witness->a.second || witness->b.first == witness->b.second) return false;
    const vec_t lean_a = vec_cross(witness->normal, a->normal);
    const vec_t lean_b = vec_cross(witness->normal, b->normal);
    if (b->count == 2) {
        const vec_t along = vec_sub(b->corners[1].position, b->corners[0].position);
        return max_float(excess_slope(along, a->normal), excess_slope(vec_neg(along), a->normal)) > 0;
    }
    const float product = vec_dot(lean_a, b->normal);
    return product * product >
           STEEP_SLOPE * STEEP_SLOPE * max_float(vec_length_sq(lean_a), vec_length_sq(lean_b));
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
    if (is_ball(pair->b) || touches_with_tip(&forms->b, vec_neg(normal), witness->b)) {
        touch_at_witness(pair, witness, FACE_PART, is_ball(pair->b) ? 0 : vertex_part(witness->b.first),
                         manifold);
        return;
    }
    if (touches_with_tip(&forms->a, normal, witness->a)) {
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
