// Polygons against polygons, balls and planes, by the separating axis test (SAT). The side with the greatest
// separation is the reference side, and the other polygon's incident side is clipped to it.
#include "collide/2d/face_cluster.h"

// The words of the cache: which polygon owns the reference side, and then the side of each that faces the
// other.
enum { CACHED_OWNER, CACHED_INDEX };

typedef struct polygons {
    polygon_t of[2]; // a, then b
} polygons_t;

typedef struct best_side {
    uint32_t index;
    float separation;
} best_side_t;

static inline uint32_t cached_index(const pair_t *pair, uint32_t owner, const polygon_t *polygon) {
    return min_u32(pair->cache->words[CACHED_INDEX + owner], polygon->count - 1);
}

// Returns the side of `polygon` with the greatest separation, if that is more than `to_beat`. No side
// separates the other polygon by more than it does that polygon's inner disc, which rules out most sides.
static best_side_t best_side(const polygon_t *polygon, const polygon_t *other, transform_t other_in_polygon,
                             float to_beat) {
    const vec_t center = transform_apply(other_in_polygon, other->center);
    best_side_t best = {NO_INDEX, to_beat};
    uint32_t hint = 0;
    for (uint32_t i = 0; i < polygon->count; ++i) {
        const vec_t normal = polygon->normals[i];
        if (vec_dot(normal, vec_sub(center, polygon->vertices[i])) - other->inner_radius <= best.separation)
            continue;
        const float separation = vec_dot(normal, vec_sub(other_in_polygon.position, polygon->vertices[i])) +
                                 polygon_lowest(other, rot_unapply(other_in_polygon.rotation, normal), &hint);
        if (separation > best.separation) best = (best_side_t){i, separation};
    }
    return best;
}

// Returns a reference side together with the other polygon's incident side, and caches both.
FORCE_INLINE side_pair_t make_side_pair(const pair_t *pair, const polygons_t *polygons, uint32_t owner,
                                        uint32_t index) {
    ASSERT(owner < 2 && index < polygons->of[owner].count);
    const rot_t rotation = pair->b_in_a.rotation;
    const polygon_t *other = &polygons->of[1 - owner];
    const vec_t normal = polygons->of[owner].normals[index];
    const vec_t up = rot_apply((rot_t){rotation.cos, owner ? rotation.sin : -rotation.sin}, normal);
    uint32_t *words = pair->cache->words;
    words[CACHED_INDEX + 1 - owner] = polygon_incident_side(other, up, cached_index(pair, 1 - owner, other));
    words[CACHED_INDEX + owner] = index;
    words[CACHED_OWNER] = owner;
    const side_t a = translated_side(&polygons->of[0], words[CACHED_INDEX], vec_neg(pair->b_in_a.position));
    const side_t b = rotated_side(&polygons->of[1], words[CACHED_INDEX + 1], rotation);
    return owner ? (side_pair_t){b, a, up, true} : (side_pair_t){a, b, normal, false};
}

static inline float side_pair_separation(const side_pair_t *sides) {
    const vec_t from = vec_sub(sides->incident.from, sides->reference.from);
    const vec_t to = vec_sub(sides->incident.to, sides->reference.from);
    return min_float(vec_dot(sides->normal, from), vec_dot(sides->normal, to));
}

// How good a candidate reference side is known to be.
typedef enum side_quality { SIDE_GUESSED, SIDE_NEARLY_BEST, SIDE_BEST } side_quality_t;

