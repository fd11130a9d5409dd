#include "collide/facet.h"

#include "geometry/primitives/support.h"
#include "geometry/queries/trimesh_queries.h"

enum { MOST_CROSSINGS = 16 };

static void set_up(facet_pair_t *own, vec_t up) {
    own->up = up;
    if (own->pair.b->radius > 0) {
        const vec_t end =
            rot_apply(own->pair.b_in_a.rotation, vec_scale(vec_axis(AXIS_Y), own->pair.b->half.y));
        own->lowest_vertex = vec_dot(end, up) < 0;
        own->lowest = own->lowest_vertex ? end : vec_neg(end);
    } else {
        facet_find_lowest(own);
    }
}

void facet_pair_init(facet_pair_t *own, const pair_t *pair, const trimesh_facet_t *facet,
                     inner_ball_t middle) {
    own->pair = *pair;
    own->facet = *facet;
    own->middle = middle;
    own->parting = vec_splat(0);
    own->distance = 0;
    trimesh_find_normal(pair->a, &own->facet);
    FOR_EACH_AXIS own->facet.corners[axis] = vec_sub(facet->corners[axis], pair->b_in_a.position);
    const bool is_outside = vec_dot(own->facet.normal, vec_sub(middle.center, own->facet.corners[0])) >= 0;
    own->is_behind = !is_outside && pair->a->mesh->is_solid;
    own->is_under = !is_outside && !own->is_behind && !is_ball(pair->b);
    set_up(own, is_outside || own->is_behind ? own->facet.normal : vec_neg(own->facet.normal));
}

static float beyond_ridge(const trimesh_edge_t *ridge, vec_t point) {
    return vec_dot(ridge->out, vec_sub(point, ridge->point));
}

bool facet_has_real_edge(const facet_pair_t *own, const trimesh_edge_t *ridges, const closest_t *closest) {
    if (fabsf(vec_dot(closest->normal, own->up)) > 1 - 1e-6F) return false;
    bool falls_away = false;
    for (int k = 0; k < DIM; ++k) {
        if (beyond_ridge(&ridges[k], closest->point_a) < -pair_slack(&own->pair)) continue;
        falls_away |= facet_falls_away(own, k, FLAT_EDGE_ANGLE);
        const vec_t beyond = trimesh_beyond(own->pair.a, &own->facet, k, ridges[k].out);
        if (vec_dot(closest->normal, beyond) > LEAN_TOLERANCE) return false;
    }
    // The bottom of a valley is an edge too, but only from underneath.
    return falls_away || vec_dot(closest->normal, own->up) > 0;
}

// A point can be far under the facet and yet hardly in the level, as where b leans on the wall below a ledge.
static bool is_truly_sunk(const facet_pair_t *own, const manifold_point_t *point) {
    const geometry_t speck = {.type = ED_GEOMETRY_SPHERE, .radius = -point->separation / 4};
    const vec_t on_b = vec_add_scaled(point->position, own->up, point->separation / 2);
    const transform_t at = {vec_add(own->pair.b_in_a.position, on_b), rot_identity()};
    uint32_t nearest = 0;
    return trimesh_surface_distance(own->pair.a, &speck, at, &nearest).distance > speck.radius;
}

static void drop_false_depths(const facet_pair_t *own, bool overlaps, manifold_t *manifold) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < manifold->point_count; ++i) {
        const manifold_point_t *point = &manifold->points[i];
        if (point->separation >= -2 * pair_slack(&own->pair) || (overlaps && is_truly_sunk(own, point)))
            manifold->points[kept++] = *point;
    }
    manifold->point_count = kept;
}

static vec_t facet_support(const facet_pair_t *own, vec_t direction) {
    uint32_t hint = 0;
    const rot_t rotation = own->pair.b_in_a.rotation;
    return rot_apply(
        rotation, dvec_round(core_support(own->pair.b, dvec_from(rot_unapply(rotation, direction)), &hint)));
}

// Whether all of b is more than the margin beyond a ridge.
static bool is_past_ridge(const facet_pair_t *own, const trimesh_edge_t *ridges) {
    for (int k = 0; k < DIM; ++k) {
        if (beyond_ridge(&ridges[k], own->lowest) <= 0) continue;
        const float beyond = beyond_ridge(&ridges[k], facet_support(own, vec_neg(ridges[k].out)));
        if (beyond > own->pair.b->radius + own->pair.margin) return true;
    }
    return false;
}

// ---- Which side b is on
//
// A long body on rough ground lies across the planes of the facets that it touches, so its middle may be
// behind a plane while it rests on the front of the facet. The middle is in the open, though, and each facet
// that the way from there passes through changes the side.

// How far b has to reach through a facet's plane for there to be any doubt.
static float doubtful_depth(const facet_pair_t *own) {
    return max_float(own->middle.radius / 2, own->pair.b->radius);
}

typedef struct crossings {
    const facet_pair_t *own;
    vec_t origin, translation;
    uint32_t count;
    float fractions[MOST_CROSSINGS];
} crossings_t;

// A ray through a ridge hits both of its facets, at one place.
static float count_crossing(void *context, trimesh_facet_t *facet) {
    crossings_t *crossings = context;
    cast_hit_t hit;
    if (facet->index == crossings->own->facet.index ||
        !facet_raycast(crossings->own->pair.a, facet, crossings->origin, crossings->translation, 1 - 1e-5F,
                       true, &hit))
        return 1;
    for (uint32_t i = 0; i < crossings->count; ++i) {
        if (fabsf(crossings->fractions[i] - hit.fraction) < 1e-6F) return 1;
    }
    crossings->fractions[crossings->count++] = hit.fraction;
    return crossings->count < MOST_CROSSINGS ? 1 : -1;
}

