#include "collide/facet.h"

#include "geometry/support.h"

bool facet_pair_init(facet_pair_t *own, const pair_t *pair, const level_facet_t *facet, vec_t middle) {
    own->pair = *pair;
    own->facet = *facet;
    level_find_normal(pair->a, &own->facet);
    FOR_EACH_AXIS own->facet.corners[axis] = vec_sub(facet->corners[axis], pair->b_in_a.position);
    const bool is_outside = vec_dot(own->facet.normal, vec_sub(middle, own->facet.corners[0])) >= 0;
    own->up = is_outside || pair->a->mesh->is_solid ? own->facet.normal : vec_neg(own->facet.normal);
    if (pair->b->radius > 0) {
        const vec_t end = rot_apply(pair->b_in_a.rotation, vec_scale(vec_axis(AXIS_Y), pair->b->half.y));
        own->lowest_vertex = vec_dot(end, own->up) < 0;
        own->lowest = own->lowest_vertex ? end : vec_neg(end);
    } else {
        facet_find_lowest(own);
    }
    return is_outside;
}

static float beyond_ridge(const level_ridge_t *ridge, vec_t point) {
    return vec_dot(ridge->out, vec_sub(point, ridge->point));
}

bool facet_has_real_edge(const facet_pair_t *own, const level_ridge_t *ridges, const closest_t *closest) {
    if (fabsf(vec_dot(closest->normal, own->up)) > 1 - 1e-6F) return false;
    for (int k = 0; k < DIM; ++k) {
        if (beyond_ridge(&ridges[k], closest->point_a) < -pair_slack(&own->pair)) continue;
        const vec_t beyond = level_beyond(own->pair.a, &own->facet, k, ridges[k].out);
        if (vec_dot(closest->normal, beyond) > LEAN_TOLERANCE) return false;
    }
    return true;
}

// A point can be far under the facet and yet hardly in the level, as where b leans on the wall below a ledge.
static bool is_truly_sunk(const facet_pair_t *own, const manifold_point_t *point) {
    const geometry_t speck = {.type = ED_GEOMETRY_SPHERE, .radius = -point->separation / 4};
    const vec_t on_b = vec_add_scaled(point->position, own->up, point->separation / 2);
    const transform_t at = {vec_add(own->pair.b_in_a.position, on_b), rot_identity()};
    uint32_t nearest = 0;
    return level_surface_distance(own->pair.a, &speck, at, &nearest).distance > speck.radius;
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
static bool is_past_ridge(const facet_pair_t *own, const level_ridge_t *ridges) {
    for (int k = 0; k < DIM; ++k) {
        if (beyond_ridge(&ridges[k], own->lowest) <= 0) continue;
        const float beyond = beyond_ridge(&ridges[k], facet_support(own, vec_neg(ridges[k].out)));
        if (beyond > own->pair.b->radius + own->pair.margin) return true;
    }
    return false;
}

static void search_facet(const facet_pair_t *own, const level_ridge_t *ridges, bool has_lowest,
                         manifold_t *manifold) {
    if (is_past_ridge(own, ridges)) return;
    const closest_t closest =
        facet_distance(&own->facet, own->pair.b, (transform_t){vec_splat(0), own->pair.b_in_a.rotation});
    manifold->gap = closest.distance;
    if (closest.distance > own->pair.margin) return;
    if (facet_has_real_edge(own, ridges, &closest)) {
        facet_touch_ridge(own, &closest, manifold);
    } else {
        facet_touch_face(own, has_lowest, manifold);
        drop_false_depths(own, closest.distance < 0, manifold);
    }
}

// Mostly, b's lowest point settles it with no search: it is well within the facet, or it has hardly sunk and
// is beyond no ridge that falls away.
void collide_facet(const facet_pair_t *own, manifold_t *manifold) {
    manifold->normal = own->up;
    manifold->point_count = 0;
    manifold->gap = facet_pair_height(own);
    if (manifold->gap > own->pair.margin || (own->pair.b->radius > 0 && collide_round_facet(own, manifold)))
        return;
    const float depth = max_float(-manifold->gap, 0);
    level_ridge_t ridges[DIM];
    float farthest = -FLT_MAX;
    bool meets_edge = false;
    for (int k = 0; k < DIM; ++k) {
        ridges[k] = level_ridge(&own->facet, k);
        const float beyond = beyond_ridge(&ridges[k], own->lowest);
        farthest = max_float(farthest, beyond);
        meets_edge |= beyond > -depth && facet_falls_away(own, k, FLAT_FOLD);
    }
    if (farthest <= -depth || (!meets_edge && depth <= 2 * pair_slack(&own->pair))) {
        facet_touch_face(own, farthest <= 0, manifold);
    } else {
        search_facet(own, ridges, farthest <= 0, manifold);
    }
}
