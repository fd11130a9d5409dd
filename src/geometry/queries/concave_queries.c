// Distances, casts and times of impact of concave solids, part by part.
#include "geometry/queries/concave_queries.h"

#include "geometry/primitives/support.h"
#include "geometry/queries/trimesh_queries.h"

// The parts of two forms, and how far each reaches along the axis that best parts their outlines.
typedef struct sides {
    parts_t a, b;
    transform_t b_in_a;
    float tops[MAX_PIECES], bottoms[MAX_PIECES]; // of a's and of b's, in a's frame
} sides_t;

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

// A cast cannot move facets.
static void sides_init(sides_t *sides, const geometry_t *a, const geometry_t *b, transform_t b_in_a,
                       bool is_cast) {
    sides->a = geometry_parts(a, concave_shows_facets(a, b));
    sides->b = geometry_parts(b, !is_cast && concave_shows_facets(b, a));
    sides->b_in_a = b_in_a;
    if (!has_support(&sides->a) || !has_support(&sides->b)) return;
    const geometry_t outlines[2] = {geometry_outline(a), geometry_outline(b)};
    const vec_t up = geometry_distance(&outlines[0], &outlines[1], b_in_a).normal;
    find_tops(&sides->a, up, sides->tops);
    find_tops(&sides->b, rot_unapply(b_in_a.rotation, vec_neg(up)), sides->bottoms);
    for (uint32_t k = 0; k < sides->b.count; ++k)
        sides->bottoms[k] = vec_dot(up, b_in_a.position) - sides->bottoms[k];
}

typedef struct ball {
    vec_t center;
    float radius;
} ball_t;

static ball_t ball_around(const geometry_t *part) {
    return part->type == ED_GEOMETRY_HULL ? (ball_t){part->hull->centroid, part->hull->outer_radius}
                                          : (ball_t){vec_splat(0), vec_length(part->half) + part->radius};
}

// Pair `index` is of a's part index / (b's count), and b's part index % (b's count).
typedef struct part_pair {
    geometry_t a, b;
    float least_gap; // at most their distance
} part_pair_t;

static uint32_t pair_count(const sides_t *sides) {
    return sides->a.count * sides->b.count;
}

static part_pair_t pair_at(const sides_t *sides, uint32_t index) {
    const uint32_t i = index / sides->b.count;
    const uint32_t k = index % sides->b.count;
    part_pair_t pair = {parts_at(&sides->a, i), parts_at(&sides->b, k), -FLT_MAX};
    if (!has_support(&sides->a) || !has_support(&sides->b)) return pair;
    const ball_t a = ball_around(&pair.a);
    const ball_t b = ball_around(&pair.b);
    const float apart = vec_length(vec_sub(transform_apply(sides->b_in_a, b.center), a.center));
    pair.least_gap = max_float(apart - a.radius - b.radius, sides->bottoms[k] - sides->tops[i]);
    return pair;
}

static bool has_plane(const geometry_t *a, const geometry_t *b) {
    return a->type == ED_GEOMETRY_PLANE || b->type == ED_GEOMETRY_PLANE;
}

// The likeliest pair goes first, so that it rules out most others.
closest_t concave_distance(const geometry_t *a, const geometry_t *b, transform_t b_in_a) {
    const geometry_t outlines[2] = {geometry_outline(a), geometry_outline(b)};
    if (has_plane(a, b)) return geometry_distance(&outlines[0], &outlines[1], b_in_a);
    sides_t sides;
    sides_init(&sides, a, b, b_in_a, false);
    part_pair_t likeliest = pair_at(&sides, 0);
    uint32_t first = 0;
    for (uint32_t i = 1; i < pair_count(&sides); ++i) {
        const part_pair_t pair = pair_at(&sides, i);
        if (pair.least_gap >= likeliest.least_gap) continue;
        likeliest = pair;
        first = i;
    }
    closest_t best = geometry_distance(&likeliest.a, &likeliest.b, b_in_a);
    for (uint32_t i = 0; i < pair_count(&sides); ++i) {
        const part_pair_t pair = pair_at(&sides, i);
        if (i == first || pair.least_gap >= best.distance) continue;
        const closest_t closest = geometry_distance(&pair.a, &pair.b, b_in_a);
        if (closest.distance < best.distance) best = closest;
    }
    return best;
}

cast_result_t concave_cast(const geometry_t *a, const geometry_t *b, transform_t b_in_a, vec_t translation,
                           float limit, cast_hit_t *hit) {
    const geometry_t outlines[2] = {geometry_outline(a), geometry_outline(b)};
    cast_hit_t first;
    cast_result_t result = geometry_cast(&outlines[0], &outlines[1], b_in_a, translation, limit, &first);
    if (result != CAST_MISS && !has_plane(a, b)) {
        sides_t sides;
        sides_init(&sides, a, b, b_in_a, true);
        result = CAST_MISS;
        for (uint32_t i = 0; i < pair_count(&sides) && result != CAST_STARTED_INSIDE; ++i) {
            const part_pair_t pair = pair_at(&sides, i);
            if (pair.least_gap > 1.01F * limit * vec_length(translation)) continue;
            const cast_result_t own = geometry_cast(&pair.a, &pair.b, b_in_a, translation, limit, &first);
            if (own != CAST_MISS) result = own;
            if (own == CAST_HIT) limit = first.fraction;
        }
    }
    if (result == CAST_HIT) *hit = first;
    return result;
}

