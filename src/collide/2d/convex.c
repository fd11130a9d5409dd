// Polygons against polygons, balls and planes, by the side that separates most.
#include "collide/2d/polygon.h"

// The words of the cache.
enum { CACHED_SIDE, CACHED_IS_B, CACHED_HINT_A, CACHED_HINT_B };

// One polygon's sides against the other's vertices.
typedef struct view {
    const polygon_t *own, *other;
    transform_t other_in_own;
    uint32_t hint; // a vertex of the other
} view_t;

typedef struct best_side {
    uint32_t index;
    float separation;
} best_side_t;

static inline float side_separation(view_t *view, uint32_t index) {
    const vec_t normal = view->own->normals[index];
    const float to_origin = vec_dot(normal, vec_sub(view->other_in_own.position, view->own->vertices[index]));
    return to_origin +
           polygon_lowest(view->other, rot_unapply(view->other_in_own.rotation, normal), &view->hint);
}

// No side separates the other polygon better than it does the disc inside that, which rules out most.
FORCE_INLINE best_side_t improve_side(view_t *view, best_side_t best) {
    const polygon_t *own = view->own;
    const vec_t center = transform_apply(view->other_in_own, view->other->center);
    const uint32_t known = best.index;
    for (uint32_t i = 0; i < own->count; ++i) {
        const float bound =
            vec_dot(own->normals[i], vec_sub(center, own->vertices[i])) - view->other->inner_radius;
        if (bound <= best.separation || i == known) continue;
        const float separation = side_separation(view, i);
        if (separation > best.separation) best = (best_side_t){i, separation};
    }
    return best;
}

static inline uint32_t cached_index(const pair_t *pair, int word, const polygon_t *polygon) {
    const uint32_t index = pair->cache->words[word];
    return index < polygon->count ? index : 0;
}

static void collide_polygons(const pair_t *pair, const polygon_t *a, const polygon_t *b,
                             manifold_t *manifold) {
    uint32_t *words = pair->cache->words;
    const float radii = pair->a->radius + pair->b->radius;
    view_t views[2] = {{a, b, pair->b_in_a, cached_index(pair, CACHED_HINT_B, b)},
                       {b, a, transform_inverse(pair->b_in_a), cached_index(pair, CACHED_HINT_A, a)}};

    bool is_b = words[CACHED_IS_B] != 0;
    best_side_t best = {cached_index(pair, CACHED_SIDE, views[is_b].own), 0};
    best.separation = side_separation(&views[is_b], best.index);
    manifold->gap = best.separation - radii;
    if (manifold->gap > pair->margin) return;

    // The polygon that held the reference side keeps it until the other is clearly better.
    best = improve_side(&views[is_b], best);
    const best_side_t rival =
        improve_side(&views[!is_b], (best_side_t){NO_INDEX, best.separation + pair_slack(pair)});
    if (rival.index != NO_INDEX) {
        best = rival;
        is_b = !is_b;
    }
    words[CACHED_SIDE] = best.index;
    words[CACHED_IS_B] = is_b;
    words[CACHED_HINT_A] = views[1].hint;
    words[CACHED_HINT_B] = views[0].hint;
    manifold->gap = best.separation - radii;
    if (manifold->gap > pair->margin) return;

    const view_t *view = &views[is_b];
    const rot_t turn = pair->b_in_a.rotation;
    const vec_t normal = view->own->normals[best.index];
    const vec_t up = rot_unapply(view->other_in_own.rotation, normal);
    const uint32_t incident = polygon_underside(view->other, up, view->hint);
    const side_t side_a = shifted_side(a, is_b ? incident : best.index, vec_neg(pair->b_in_a.position));
    const side_t side_b = turned_side(b, is_b ? best.index : incident, turn);
    const facing_t facing = {is_b ? side_b : side_a, is_b ? side_a : side_b, is_b ? up : normal,
                             best.separation, is_b};
    collide_sides(pair, &facing, manifold);
}

// The nearest point of a polygon is on the side that the centre is farthest beyond.
static void collide_polygon_and_ball(const pair_t *pair, const polygon_t *polygon, manifold_t *manifold) {
    const vec_t center = pair->b_in_a.position;
    uint32_t best = 0;
    float distance = -FLT_MAX;
    for (uint32_t i = 0; i < polygon->count; ++i) {
        const float beyond = vec_dot(polygon->normals[i], vec_sub(center, polygon->vertices[i]));
        best = beyond > distance ? i : best;
        distance = max_float(beyond, distance);
    }
    vec_t normal = polygon->normals[best];
    const side_t side = shifted_side(polygon, best, vec_neg(center));
    const float before = vec_cross(normal, side.from);
    if (distance > 0 && (before > 0 || vec_cross(normal, side.to) < 0)) {
        const vec_t offset = vec_neg(before > 0 ? side.from : side.to);
        distance = vec_length(offset);
        normal = vec_normalize_or(offset, normal);
    }
    const float radius = pair->b->radius;
    set_one_point(manifold, normal, point_from_b(vec_splat(0), radius, normal, distance - radius, 0),
                  pair->margin);
}

void collide_convex(const pair_t *pair, manifold_t *manifold) {
    vec_t corners_a[4];
    const polygon_t a = polygon_of(pair->a, corners_a);
    if (is_ball(pair->b)) {
        collide_polygon_and_ball(pair, &a, manifold);
        return;
    }
    vec_t corners_b[4];
    const polygon_t b = polygon_of(pair->b, corners_b);
    collide_polygons(pair, &a, &b, manifold);
}

void collide_plane(const pair_t *pair, manifold_t *manifold) {
    vec_t corners[4];
    const polygon_t b = polygon_of(pair->b, corners);
    const rot_t turn = pair->b_in_a.rotation;
    const uint32_t index =
        polygon_underside(&b, rot_unapply(turn, vec_axis(1)), cached_index(pair, CACHED_HINT_B, &b));
    pair->cache->words[CACHED_HINT_B] = index;
    const side_t side = turned_side(&b, index, turn);
    const float height = pair->b_in_a.position.y;
    manifold->gap = height + min_float(side.from.y, side.to.y);
    add_if_near(manifold, point_from_b(side.from, 0, vec_axis(1), height + side.from.y, side.index),
                pair->margin);
    add_if_near(manifold, point_from_b(side.to, 0, vec_axis(1), height + side.to.y, side.next), pair->margin);
}
