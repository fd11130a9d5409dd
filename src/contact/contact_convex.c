// The stages that follow collide_shapes for a convex pair: internal edge correction, speculative contacts and
// one-way surfaces.
#include "contact/contact_convex.h"

#include "contact/internal_edges.h"
#include "contact/one_way.h"
#include "contact/prediction.h"
#include "world/pairs.h"

typedef struct convex_query {
    const narrow_context_t *narrow;
    const collide_cache_t *cache;
} convex_query_t;

static void collide_convex_at(const void *context, transform_t b_in_a, manifold_t *manifold) {
    const convex_query_t *query = context;
    collide_cache_t cache = *query->cache;
    collide_shapes(&query->narrow->a->geometry, &query->narrow->b->geometry, b_in_a, query->narrow->margin,
                   &cache, manifold);
    if (!manifold->point_count || body_is_dynamic(query->narrow->world, query->narrow->a->body)) return;
    narrow_context_t later = narrow_at_pose(query->narrow, b_in_a);
    correct_solid_internal_edge(&later, manifold);
}

static void check_speculative_contact(narrow_context_t *narrow, const collide_cache_t *cache,
                                      manifold_t *manifold) {
    const convex_query_t query = {narrow, cache};
    speculative_t speculative;
    narrow_predict_motion(narrow, &speculative);
    speculative.collide_at = collide_convex_at;
    speculative.context = &query;
    narrow->is_speculative |= manifold_speculate(&speculative, manifold);
}

// Finds the time of impact of b on a, as a fraction of the step. If b hardly rotates, a shape cast finds it
// faster.
static bool find_time_of_impact(const narrow_context_t *narrow, speculative_t *speculative, float *time,
                                vec_t *lift) {
    const geometry_t *a = &narrow->a->geometry;
    const geometry_t *b = &narrow->b->geometry;
    const float touch = touch_gap(narrow->margin);
    *lift = vec_splat(0);
    if (narrow_rotation_bound(narrow, speculative->delta_angle) > narrow->margin / 2) {
        const transform_t none = {vec_splat(0), rot_identity()};
        const sweep_t still = {.body = none, .local = none};
        const sweep_t path = {speculative->b_in_a, speculative->translation, speculative->delta_angle, none,
                              geometry_extent(b, vec_splat(0)).core_reach};
        return geometry_time_of_impact(a, &still, b, &path, touch / 2, touch, 1, time) == CAST_HIT;
    }
    speculative->delta_angle = angular_splat(0);
    cast_hit_t hit;
    if (geometry_cast(a, b, speculative->b_in_a, speculative->translation, 1, &hit) != CAST_HIT) return false;
    *time = hit.fraction;
    *lift = vec_scale(hit.normal, touch); // at zero distance, GJK may settle for a shallow overlap
    return true;
}

// Finds the manifold again, with the points that fast motion may bring in. Returns whether the motion was
// fast enough to need that.
static bool extend_manifold(const narrow_context_t *narrow, const speculative_t *speculative,
                            collide_cache_t *cache, manifold_t *manifold) {
    const float extra_margin = narrow_extra_margin(narrow, speculative, manifold->normal);
    if (extra_margin == 0) return false;
    manifold_t wide;
    collide_extended(&narrow->a->geometry, &narrow->b->geometry, narrow->b_in_a, narrow->margin, extra_margin,
                     cache, &wide);
    if (wide.point_count > manifold->point_count && vec_dot(wide.normal, manifold->normal) > 1 - 1e-5F)
        *manifold = wide;
    return true;
}