// Turning moves no point by more than the arc, or than twice the reach.
static float swing_of(const sweep_t *sweep) {
    const float angle = angular_length(sweep->turn);
    return angle > 0 ? min_float(angle, 2) * sweep->core_reach : 0;
}

cast_result_t concave_time_of_impact(const geometry_t *a, const sweep_t *sweep_a, const geometry_t *b,
                                     const sweep_t *sweep_b, float target, float tolerance, float max_time,
                                     float *time) {
    const geometry_t outlines[2] = {geometry_outline(a), geometry_outline(b)};
    float first = max_time;
    cast_result_t result = geometry_time_of_impact(&outlines[0], sweep_a, &outlines[1], sweep_b, target,
                                                   tolerance, max_time, &first);
    if (result != CAST_MISS && !has_plane(a, b)) {
        const float travel = vec_length(vec_sub(sweep_b->translation, sweep_a->translation)) +
                             swing_of(sweep_a) + swing_of(sweep_b);
        sides_t sides;
        sides_init(&sides, a, b,
                   transform_relative(transform_mul(sweep_a->body, sweep_a->local),
                                      transform_mul(sweep_b->body, sweep_b->local)),
                   false);
        result = CAST_MISS;
        first = max_time;
        for (uint32_t i = 0; i < pair_count(&sides) && result != CAST_STARTED_INSIDE; ++i) {
            const part_pair_t pair = pair_at(&sides, i);
            if (pair.least_gap > travel + target + tolerance) continue;
            const cast_result_t own =
                geometry_time_of_impact(&pair.a, sweep_a, &pair.b, sweep_b, target, tolerance, first, &first);
            if (own != CAST_MISS) result = own;
        }
    }
    if (result == CAST_HIT) *time = first;
    return result;
}

// ---- Facets

typedef struct ray {
    geometry_t surface;
    vec_t origin, translation;
    cast_hit_t hit;
    cast_result_t result;
} ray_t;

static float take_first_hit(void *context, trimesh_facet_t *facet) {
    ray_t *ray = context;
    if (facet_raycast(&ray->surface, facet, ray->origin, ray->translation, ray->hit.fraction, false,
                      &ray->hit))
        ray->result = CAST_HIT;
    return ray->hit.fraction;
}

cast_result_t concave_raycast(const concave_t *concave, vec_t origin, vec_t translation, float limit,
                              cast_hit_t *hit) {
    ray_t ray = {concave_surface(concave), origin, translation, {.fraction = limit}, CAST_MISS};
    trimesh_trace(&ray.surface, origin, translation, limit, take_first_hit, &ray);
    const bool enters_at_once = ray.result == CAST_HIT && ray.hit.fraction == 0;
    if (!enters_at_once && trimesh_contains(&ray.surface, origin)) return CAST_STARTED_INSIDE;
    if (ray.result == CAST_HIT) *hit = ray.hit;
    return ray.result;
}

typedef struct neighbourhood {
    const geometry_t *b;
    transform_t b_in_a;
    float range;
    closest_fn *visit;
    void *context;
} neighbourhood_t;

static float visit_if_near(void *context, trimesh_facet_t *facet) {
    const neighbourhood_t *near = context;
    const closest_t closest = facet_distance(facet, near->b, near->b_in_a);
    if (closest.distance <= near->range) near->visit(near->context, &closest);
    return 1;
}

void concave_nearby(const geometry_t *a, const geometry_t *b, transform_t b_in_a, float range,
                    closest_fn *visit, void *context) {
    const aabb_t around = aabb_inflate(geometry_bounds(b, b_in_a.rotation), range);
    const aabb_t box = {vec_add(around.low, b_in_a.position), vec_add(around.high, b_in_a.position)};
    const parts_t parts = geometry_parts(a, concave_shows_facets(a, b));
    if (!parts.pieces) {
        trimesh_overlap(&parts.whole, box, visit_if_near,
                        &(neighbourhood_t){b, b_in_a, range, visit, context});
        return;
    }
    for (uint32_t i = 0; i < parts.count; ++i) {
        if (!aabb_overlaps(concave_of(a)->boxes[i], box)) continue;
        const geometry_t piece = parts_at(&parts, i);
        const closest_t closest = geometry_distance(&piece, b, b_in_a);
        if (closest.distance <= range) visit(context, &closest);
    }
}
