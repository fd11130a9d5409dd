// Collides a convex shape with one facet: decides which side the shape is on, and whether the contact is with
// the face or with an active edge.
#include "collide/facet.h"

#include "geometry/primitives/support.h"
#include "geometry/queries/trimesh_queries.h"

enum { MAX_CROSSINGS = 16 };

// Sets the side of the facet that b is on, which is 1 for the front and -1 for the back, and finds b's lowest
// point from that side.
FORCE_INLINE void set_side(facet_pair_t *facet_pair, float side) {
    const pair_t *pair = &facet_pair->pair;
    const int16_t *angles = &pair->a->mesh->edge_angles[(size_t)DIM * facet_pair->facet.index];
    FOR_EACH_AXIS facet_pair->bends[axis] =
        angles[axis] == EDGE_ANGLE_OPEN ? FLT_MAX : -side * (float)angles[axis];
    facet_pair->up = vec_scale(facet_pair->facet.normal, side);
    if (pair->b->radius > 0) {
        const vec_t end = vec_scale(rot_to_basis(pair->b_in_a.rotation).axis[AXIS_Y], pair->b->half.y);
        facet_pair->lowest_vertex = vec_dot(end, facet_pair->up) < 0;
        facet_pair->lowest = vec_scale(end, (float)(2 * (int)facet_pair->lowest_vertex - 1));
    } else {
        facet_find_lowest(facet_pair);
    }
}

void facet_pair_init(facet_pair_t *facet_pair, const pair_t *pair, const trimesh_facet_t *facet,
                     const inner_ball_t *inner_ball) {
    ASSERT(pair->a->type == ED_GEOMETRY_MESH);
    facet_pair->pair = *pair;
    facet_pair->facet.normal = facet->normal;
    facet_pair->facet.index = facet->index;
    facet_pair->inner_ball = *inner_ball;
    facet_pair->separating_axis = vec_splat(0);
    facet_pair->distance = 0;
    FOR_EACH_AXIS facet_pair->facet.corners[axis] = vec_sub(facet->corners[axis], pair->b_in_a.position);
    const bool is_outside =
        vec_dot(facet->normal, vec_sub(inner_ball->center, facet_pair->facet.corners[0])) >= 0;
    facet_pair->is_behind = !is_outside && pair->a->mesh->is_solid;
    facet_pair->is_under = !is_outside && !facet_pair->is_behind && !is_ball(pair->b);
    set_side(facet_pair, is_outside || facet_pair->is_behind ? 1.0F : -1.0F);
}

static float distance_beyond_edge(const trimesh_edge_t *edge, vec_t point) {
    return vec_dot(edge->out, vec_sub(point, edge->point));
}

bool facet_is_at_active_edge(const facet_pair_t *facet_pair, const trimesh_edge_t *edges,
                             const closest_t *closest) {
    if (fabsf(vec_dot(closest->normal, facet_pair->up)) > 1 - 1e-6F) return false;
    bool is_convex = false;
    for (int k = 0; k < DIM; ++k) {
        if (distance_beyond_edge(&edges[k], closest->point_a) < -pair_slack(&facet_pair->pair)) continue;
        is_convex |= facet_edge_is_convex(facet_pair, k, FLAT_EDGE_ANGLE);
        const vec_t beyond = trimesh_beyond(facet_pair->pair.a, &facet_pair->facet, k, edges[k].out);
        if (vec_dot(closest->normal, beyond) > LEAN_TOLERANCE) return false;
    }
    // A concave edge can be active too, but only from underneath.
    return is_convex || vec_dot(closest->normal, facet_pair->up) > 0;
}

// Whether a contact point really penetrates the mesh. A point can be far under the facet and yet hardly
// inside the mesh, as where b leans on the wall below a ledge.
static bool is_really_penetrating(const facet_pair_t *facet_pair, const manifold_point_t *point) {
    const geometry_t small_ball = {.type = ED_GEOMETRY_SPHERE, .radius = -point->separation / 4};
    const vec_t on_b = vec_add_scaled(point->position, facet_pair->up, point->separation / 2);
    const transform_t at = {vec_add(facet_pair->pair.b_in_a.position, on_b), rot_identity()};
    uint32_t nearest = 0;
    return trimesh_surface_distance(facet_pair->pair.a, &small_ball, at, &nearest).distance >
           small_ball.radius;
}

static void drop_false_depths(const facet_pair_t *facet_pair, bool overlaps, manifold_t *manifold) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < manifold->point_count; ++i) {
        const manifold_point_t *point = &manifold->points[i];
        if (point->separation >= -2 * pair_slack(&facet_pair->pair) ||
            (overlaps && is_really_penetrating(facet_pair, point)))
            manifold->points[kept++] = *point;
    }
    manifold->point_count = kept;
}