// Gives separated shapes the speculative contact that they will have at their time of impact. Without it b
// would sink in and leave by the shortest way, which may be over a low step and not back from it, or b would
// tunnel through a thin wall.
static void make_speculative_contact(narrow_context_t *narrow, collide_cache_t *cache, manifold_t *manifold) {
    narrow->motion = narrow_motion_bound(narrow);
    if (manifold->gap >= narrow->motion) return;
    speculative_t speculative;
    narrow_predict_motion(narrow, &speculative);
    float time = 0;
    vec_t lift;
    if (!find_time_of_impact(narrow, &speculative, &time, &lift)) return;
    narrow->is_speculative = true;
    if (narrow_is_occluded(narrow, speculative.translation, time)) return;
    narrow_context_t later = narrow_at_pose(narrow, narrow->b_in_a);
    later.b_in_a.position =
        vec_add(vec_add_scaled(later.b_in_a.position, speculative.translation, time), lift);
    if (angular_length(speculative.delta_angle) > 0)
        later.b_in_a.rotation =
            rot_integrate(later.b_in_a.rotation, angular_scale(speculative.delta_angle, time));
    *cache = (collide_cache_t){0};
    collide_shapes(&narrow->a->geometry, &narrow->b->geometry, later.b_in_a, narrow->margin, cache, manifold);
    if (manifold->point_count && !body_is_dynamic(narrow->world, narrow->a->body))
        correct_solid_internal_edge(&later, manifold);
    if (later.is_edge_corrected) manifold->point_count = 0;
    if (manifold->point_count) extend_manifold(&later, &speculative, cache, manifold);
    manifold_rewind(&speculative, time, vec_length(lift), manifold);
}

// Keeps a contact between two faces that lie close, unless they are flying past each other. An impact on a
// pile of thin continuous bodies closes gaps far wider than their margins, with no warning to the bodies
// lower down.
static void keep_close(narrow_context_t *narrow, collide_cache_t *cache, manifold_t *manifold) {
    const float extra_margin =
        min_float(pairing_distance(narrow->a), pairing_distance(narrow->b)) - narrow->margin;
    if (extra_margin <= 0 || manifold->point_count == MAX_POINTS ||
        narrow_motion_bound(narrow) > narrow->world->bodies.transforms.data[narrow->b->body].reach)
        return;
    manifold_t wide;
    collide_extended(&narrow->a->geometry, &narrow->b->geometry, narrow->b_in_a, narrow->margin, extra_margin,
                     cache, &wide);
    if (wide.point_count > max_u32(manifold->point_count, DIM - 1)) *manifold = wide;
    if (!manifold->point_count) manifold->gap -= extra_margin;
}

void collide_convex_pair(narrow_context_t *narrow, collide_cache_t *cache, manifold_t *manifold) {
    const geometry_t *a = &narrow->a->geometry;
    const bool is_non_dynamic = !body_is_dynamic(narrow->world, narrow->a->body);
    const bool speculates =
        is_non_dynamic || narrow->has_parts || shapes_need_speculation(narrow->a, narrow->b);
    if (!manifold->point_count) {
        if (speculates) make_speculative_contact(narrow, cache, manifold);
    } else if (is_non_dynamic) {
        correct_solid_internal_edge(narrow, manifold);
    }
    if (manifold->point_count && !narrow->is_speculative && a->type != ED_GEOMETRY_PLANE &&
        !narrow->is_edge_corrected && manifold_least_separation(manifold) > touch_gap(narrow->margin) &&
        (narrow->has_parts || narrow->pair == NO_INDEX || !pair_is_touching(narrow->world, narrow->pair)))
        check_speculative_contact(narrow, cache, manifold);
    if (speculates && manifold->point_count && manifold->point_count < MAX_POINTS &&
        !narrow->is_edge_corrected && manifold_least_separation(manifold) <= narrow->margin &&
        2 * narrow_motion_bound(narrow) > narrow->margin) {
        speculative_t speculative;
        narrow_predict_motion(narrow, &speculative);
        narrow->is_speculative |= extend_manifold(narrow, &speculative, cache, manifold);
    }
    if (!is_non_dynamic && !narrow->has_parts) keep_close(narrow, cache, manifold);
    if ((narrow->a->is_one_way || narrow->b->is_one_way) && manifold->point_count &&
        one_way_lets_through(narrow, NO_INDEX, manifold)) {
        manifold->point_count = 0;
        manifold->gap = 0;
        narrow->is_speculative = true;
    }
}
