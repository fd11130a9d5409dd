// Two convex shapes meeting, and what all meetings share: the motion ahead, and one-way surfaces.
#include "world/meeting.h"

#include "world/materials.h"
#include "world/narrow_phase.h"
#include "world/pairs.h"

// ---- Looking ahead

// Of a body's centre. The sub-steps of a fall add up to a little more than half of g t^2.
FORCE_INLINE twist_t coming_travel(const meeting_t *meeting, uint32_t body) {
    const world_t *world = meeting->world;
    const body_dynamics_t *dynamics = &world->bodies.dynamics.data[body];
    if (!body_is_awake(world, body)) return (twist_t){0};
    twist_t travel = twist_add_scaled((twist_t){0}, dynamics->velocity, world->scratch.time_step);
    // One that has constraints is most likely held up.
    if (world->bodies.colors.data[body]) return travel;
    // A boomerang in flight does not fall, though its response says so only once it has been steered.
    if (world->bodies.watches.data[body].passes_through != WORLD_BODY) return travel;
    travel.linear = vec_add_scaled(travel.linear, world->settings.gravity,
                                   0.6F * world->bodies.responses.data[body].gravity_scale *
                                       world->scratch.time_step * world->scratch.time_step);
    return travel;
}

outlook_t meeting_outlook(const meeting_t *meeting) {
    const twist_t a = coming_travel(meeting, meeting->a->body);
    const twist_t b = coming_travel(meeting, meeting->b->body);
    const rot_t to_body = rot_inverse(meeting->pose->rotation_a);
    const angular_t turn_a = rot_apply_angular(to_body, a.angular);
    const angular_t turn = angular_sub(rot_apply_angular(to_body, b.angular), turn_a);
    const vec_t of_center = vec_sub(rot_apply(to_body, vec_sub(b.linear, a.linear)),
                                    angular_cross(turn_a, meeting->pose->position));
    const vec_t arm = rot_apply(meeting->pose->rotation, meeting->b->local.position);
    const rot_t to_shape = rot_inverse(meeting->a->local.rotation);
    return (outlook_t){.b_in_a = meeting->b_in_a,
                       .shift = rot_apply(to_shape, vec_add(of_center, angular_cross(turn, arm))),
                       .turn = rot_apply_angular(to_shape, turn),
                       .margin = meeting->margin};
}

typedef struct convex_look {
    const meeting_t *meeting;
    const collide_cache_t *cache;
} convex_look_t;

static void compare_convex_at(const void *context, transform_t b_in_a, manifold_t *manifold) {
    const convex_look_t *look = context;
    collide_cache_t cache = *look->cache;
    collide(&look->meeting->a->geometry, &look->meeting->b->geometry, b_in_a, look->meeting->margin, &cache,
            manifold);
    if (!manifold->point_count || body_is_dynamic(look->meeting->world, look->meeting->a->body)) return;
    meeting_t later = meeting_ahead(look->meeting, b_in_a);
    seam_mend_solid(&later, manifold);
}

static void look_ahead(meeting_t *meeting, const collide_cache_t *cache, manifold_t *manifold) {
    const convex_look_t look = {meeting, cache};
    outlook_t outlook = meeting_outlook(meeting);
    outlook.compare_at = compare_convex_at;
    outlook.context = &look;
    meeting->is_fleeting |= manifold_look_ahead(&outlook, manifold);
}

// At least the length of the outlook's shift, for less work.
static float travel_bound(const meeting_t *meeting) {
    const body_place_t *places = meeting->world->bodies.places.data;
    const twist_t a = coming_travel(meeting, meeting->a->body);
    const twist_t b = coming_travel(meeting, meeting->b->body);
    const vec_t between = point_sub(places[meeting->b->body].center, places[meeting->a->body].center);
    const angular_t turn = angular_sub(b.angular, a.angular);
    return vec_length(vec_sub(vec_sub(b.linear, a.linear), angular_cross(a.angular, between))) +
           sqrtf(angular_dot(turn, turn) * vec_length_sq(meeting->b->local.position));
}