static vec_t facet_support(const facet_pair_t *facet_pair, vec_t direction) {
    uint32_t hint = 0;
    const rot_t rotation = facet_pair->pair.b_in_a.rotation;
    return rot_apply(rotation, dvec_round(core_support(facet_pair->pair.b,
                                                       dvec_from(rot_unapply(rotation, direction)), &hint)));
}

// Whether all of b is more than the margin beyond one of the facet's edges.
static bool is_past_edge(const facet_pair_t *facet_pair, const trimesh_edge_t *edges) {
    for (int k = 0; k < DIM; ++k) {
        if (distance_beyond_edge(&edges[k], facet_pair->lowest) <= 0) continue;
        const float beyond =
            distance_beyond_edge(&edges[k], facet_support(facet_pair, vec_neg(edges[k].out)));
        if (beyond > facet_pair->pair.b->radius + facet_pair->pair.margin) return true;
    }
    return false;
}

// ---- Which side b is on
//
// A long body on rough ground lies across the planes of the facets that it touches, so its centre may be
// behind a plane while it rests on the front of the facet. The centre is in the open, though, and each facet
// that a ray from there crosses flips the side.

// Returns how far b must reach through a facet's plane for its side to be in doubt.
static float ambiguous_depth(const facet_pair_t *facet_pair) {
    return max_float(facet_pair->inner_ball.radius / 2, facet_pair->pair.b->radius);
}

typedef struct crossings {
    const facet_pair_t *facet_pair;
    vec_t origin, translation;
    uint32_t count;
    float fractions[MAX_CROSSINGS];
} crossings_t;

// Counts the ray's crossings. A ray through an edge hits both of its facets at one fraction, which counts
// once.
static float count_crossing(void *context, trimesh_facet_t *facet) {
    crossings_t *crossings = context;
    cast_hit_t hit;
    if (facet->index == crossings->facet_pair->facet.index ||
        !facet_raycast(crossings->facet_pair->pair.a, facet, crossings->origin, crossings->translation,
                       1 - 1e-5F, true, &hit))
        return 1;
    for (uint32_t i = 0; i < crossings->count; ++i) {
        if (fabsf(crossings->fractions[i] - hit.fraction) < 1e-6F) return 1;
    }
    crossings->fractions[crossings->count++] = hit.fraction;
    return crossings->count < MAX_CROSSINGS ? 1 : -1;
}

// Whether a ray from b's centre to the facet crosses an odd number of other facets. The ray ends a little
// inside the facet from `nearest`, so it hardly leaves b.
static bool is_on_other_side(const facet_pair_t *facet_pair, vec_t nearest) {
    vec_t inward = vec_neg(nearest);
    FOR_EACH_AXIS inward = vec_add_scaled(inward, facet_pair->facet.corners[axis], 1.0F / DIM);
    const float share = min_float(facet_pair->inner_ball.radius / max_float(vec_length(inward), TINY), 0.5F);
    crossings_t crossings = {
        .facet_pair = facet_pair,
        .origin = vec_add(facet_pair->pair.b_in_a.position, facet_pair->inner_ball.center),
        .translation = vec_sub(vec_add_scaled(nearest, inward, share), facet_pair->inner_ball.center)};
    trimesh_trace(facet_pair->pair.a, crossings.origin, crossings.translation, 1, count_crossing, &crossings);
    return crossings.count % 2;
}

static bool is_side_certain(const facet_pair_t *facet_pair) {
    return !facet_pair->is_behind &&
           (facet_pair->pair.a->mesh->is_solid ||
            (!facet_pair->is_under && facet_pair_height(facet_pair) >= -ambiguous_depth(facet_pair)));
}

// Decides b's side, and returns whether b can touch the facet. To overrule b's centre the closest points must
// agree, or the far side of a thin wall would pull b through.
static bool resolve_side(facet_pair_t *facet_pair, const closest_t *closest) {
    if (facet_pair->is_behind) return vec_dot(closest->normal, facet_pair->up) > 0;
    if (is_side_certain(facet_pair)) return true;
    const bool seems_behind = vec_dot(closest->normal, facet_pair->up) < 0;
    const bool is_clear = closest->distance > facet_pair->pair.margin ||
                          (closest->distance > -ambiguous_depth(facet_pair) / 2 &&
                           vec_dot(closest->normal, facet_pair->up) < -0.5F);
    if (is_clear ? !seems_behind : !is_on_other_side(facet_pair, closest->point_a)) return true;
    set_side(facet_pair, -copysignf(1, vec_dot(facet_pair->up, facet_pair->facet.normal)));
    return seems_behind;
}

// ---- The contact

