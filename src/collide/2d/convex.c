// Polygons against polygons, balls and planes, by the side that separates most.
#include "collide/2d/face_cluster.h"

// The words of the cache. They say which polygon has the reference side, and then which side of each faces
// the other.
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

// The side of `own` that separates most, if that is by more than `to_beat`. No side separates the other
// polygon better than it does the disc inside that, which rules out most.
static best_side_t best_side(const polygon_t *own, const polygon_t *other, transform_t other_in_own,
                             float to_beat) {
    const vec_t center = transform_apply(other_in_own, other->center);
    best_side_t best = {NO_INDEX, to_beat};
    uint32_t hint = 0;
    for (uint32_t i = 0; i < own->count; ++i) {
        const vec_t normal = own->normals[i];
        if (vec_dot(normal, vec_sub(center, own->vertices[i])) - other->inner_radius <= best.separation)
            continue;
        const float separation = vec_dot(normal, vec_sub(other_in_own.position, own->vertices[i])) +
                                 polygon_lowest(other, rot_unapply(other_in_own.rotation, normal), &hint);
        if (separation > best.separation) best = (best_side_t){i, separation};
    }
    return best;
}

// A reference side, with the side of the other polygon that it faces.
FORCE_INLINE facing_t facing_of(const pair_t *pair, const polygons_t *polygons, uint32_t owner,
                                uint32_t index) {
    const rot_t turn = pair->b_in_a.rotation;
    const polygon_t *other = &polygons->of[1 - owner];
    const vec_t normal = polygons->of[owner].normals[index];
    const vec_t up = rot_apply((rot_t){turn.cos, owner ? turn.sin : -turn.sin}, normal);
    uint32_t *words = pair->cache->words;
    words[CACHED_INDEX + 1 - owner] = polygon_underside(other, up, cached_index(pair, 1 - owner, other));
    words[CACHED_INDEX + owner] = index;
    words[CACHED_OWNER] = owner;
    const side_t a = shifted_side(&polygons->of[0], words[CACHED_INDEX], vec_neg(pair->b_in_a.position));
    const side_t b = turned_side(&polygons->of[1], words[CACHED_INDEX + 1], turn);
    return owner ? (facing_t){b, a, up, true} : (facing_t){a, b, normal, false};
}

static inline float facing_separation(const facing_t *facing) {
    const vec_t from = vec_sub(facing->incident.from, facing->reference.from);
    const vec_t to = vec_sub(facing->incident.to, facing->reference.from);
    return min_float(vec_dot(facing->normal, from), vec_dot(facing->normal, to));
}

// What is known of a side beforehand.
typedef enum standing { SIDE_GUESSED, SIDE_NEARLY_BEST, SIDE_BEST } standing_t;

// Makes the manifold from this side if that is sound. A side with the lowest point over it is better than
// its neighbours, and is the best of all if the cores are apart.
FORCE_INLINE bool try_side(const pair_t *pair, const polygons_t *polygons, uint32_t owner, uint32_t index,
                           standing_t standing, manifold_t *manifold) {
    facing_t facing = facing_of(pair, polygons, owner, index);
    const float separation = facing_separation(&facing);
    manifold->gap = separation - pair->a->radius - pair->b->radius;
    if (manifold->gap > pair->margin) return true;
    const float inner_radii = polygons->of[0].inner_radius + polygons->of[1].inner_radius;
    if (standing == SIDE_GUESSED && least_other_depth(pair, -separation, inner_radii) > 0) return false;
    span_t span = clip_side(&facing, pair_slack(pair));
    if (!span.has_lowest && standing != SIDE_BEST) return false;
    if (span.has_lowest || separation <= 0) {
        if (widen_to_soles(pair, &facing)) span = clip_side(&facing, pair_slack(pair));
        touch_span(pair, &facing, &span, manifold);
    } else {
        collide_corners(pair, facing, manifold);
    }
    return true;
}

// `owner` keeps the reference side unless the other polygon's is clearly better. `floor` is reached by one of
// its sides, the cached one.
static void search_sides(const pair_t *pair, const polygons_t *polygons, uint32_t owner, float floor,
                         manifold_t *manifold) {
    const transform_t seen_from[2] = {pair->b_in_a, transform_inverse(pair->b_in_a)};
    const polygon_t *own = &polygons->of[owner];
    const polygon_t *other = &polygons->of[1 - owner];
    best_side_t best = best_side(own, other, seen_from[owner], floor);
    if (best.index == NO_INDEX) best.index = cached_index(pair, owner, own);
    const best_side_t rival = best_side(other, own, seen_from[1 - owner], best.separation);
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
    const rot_t turn = pair->b_in_a.rotation;
    const uint32_t index = polygon_underside(&b, rot_unapply(turn, vec_axis(1)), cached_index(pair, 1, &b));
    pair->cache->words[CACHED_INDEX + 1] = index;
    side_t side = turned_side(&b, index, turn);
    const float height = pair->b_in_a.position.y;
    manifold->gap = height + min_float(side.from.y, side.to.y);
    if (manifold->gap <= pair->margin) widen_to_sole(pair->b, turn, pair_slack(pair), &side);
    add_if_near(manifold, point_from_b(side.from, 0, vec_axis(1), height + side.from.y, side.index),
                pair->margin);
    add_if_near(manifold, point_from_b(side.to, 0, vec_axis(1), height + side.to.y, side.next), pair->margin);
}