// A shape that arrived within the step would sink in, and leave by the shortest way: over a low step, and not
// back from it. Or it would pass a thin wall. So against scenery, or a concave solid, it gets the contact
// that it will have.
static void anticipate(meeting_t *meeting, collide_cache_t *cache, manifold_t *manifold) {
    const geometry_t *a = &meeting->a->geometry;
    meeting->travel = travel_bound(meeting);
    if (manifold->gap >= meeting->travel) return;
    outlook_t outlook = meeting_outlook(meeting);
    outlook.turn = angular_splat(0);
    cast_hit_t hit;
    if (geometry_cast(a, &meeting->b->geometry, meeting->b_in_a, outlook.shift, 1, &hit) != CAST_HIT) return;
    meeting_t later = meeting_ahead(meeting, meeting->b_in_a);
    const float lift =
        touch_gap(meeting->margin); // at no distance, a search may settle for a shallow overlap
    later.b_in_a.position =
        vec_add_scaled(vec_add_scaled(later.b_in_a.position, outlook.shift, hit.fraction), hit.normal, lift);
    *cache = (collide_cache_t){0};
    collide(a, &meeting->b->geometry, later.b_in_a, meeting->margin, cache, manifold);
    if (manifold->point_count && !body_is_dynamic(meeting->world, meeting->a->body))
        seam_mend_solid(&later, manifold);
    if (later.is_mended) manifold->point_count = 0;
    manifold_take_back(&outlook, hit.fraction, lift, manifold);
    meeting->is_fleeting = true;
}

// ---- One-way surfaces

// The deepest that the pair's contacts were when they were last found, or 0.
static float held_depth(const meeting_t *meeting) {
    const pair_store_t *pairs = &meeting->world->pairs;
    float least = 0;
    FOR_EACH_RECORD(record, meeting->world, meeting->pair) {
        for (uint32_t i = 0; i < pairs->graph.links.data[record].kind; ++i)
            least = min_float(least, contact_of(meeting->world, record)->points[i].separation);
    }
    return -least;
}

// Whether, a step ago, b was no deeper than contacts had let it be. If it was, it is on its way
// through.
static bool came_from_outside(const meeting_t *meeting, const manifold_t *manifold) {
    const pose_t *previous = meeting->world->bodies.previous.data;
    const transform_t centers = pose_relative(previous[meeting->a->body], previous[meeting->b->body]);
    const transform_t before =
        pair_shape_transform(meeting->world, meeting->pair,
                             &(pair_pose_t){.position = centers.position, .rotation = centers.rotation});
    const rot_t back = rot_mul(before.rotation, rot_inverse(meeting->b_in_a.rotation));
    const vec_t normal = manifold->normal;
    const vec_t lowest = meeting_lowest_point(meeting, normal);
    const vec_t then = vec_add(rot_apply(back, lowest), vec_sub(before.position, meeting->b_in_a.position));
    float surface = -FLT_MAX;
    for (const manifold_point_t *point = manifold->points; point < manifold->points + manifold->point_count;
         ++point)
        surface = max_float(surface, vec_dot(normal, point->position) - point->separation / 2);
    const float height = vec_dot(normal, then) - meeting->b->geometry.radius - surface;
    return height >= -held_depth(meeting) - meeting->margin / 2;
}

bool meeting_passes_through(const meeting_t *meeting, uint32_t facet, const manifold_t *manifold) {
    const ed_material *a = shape_material(meeting->world, meeting->shapes[0], facet);
    const ed_material *b = shape_material(meeting->world, meeting->shapes[1], NO_INDEX);
    if (!material_is_one_way(a) && !material_is_one_way(b)) return false;
    return !material_stops(a, manifold->normal) ||
           !material_stops(b, rot_unapply(meeting->b_in_a.rotation, vec_neg(manifold->normal))) ||
           !came_from_outside(meeting, manifold);
}

// ---- Convex shapes

void meet_convex(meeting_t *meeting, collide_cache_t *cache, manifold_t *manifold) {
    const geometry_t *a = &meeting->a->geometry;
    const bool is_scenery = !body_is_dynamic(meeting->world, meeting->a->body);
    if (!manifold->point_count) {
        if (is_scenery || meeting->has_parts) anticipate(meeting, cache, manifold);
    } else if (is_scenery) {
        seam_mend_solid(meeting, manifold);
    }
    if (manifold->point_count && !meeting->is_fleeting && a->type != ED_GEOMETRY_PLANE &&
        !meeting->is_mended && manifold_least_separation(manifold) > touch_gap(meeting->margin) &&
        (meeting->has_parts || !pair_is_touching(meeting->world, meeting->pair)))
        look_ahead(meeting, cache, manifold);
    if ((meeting->a->is_one_way || meeting->b->is_one_way) && manifold->point_count &&
        meeting_passes_through(meeting, NO_INDEX, manifold)) {
        manifold->point_count = 0;
        manifold->gap = 0;
        meeting->is_fleeting = true;
    }
}