// The way ends a little inside the facet from `nearest`, so it hardly leaves b.
static bool is_on_other_side(const facet_pair_t *own, vec_t nearest) {
    vec_t inward = vec_neg(nearest);
    FOR_EACH_AXIS inward = vec_add_scaled(inward, own->facet.corners[axis], 1.0F / DIM);
    const float share = min_float(own->middle.radius / max_float(vec_length(inward), TINY), 0.5F);
    crossings_t crossings = {.own = own,
                             .origin = vec_add(own->pair.b_in_a.position, own->middle.center),
                             .translation =
                                 vec_sub(vec_add_scaled(nearest, inward, share), own->middle.center)};
    trimesh_trace(own->pair.a, crossings.origin, crossings.translation, 1, count_crossing, &crossings);
    return crossings.count % 2;
}

// Returns whether b can touch the facet. Against the word of b's middle, the nearest points have to agree, or
// the far side of a thin wall would pull b through.
static bool settle_side(facet_pair_t *own, const closest_t *closest) {
    if (own->is_behind) return vec_dot(closest->normal, own->up) > 0;
    if (own->pair.a->mesh->is_solid || (!own->is_under && facet_pair_height(own) >= -doubtful_depth(own)))
        return true;
    const bool seems_behind = vec_dot(closest->normal, own->up) < 0;
    const bool is_clear =
        closest->distance > own->pair.margin ||
        (closest->distance > -doubtful_depth(own) / 2 && vec_dot(closest->normal, own->up) < -0.5F);
    if (is_clear ? !seems_behind : !is_on_other_side(own, closest->point_a)) return true;
    set_up(own, vec_neg(own->up));
    return seems_behind;
}

// ---- The contact

static bool has_lowest(const facet_pair_t *own, const trimesh_edge_t *ridges) {
    bool is_within = true;
    for (int k = 0; k < DIM; ++k)
        is_within &= beyond_ridge(&ridges[k], own->lowest) <= 0;
    return is_within;
}

static void search_facet(facet_pair_t *own, const trimesh_edge_t *ridges, manifold_t *manifold) {
    if (is_past_ridge(own, ridges)) return;
    const closest_t closest = facet_find_closest(own);
    own->parting = closest.normal;
    own->distance = closest.distance;
    const bool can_touch = settle_side(own, &closest);
    own->is_behind &= !can_touch;
    manifold->gap = can_touch ? closest.distance : FLT_MAX;
    manifold->normal = own->up;
    if (manifold->gap > own->pair.margin) return;
    if (facet_has_real_edge(own, ridges, &closest)) {
        facet_touch_ridge(own, &closest, manifold);
    } else {
        facet_touch_face(own, has_lowest(own, ridges), manifold);
        drop_false_depths(own, closest.distance < 0, manifold);
    }
}

static bool is_all_behind(const facet_pair_t *own) {
    const vec_t highest = facet_support(own, own->up);
    return vec_dot(own->up, vec_sub(highest, own->facet.corners[0])) + own->pair.b->radius <=
           doubtful_depth(own);
}

// Mostly, b's lowest point settles it with no search: it is well within the facet, or it has hardly sunk and
// is beyond no ridge that falls away.
void collide_facet(facet_pair_t *own, manifold_t *manifold) {
    manifold->normal = own->up;
    manifold->point_count = 0;
    manifold->gap = own->is_behind && is_all_behind(own) ? FLT_MAX : facet_pair_height(own);
    if (manifold->gap > own->pair.margin || (own->pair.b->radius > 0 && collide_round_facet(own, manifold)))
        return;
    const float depth = max_float(-manifold->gap, 0);
    trimesh_edge_t ridges[DIM];
    float farthest = -FLT_MAX;
    bool meets_edge = false;
    for (int k = 0; k < DIM; ++k) {
        ridges[k] = trimesh_edge(&own->facet, k);
        const float beyond = beyond_ridge(&ridges[k], own->lowest);
        farthest = max_float(farthest, beyond);
        meets_edge |= beyond > -depth && facet_falls_away(own, k, FLAT_EDGE_ANGLE);
    }
    const bool is_plain = farthest <= -depth || (!meets_edge && depth <= 2 * pair_slack(&own->pair));
    if (is_plain && !own->is_under && depth <= doubtful_depth(own)) {
        facet_touch_face(own, farthest <= 0, manifold);
    } else {
        search_facet(own, ridges, manifold);
    }
}

// The point's way is cut down to where it is over the facet. If it comes in under a ridge that falls away, it
// misses, or meets that ridge.
bool facet_find_arrival(const facet_pair_t *own, vec_t point, vec_t translation, float *time) {
    const float height = vec_dot(own->up, vec_sub(point, own->facet.corners[0])) - own->pair.b->radius;
    const float fall = -vec_dot(own->up, translation);
    if (height < -own->pair.margin / 4 || fall <= max_float(height, 0) + 1e-4F * vec_length(translation))
        return false;
    float first = 0;
    float last = 1;
    bool comes_over_edge = false;
    for (int k = 0; k < DIM; ++k) {
        const trimesh_edge_t ridge = trimesh_edge(&own->facet, k);
        const float beyond = beyond_ridge(&ridge, point);
        const float leaving = vec_dot(ridge.out, translation);
        if (min_float(beyond, beyond + leaving) > 0) return false;
        if (beyond + leaving > 0) last = min_float(last, -beyond / leaving);
        if (beyond <= 0 || -beyond / leaving <= first) continue;
        first = -beyond / leaving;
        comes_over_edge = facet_falls_away(own, k, FLAT_EDGE_ANGLE);
    }
    *time = max_float(height, 0) / fall;
    return first <= last && *time <= last && (*time >= first || !comes_over_edge);
}