// Makes the manifold from a reference side if the side is good enough, and returns whether it was. A side
// with the other polygon's lowest point over it is better than its neighbours, and is the best of all if the
// cores are apart.
FORCE_INLINE bool try_side(const pair_t *pair, const polygons_t *polygons, uint32_t owner, uint32_t index,
                           side_quality_t quality, manifold_t *manifold) {
    side_pair_t sides = make_side_pair(pair, polygons, owner, index);
    const float separation = side_pair_separation(&sides);
    manifold->gap = separation - pair->a->radius - pair->b->radius;
    if (manifold->gap > pair->margin) return true;
    const float inner_radii = polygons->of[0].inner_radius + polygons->of[1].inner_radius;
    if (quality == SIDE_GUESSED && required_axis_depth(pair, -separation, inner_radii) > 0) return false;
    span_t span = clip_side(&sides, pair_slack(pair));
    if (!span.has_lowest && quality != SIDE_BEST) return false;
    if (span.has_lowest || separation <= 0) {
        if (widen_to_clusters(pair, &sides)) span = clip_side(&sides, pair_slack(pair));
        span_contact(pair, &sides, &span, manifold);
    } else {
        collide_corners(pair, sides, manifold);
    }
    return true;
}

// Searches all the sides of both polygons. `owner` keeps the reference side unless the other polygon's is
// clearly better. `floor` is the separation of the owner's cached side.
static void search_sides(const pair_t *pair, const polygons_t *polygons, uint32_t owner, float floor,
                         manifold_t *manifold) {
    const transform_t seen_from[2] = {pair->b_in_a, transform_inverse(pair->b_in_a)};
    const polygon_t *polygon = &polygons->of[owner];
    const polygon_t *other = &polygons->of[1 - owner];
    best_side_t best = best_side(polygon, other, seen_from[owner], floor);
    if (best.index == NO_INDEX) best.index = cached_index(pair, owner, polygon);
    const best_side_t rival = best_side(other, polygon, seen_from[1 - owner], best.separation);
    if (rival.index != NO_INDEX) {
        const bool tied = rival.separation <= best.separation + pair_slack(pair);
        if (tied && try_side(pair, polygons, owner, best.index, SIDE_NEARLY_BEST, manifold)) return;
        owner = 1 - owner;
        best = rival;
    }
    try_side(pair, polygons, owner, best.index, SIDE_BEST, manifold);
}

static inline void collide_polygons(const pair_t *pair, const polygons_t *polygons, manifold_t *manifold) {
    const uint32_t owner = pair->cache->words[CACHED_OWNER] & 1U;
    const uint32_t index = cached_index(pair, owner, &polygons->of[owner]);
    if (try_side(pair, polygons, owner, index, SIDE_GUESSED, manifold)) return;
    search_sides(pair, polygons, owner, manifold->gap + pair->a->radius + pair->b->radius, manifold);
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
    const side_t side = translated_side(polygon, best, vec_neg(center));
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
    vec_t corners[2][4];
    polygons_t polygons;
    polygons.of[0] = polygon_of(pair->a, corners[0]);
    if (is_ball(pair->b)) {
        collide_polygon_and_ball(pair, &polygons.of[0], manifold);
        return;
    }
    polygons.of[1] = polygon_of(pair->b, corners[1]);
    collide_polygons(pair, &polygons, manifold);
}

void collide_plane(const pair_t *pair, manifold_t *manifold) {
    vec_t corners[4];
    const polygon_t b = polygon_of(pair->b, corners);
    const rot_t rotation = pair->b_in_a.rotation;
    const uint32_t index =
        polygon_incident_side(&b, rot_unapply(rotation, vec_axis(1)), cached_index(pair, 1, &b));
    pair->cache->words[CACHED_INDEX + 1] = index;
    side_t side = rotated_side(&b, index, rotation);
    const float height = pair->b_in_a.position.y;
    manifold->gap = height + min_float(side.from.y, side.to.y);
    if (manifold->gap <= pair->margin) widen_to_cluster(pair->b, rotation, pair_slack(pair), &side);
    add_if_near(manifold, point_from_b(side.from, 0, vec_axis(1), height + side.from.y, side.index),
                pair->margin);
    add_if_near(manifold, point_from_b(side.to, 0, vec_axis(1), height + side.to.y, side.next), pair->margin);
}
