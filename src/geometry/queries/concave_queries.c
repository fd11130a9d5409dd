// Distances, casts and times of impact of concave solids, part by part.
#include "geometry/queries/concave_queries.h"

#include "geometry/primitives/support.h"
#include "geometry/queries/trimesh_queries.h"

// The parts of two geometries, and how far each part reaches along the axis that best separates the two
// hulls.
typedef struct part_pairs {
    parts_t a, b;
    transform_t b_in_a;
    float tops[MAX_PIECES], bottoms[MAX_PIECES]; // of a's and of b's, in a's frame
} part_pairs_t;

static void find_tops(const parts_t *parts, vec_t up, float *tops) {
    for (uint32_t i = 0; i < parts->count; ++i) {
        const geometry_t part = parts_at(parts, i);
        uint32_t hint = 0;
        tops[i] = vec_dot(up, dvec_round(core_support(&part, dvec_from(up), &hint))) + part.radius;
    }
}

static bool has_support(const parts_t *parts) {
    return parts->pieces || (parts->whole.type != ED_GEOMETRY_MESH && parts->whole.type != ED_GEOMETRY_PLANE);
}

// In a cast, b is always taken as pieces, since a shape cast cannot move a triangle mesh.
static void part_pairs_init(part_pairs_t *pairs, const geometry_t *a, const geometry_t *b, transform_t b_in_a,
                            bool is_cast) {
    pairs->a = geometry_parts(a, concave_uses_facets(a, b));
    pairs->b = geometry_parts(b, !is_cast && concave_uses_facets(b, a));
    pairs->b_in_a = b_in_a;
    ASSERT(pairs->a.count <= MAX_PIECES && pairs->b.count <= MAX_PIECES);
    if (!has_support(&pairs->a) || !has_support(&pairs->b)) return;
    const geometry_t hulls[2] = {geometry_convex_hull(a), geometry_convex_hull(b)};
    const vec_t up = geometry_distance(&hulls[0], &hulls[1], b_in_a).normal;
    find_tops(&pairs->a, up, pairs->tops);
    find_tops(&pairs->b, rot_unapply(b_in_a.rotation, vec_neg(up)), pairs->bottoms);
    for (uint32_t k = 0; k < pairs->b.count; ++k)
        pairs->bottoms[k] = vec_dot(up, b_in_a.position) - pairs->bottoms[k];
}

typedef struct ball {
    vec_t center;
    float radius;
} ball_t;

static ball_t ball_around(const geometry_t *part) {
    return part->type == ED_GEOMETRY_HULL ? (ball_t){part->hull->centroid, part->hull->outer_radius}
                                          : (ball_t){vec_splat(0), vec_length(part->half) + part->radius};
}

// A part of a and a part of b. Pair i has a's part i / (b's count), and b's part i % (b's count).
typedef struct part_pair {
    geometry_t a, b;
    float min_distance; // a lower bound on their distance
} part_pair_t;

static uint32_t pair_count(const part_pairs_t *pairs) {
    return pairs->a.count * pairs->b.count;
}

static part_pair_t pair_at(const part_pairs_t *pairs, uint32_t index) {
    const uint32_t i = index / pairs->b.count;
    const uint32_t k = index % pairs->b.count;
    part_pair_t pair = {parts_at(&pairs->a, i), parts_at(&pairs->b, k), -FLT_MAX};
    if (!has_support(&pairs->a) || !has_support(&pairs->b)) return pair;
    const ball_t a = ball_around(&pair.a);
    const ball_t b = ball_around(&pair.b);
    const float apart = vec_length(vec_sub(transform_apply(pairs->b_in_a, b.center), a.center));
    pair.min_distance = max_float(apart - a.radius - b.radius, pairs->bottoms[k] - pairs->tops[i]);
    return pair;
}

static bool has_plane(const geometry_t *a, const geometry_t *b) {
    return a->type == ED_GEOMETRY_PLANE || b->type == ED_GEOMETRY_PLANE;
}

// The pair with the least lower bound goes first, so that it culls most others.
closest_t concave_distance(const geometry_t *a, const geometry_t *b, transform_t b_in_a) {
    const geometry_t hulls[2] = {geometry_convex_hull(a), geometry_convex_hull(b)};
    if (has_plane(a, b)) return geometry_distance(&hulls[0], &hulls[1], b_in_a);
    part_pairs_t pairs;
    part_pairs_init(&pairs, a, b, b_in_a, false);
    part_pair_t likeliest = pair_at(&pairs, 0);
    uint32_t first = 0;
    for (uint32_t i = 1; i < pair_count(&pairs); ++i) {
        const part_pair_t pair = pair_at(&pairs, i);
        if (pair.min_distance >= likeliest.min_distance) continue;
        likeliest = pair;
        first = i;
    }
    closest_t best = geometry_distance(&likeliest.a, &likeliest.b, b_in_a);
    for (uint32_t i = 0; i < pair_count(&pairs); ++i) {
        const part_pair_t pair = pair_at(&pairs, i);
        if (i == first || pair.min_distance >= best.distance) continue;
        const closest_t closest = geometry_distance(&pair.a, &pair.b, b_in_a);
        if (closest.distance < best.distance) best = closest;
    }
    return best;
}