static bool has_lowest(const facet_pair_t *facet_pair, const trimesh_edge_t *edges) {
    bool is_within = true;
    for (int k = 0; k < DIM; ++k)
        is_within &= distance_beyond_edge(&edges[k], facet_pair->lowest) <= 0;
    return is_within;
}

// The general case, which finds the closest points of the facet and b.
static void collide_by_closest_points(facet_pair_t *facet_pair, const trimesh_edge_t *edges,
                                      manifold_t *manifold) {
    if (is_past_edge(facet_pair, edges)) return;
    const closest_t closest = facet_find_closest(
        facet_pair, is_side_certain(facet_pair) ? 1.01F * facet_pair->pair.margin : FLT_MAX);
    facet_pair->separating_axis = closest.normal;
    facet_pair->distance = closest.distance;
    const bool can_touch = resolve_side(facet_pair, &closest);
    facet_pair->is_behind &= !can_touch;
    manifold->gap = can_touch ? closest.distance : FLT_MAX;
    manifold->normal = facet_pair->up;
    if (manifold->gap > facet_pair->pair.margin) return;
    if (facet_is_at_active_edge(facet_pair, edges, &closest)) {
        facet_edge_contact(facet_pair, &closest, manifold);
    } else {
        facet_face_contact(facet_pair, has_lowest(facet_pair, edges), manifold);
        drop_false_depths(facet_pair, closest.distance < 0, manifold);
    }
}

static bool is_all_behind(const facet_pair_t *facet_pair) {
    const vec_t highest = facet_support(facet_pair, facet_pair->up);
    return vec_dot(facet_pair->up, vec_sub(highest, facet_pair->facet.corners[0])) +
               facet_pair->pair.b->radius <=
           ambiguous_depth(facet_pair);
}

// Usually b's lowest point decides the contact with no closest-point search: the point is well within the
// facet, or it has hardly sunk in and is beyond no convex edge.
void collide_facet(facet_pair_t *facet_pair, manifold_t *manifold) {
    manifold->normal = facet_pair->up;
    manifold->point_count = 0;
    manifold->gap =
        facet_pair->is_behind && is_all_behind(facet_pair) ? FLT_MAX : facet_pair_height(facet_pair);
    if (manifold->gap > facet_pair->pair.margin ||
        (facet_pair->pair.b->radius > 0 && collide_round_facet(facet_pair, manifold)))
        return;
    const float depth = max_float(-manifold->gap, 0);
    trimesh_edge_t edges[DIM];
    float farthest = -FLT_MAX;
    bool is_at_edge = false;
    for (int k = 0; k < DIM; ++k) {
        edges[k] = trimesh_edge(&facet_pair->facet, k);
        const float beyond = distance_beyond_edge(&edges[k], facet_pair->lowest);
        farthest = max_float(farthest, beyond);
        is_at_edge |= beyond > -depth && facet_edge_is_convex(facet_pair, k, FLAT_EDGE_ANGLE);
    }
    const bool is_face_contact =
        farthest <= -depth || (!is_at_edge && depth <= 2 * pair_slack(&facet_pair->pair));
    if (is_face_contact && !facet_pair->is_under && depth <= ambiguous_depth(facet_pair)) {
        facet_face_contact(facet_pair, farthest <= 0, manifold);
    } else {
        collide_by_closest_points(facet_pair, edges, manifold);
    }
}

// The point's path is clipped to the part that is over the facet. If the path enters below a convex edge, the
// point misses the face, or hits that edge.
bool facet_find_landing(const facet_pair_t *facet_pair, vec_t point, vec_t translation, float *time) {
    const float height =
        vec_dot(facet_pair->up, vec_sub(point, facet_pair->facet.corners[0])) - facet_pair->pair.b->radius;
    const float fall = -vec_dot(facet_pair->up, translation);
    if (height < -facet_pair->pair.margin / 4 ||
        fall <= max_float(height, 0) + 1e-4F * vec_length(translation))
        return false;
    float first = 0;
    float last = 1;
    bool comes_over_edge = false;
    for (int k = 0; k < DIM; ++k) {
        const trimesh_edge_t edge = trimesh_edge(&facet_pair->facet, k);
        const float beyond = distance_beyond_edge(&edge, point);
        const float leaving = vec_dot(edge.out, translation);
        if (min_float(beyond, beyond + leaving) > 0) return false;
        if (beyond + leaving > 0) last = min_float(last, -beyond / leaving);
        if (beyond <= 0 || -beyond / leaving <= first) continue;
        first = -beyond / leaving;
        comes_over_edge = facet_edge_is_convex(facet_pair, k, FLAT_EDGE_ANGLE);
    }
    *time = max_float(height, 0) / fall;
    return first <= last && *time <= last && (*time >= first || !comes_over_edge);
}