cast_result_t concave_cast(const geometry_t *a, const geometry_t *b, transform_t b_in_a, vec_t translation,
                           float limit, cast_hit_t *hit) {
    const geometry_t hulls[2] = {geometry_convex_hull(a), geometry_convex_hull(b)};
    cast_hit_t first;
    cast_result_t result = geometry_cast(&hulls[0], &hulls[1], b_in_a, translation, limit, &first);
    if (result != CAST_MISS && !has_plane(a, b)) {
        part_pairs_t pairs;
        part_pairs_init(&pairs, a, b, b_in_a, true);
        result = CAST_MISS;
        for (uint32_t i = 0; i < pair_count(&pairs) && result != CAST_STARTED_INSIDE; ++i) {
            const part_pair_t pair = pair_at(&pairs, i);
            if (pair.min_distance > 1.01F * limit * vec_length(translation)) continue;
            const cast_result_t part_result =
                geometry_cast(&pair.a, &pair.b, b_in_a, translation, limit, &first);
            if (part_result != CAST_MISS) result = part_result;
            if (part_result == CAST_HIT) limit = first.fraction;
        }
    }
    if (result == CAST_HIT) *hit = first;
    return result;
}

// A rotation moves no point by more than its arc, or than twice the reach.
static float rotation_bound(const sweep_t *sweep) {
    const float angle = angular_length(sweep->rotation);
    return angle > 0 ? min_float(angle, 2) * sweep->core_reach : 0;
}

cast_result_t concave_time_of_impact(const geometry_t *a, const sweep_t *sweep_a, const geometry_t *b,
                                     const sweep_t *sweep_b, float target, float tolerance, float max_time,
                                     float *time) {
    const geometry_t hulls[2] = {geometry_convex_hull(a), geometry_convex_hull(b)};
    float first = max_time;
    cast_result_t result =
        geometry_time_of_impact(&hulls[0], sweep_a, &hulls[1], sweep_b, target, tolerance, max_time, &first);
    if (result != CAST_MISS && !has_plane(a, b)) {
        const float max_motion = vec_length(vec_sub(sweep_b->translation, sweep_a->translation)) +
                                 rotation_bound(sweep_a) + rotation_bound(sweep_b);
        part_pairs_t pairs;
        part_pairs_init(&pairs, a, b,
                        transform_relative(transform_mul(sweep_a->body, sweep_a->local),
                                           transform_mul(sweep_b->body, sweep_b->local)),
                        false);
        result = CAST_MISS;
        first = max_time;
        for (uint32_t i = 0; i < pair_count(&pairs) && result != CAST_STARTED_INSIDE; ++i) {
            const part_pair_t pair = pair_at(&pairs, i);
            if (pair.min_distance > max_motion + target + tolerance) continue;
            const cast_result_t part_result =
                geometry_time_of_impact(&pair.a, sweep_a, &pair.b, sweep_b, target, tolerance, first, &first);
            if (part_result != CAST_MISS) result = part_result;
        }
    }
    if (result == CAST_HIT) *time = first;
    return result;
}

// ---- Facets

typedef struct concave_ray {
    geometry_t surface;
    vec_t origin, translation;
    cast_hit_t hit;
    cast_result_t result;
} concave_ray_t;

static float take_first_hit(void *context, trimesh_facet_t *facet) {
    concave_ray_t *ray = context;
    if (facet_raycast(&ray->surface, facet, ray->origin, ray->translation, ray->hit.fraction, false,
                      &ray->hit))
        ray->result = CAST_HIT;
    return ray->hit.fraction;
}

cast_result_t concave_raycast(const concave_t *concave, vec_t origin, vec_t translation, float limit,
                              cast_hit_t *hit) {
    concave_ray_t ray = {concave_surface(concave), origin, translation, {.fraction = limit}, CAST_MISS};
    trimesh_trace(&ray.surface, origin, translation, limit, take_first_hit, &ray);
    const bool enters_at_once = ray.result == CAST_HIT && ray.hit.fraction == 0;
    if (!enters_at_once && trimesh_contains(&ray.surface, origin)) return CAST_STARTED_INSIDE;
    if (ray.result == CAST_HIT) *hit = ray.hit;
    return ray.result;
}

typedef struct nearby_query {
    const geometry_t *b;
    transform_t b_in_a;
    float range;
    closest_fn *visit;
    void *context;
} nearby_query_t;

static float visit_if_near(void *context, trimesh_facet_t *facet) {
    const nearby_query_t *near = context;
    const closest_t closest = facet_distance(facet, near->b, near->b_in_a);
    if (closest.distance <= near->range) near->visit(near->context, &closest);
    return 1;
}

void concave_nearby(const geometry_t *a, const geometry_t *b, transform_t b_in_a, float range,
                    closest_fn *visit, void *context) {
    const aabb_t around = aabb_inflate(geometry_bounds(b, b_in_a.rotation), range);
    const aabb_t box = {vec_add(around.low, b_in_a.position), vec_add(around.high, b_in_a.position)};
    const parts_t parts = geometry_parts(a, concave_uses_facets(a, b));
    if (!parts.pieces) {
        trimesh_overlap(&parts.whole, box, visit_if_near,
                        &(nearby_query_t){b, b_in_a, range, visit, context});
        return;
    }
    for (uint32_t i = 0; i < parts.count; ++i) {
        if (!aabb_overlaps(concave_of(a)->boxes[i], box)) continue;
        const geometry_t piece = parts_at(&parts, i);
        const closest_t closest = geometry_distance(&piece, b, b_in_a);
        if (closest.distance <= range) visit(context, &closest);
    }
}
