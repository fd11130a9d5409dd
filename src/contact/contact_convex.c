// Two convex shapes meeting, and what all meetings share: the motion ahead, and one-way surfaces.
#include "contact/narrow_context.h"

#include "contact/narrow_phase.h"
#include "query/probe.h"
#include "world/mass.h"
#include "world/materials.h"
#include "world/pairs.h"

// ---- Looking ahead

// Of a body's centre. The sub-steps of a fall add up to a little more than half of g t^2.
FORCE_INLINE twist_t coming_travel(const narrow_context_t *meeting, uint32_t body) {
    const world_t *world = meeting->world;
    const body_dynamics_t *dynamics = &world->bodies.dynamics.data[body];
    if (meeting->travels) return meeting->travels[body == meeting->b->body];
    if (!body_is_awake(world, body)) return (twist_t){0};
    twist_t travel = {
        vec_scale(dynamics->velocity.linear, world->scratch.time_step),
        angular_scale(body_swept_spin(world, body, dynamics->velocity.angular), world->scratch.time_step)};
    // One that has constraints is most likely held up.
    if (world->bodies.colors.data[body]) return travel;
    // A boomerang in flight does not fall, though its response says so only once it has been steered.
    if (world->bodies.statuses.data[body].ignored_body != WORLD_BODY) return travel;
    travel.linear = vec_add_scaled(travel.linear, world->settings.gravity,
                                   0.6F * world->bodies.masses.data[body].gravity_scale *
                                       world->scratch.time_step * world->scratch.time_step);
    return travel;
}

// Turning about its own axis changes nothing of a round form.
static angular_t without_idle_turn(const narrow_context_t *meeting, angular_t turn) {
    const geometry_t *b = &meeting->b->geometry;
    if (b->type == ED_GEOMETRY_BOX || b->type == ED_GEOMETRY_HULL) return turn;
    if (is_ball(b)) return angular_splat(0);
    const vec_t axis = rot_apply(meeting->b_in_a.rotation, vec_axis(AXIS_Y));
    return vec_cross(axis, angular_cross(turn, axis));
}

// Of b's origin, in body a's axes. The shift is a chord, which stays within what a spinning body really
// sweeps.
static twist_t relative_travel(const narrow_context_t *meeting) {
    const twist_t a = coming_travel(meeting, meeting->a->body);
    const twist_t b = coming_travel(meeting, meeting->b->body);
    const rot_t to_body = rot_inverse(meeting->pose->rotation_a);
    const angular_t turn_b = rot_apply_angular(to_body, b.angular);
    const vec_t arm = rot_apply(meeting->pose->rotation, meeting->b->local.position);
    const vec_t moved = vec_add(rot_apply(to_body, vec_sub(b.linear, a.linear)), chord_of(turn_b, arm));
    if (angular_dot(a.angular, a.angular) == 0) return (twist_t){moved, turn_b};
    const angular_t turn_a = rot_apply_angular(to_body, a.angular);
    const vec_t arrival = vec_add(vec_add(meeting->pose->position, arm), moved);
    return (twist_t){vec_add(moved, chord_of(angular_scale(turn_a, -1), arrival)),
                     angular_sub(turn_b, turn_a)};
}

speculative_t meeting_outlook(const narrow_context_t *meeting) {
    twist_t travel = relative_travel(meeting);
    if (meeting->a->is_rotated) {
        const rot_t to_shape = rot_inverse(meeting->a->local.rotation);
        travel = (twist_t){rot_apply(to_shape, travel.linear), rot_apply_angular(to_shape, travel.angular)};
    }
    return (speculative_t){.b_in_a = meeting->b_in_a,
                           .translation = travel.linear,
                           .delta_angle = without_idle_turn(meeting, travel.angular),
                           .margin = meeting->margin};
}

typedef struct occlusion {
    const narrow_context_t *meeting;
    uint32_t side; // whose way it is
    bool is_found;
} occlusion_t;

static float note_occluder(void *context, const find_t *find) {
    occlusion_t *occlusion = context;
    const narrow_context_t *meeting = occlusion->meeting;
    const world_t *world = meeting->world;
    const shape_collision_t *form = &world->shapes.collision.data[find->shape];
    const bool keeps_place =
        body_type(world, meeting->a->body) != ED_KINEMATIC || form->body == meeting->a->body;
    occlusion->is_found = keeps_place && !form->is_one_way && !form->calls_hook &&
                          shapes_may_collide(world, find->shape, meeting->shapes[occlusion->side]);
    return occlusion->is_found ? -1 : 1;
}

static bool is_blocked(const narrow_context_t *meeting, uint32_t side, point_t start, vec_t translation,
                       uint32_t types) {
    const world_t *world = meeting->world;
    if (vec_length(translation) <= world->shapes.infos.data[meeting->shapes[side]].extent.inner_radius)
        return false;
    const uint32_t a = body_is_dynamic(world, meeting->a->body) ? meeting->a->body : NO_INDEX;
    const probe_t ray = {.type = ED_PROBE_CAST, .pose = {start, rot_identity()}, .translation = translation};
    const query_filter_t filter = {ED_ALL_LAYERS, {a, meeting->b->body}, types, SOLID_RESPONSES, false,
                                   false};
    occlusion_t occlusion = {meeting, side, false};
    world_probe(world, &ray, &filter, 1, note_occluder, &occlusion);
    return occlusion.is_found;
}

// Against scenery it looks along b's way as a sees it. Two dynamic bodies each look along their own.
bool meeting_is_occluded(const narrow_context_t *meeting, vec_t translation, float time) {
    const world_t *world = meeting->world;
    if (!body_is_dynamic(world, meeting->a->body)) {
        const pose_t a = shape_pose(world, meeting->shapes[0]);
        return is_blocked(
            meeting, 1, pose_apply(a, vec_add(meeting->b_in_a.position, meeting_middle(meeting))),
            rot_apply(a.rotation, vec_scale(translation, time)), 1U << body_type(world, meeting->a->body));
    }
    for (uint32_t side = 0; side < 2; ++side) {
        const shape_collision_t *form = side ? meeting->b : meeting->a;
        if (is_blocked(meeting, side, shape_pose(world, meeting->shapes[side]).position,
                       vec_scale(coming_travel(meeting, form->body).linear, time),
                       1U << ED_STATIC | (form->is_continuous ? 1U << ED_DYNAMIC : 0)))
            return true;
    }
    return false;
}

typedef struct convex_look {
    const narrow_context_t *meeting;
    const collide_cache_t *cache;
} convex_look_t;

static void compare_convex_at(const void *context, transform_t b_in_a, manifold_t *manifold) {
    const convex_look_t *look = context;
    collide_cache_t cache = *look->cache;
    collide(&look->meeting->a->geometry, &look->meeting->b->geometry, b_in_a, look->meeting->margin, &cache,
            manifold);
    if (!manifold->point_count || body_is_dynamic(look->meeting->world, look->meeting->a->body)) return;
    narrow_context_t later = meeting_ahead(look->meeting, b_in_a);
    seam_mend_solid(&later, manifold);
}

static void look_ahead(narrow_context_t *meeting, const collide_cache_t *cache, manifold_t *manifold) {
    const convex_look_t look = {meeting, cache};
    speculative_t speculative = meeting_outlook(meeting);
    speculative.collide_at = compare_convex_at;
    speculative.context = &look;
    meeting->is_speculative |= manifold_speculate(&speculative, manifold);
}

// At least the most that any point of b's core moves, for less work than the outlook.
static float travel_bound(const narrow_context_t *meeting) {
    const body_transform_t *places = meeting->world->bodies.transforms.data;
    const twist_t a = coming_travel(meeting, meeting->a->body);
    const twist_t b = coming_travel(meeting, meeting->b->body);
    const vec_t between = rot_apply(meeting->pose->rotation_a, meeting->pose->position);
    return vec_length(vec_sub(vec_sub(b.linear, a.linear), angular_cross(a.angular, between))) +
           angular_length(angular_sub(b.angular, a.angular)) * places[meeting->b->body].reach;
}

// When in the step b first touches a. A cast finds that sooner, if b hardly turns.
static bool find_arrival(const narrow_context_t *meeting, speculative_t *speculative, float *time,
                         vec_t *lift) {
    const geometry_t *a = &meeting->a->geometry;
    const geometry_t *b = &meeting->b->geometry;
    const float touch = touch_gap(meeting->margin);
    *lift = vec_splat(0);
    if (meeting_swing(meeting, speculative->delta_angle) > meeting->margin / 2) {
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
    *lift = vec_scale(hit.normal, touch); // at no distance, a search may settle for a shallow overlap
    return true;
}

// Finds the manifold again with the points that a fast motion may bring in. Returns whether it did.
static bool widen(const narrow_context_t *meeting, const speculative_t *speculative, collide_cache_t *cache,
                  manifold_t *manifold) {
    const float spread = meeting_spread(meeting, speculative, manifold->normal);
    if (spread == 0) return false;
    manifold_t wide;
    collide_widely(&meeting->a->geometry, &meeting->b->geometry, meeting->b_in_a, meeting->margin, spread,
                   cache, &wide);
    if (wide.point_count > manifold->point_count && vec_dot(wide.normal, manifold->normal) > 1 - 1e-5F)
        *manifold = wide;
    return true;
}

// A shape that arrived within the step would sink in, and leave by the shortest way: over a low step, and not
// back from it. Or it would pass a thin wall. So it gets the speculative contact that it will have.
static void anticipate(narrow_context_t *meeting, collide_cache_t *cache, manifold_t *manifold) {
    meeting->travel = travel_bound(meeting);
    if (manifold->gap >= meeting->travel) return;
    speculative_t speculative = meeting_outlook(meeting);
    float time = 0;
    vec_t lift;
    if (!find_arrival(meeting, &speculative, &time, &lift)) return;
    meeting->is_speculative = true;
    if (meeting_is_occluded(meeting, speculative.translation, time)) return;
    narrow_context_t later = meeting_ahead(meeting, meeting->b_in_a);
    later.b_in_a.position =
        vec_add(vec_add_scaled(later.b_in_a.position, speculative.translation, time), lift);
    if (angular_length(speculative.delta_angle) > 0)
        later.b_in_a.rotation =
            rot_integrate(later.b_in_a.rotation, angular_scale(speculative.delta_angle, time));
    *cache = (collide_cache_t){0};
    collide(&meeting->a->geometry, &meeting->b->geometry, later.b_in_a, meeting->margin, cache, manifold);
    if (manifold->point_count && !body_is_dynamic(meeting->world, meeting->a->body))
        seam_mend_solid(&later, manifold);
    if (later.is_mended) manifold->point_count = 0;
    if (manifold->point_count) widen(&later, &speculative, cache, manifold);
    manifold_take_back(&speculative, time, vec_length(lift), manifold);
}

// A blow on a pile of thin continuous bodies closes gaps far wider than their margins, with no notice to
// those lower down. So two faces that lie close keep a contact, unless they are flying past each other.
static void keep_close(narrow_context_t *meeting, collide_cache_t *cache, manifold_t *manifold) {
    const float spread =
        min_float(pairing_distance(meeting->a), pairing_distance(meeting->b)) - meeting->margin;
    if (spread <= 0 || manifold->point_count == MAX_POINTS ||
        travel_bound(meeting) > meeting->world->bodies.transforms.data[meeting->b->body].reach)
        return;
    manifold_t wide;
    collide_widely(&meeting->a->geometry, &meeting->b->geometry, meeting->b_in_a, meeting->margin, spread,
                   cache, &wide);
    if (wide.point_count > max_u32(manifold->point_count, DIM - 1)) *manifold = wide;
    if (!manifold->point_count) manifold->gap -= spread;
}

// ---- One-way surfaces

// The deepest that the pair's contacts were when they were last found, or 0.
static float held_depth(const narrow_context_t *meeting) {
    float least = 0;
    if (meeting->pair == NO_INDEX) return 0;
    FOR_EACH_RECORD(record, meeting->world, meeting->pair) {
        least = min_float(least, record_least_separation(meeting->world, record));
    }
    return -least;
}

// Whether, a step ago, b was no deeper than contacts had let it be. If it was, it is on its way
// through.
static bool came_from_outside(const narrow_context_t *meeting, const manifold_t *manifold) {
    const pose_t *previous = meeting->world->bodies.previous.data;
    const transform_t centers = pose_relative(previous[meeting->a->body], previous[meeting->b->body]);
    const transform_t before = shapes_transform(
        meeting->a, meeting->b, &(pair_pose_t){.position = centers.position, .rotation = centers.rotation});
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

bool meeting_passes_through(const narrow_context_t *meeting, uint32_t facet, const manifold_t *manifold) {
    const ed_material *a = shape_material(meeting->world, meeting->shapes[0], facet);
    const ed_material *b = shape_material(meeting->world, meeting->shapes[1], NO_INDEX);
    if (!material_is_one_way(a) && !material_is_one_way(b)) return false;
    return !material_stops(a, manifold->normal) ||
           !material_stops(b, rot_unapply(meeting->b_in_a.rotation, vec_neg(manifold->normal))) ||
           !came_from_outside(meeting, manifold);
}

// ---- Convex shapes

void meet_convex(narrow_context_t *meeting, collide_cache_t *cache, manifold_t *manifold) {
    const geometry_t *a = &meeting->a->geometry;
    const bool is_scenery = !body_is_dynamic(meeting->world, meeting->a->body);
    const bool looks_ahead = is_scenery || meeting->has_parts || forms_look_ahead(meeting->a, meeting->b);
    if (!manifold->point_count) {
        if (looks_ahead) anticipate(meeting, cache, manifold);
    } else if (is_scenery) {
        seam_mend_solid(meeting, manifold);
    }
    if (manifold->point_count && !meeting->is_speculative && a->type != ED_GEOMETRY_PLANE &&
        !meeting->is_mended && manifold_least_separation(manifold) > touch_gap(meeting->margin) &&
        (meeting->has_parts || meeting->pair == NO_INDEX || !pair_is_touching(meeting->world, meeting->pair)))
        look_ahead(meeting, cache, manifold);
    if (looks_ahead && manifold->point_count && manifold->point_count < MAX_POINTS && !meeting->is_mended &&
        manifold_least_separation(manifold) <= meeting->margin &&
        2 * travel_bound(meeting) > meeting->margin) {
        const speculative_t speculative = meeting_outlook(meeting);
        meeting->is_speculative |= widen(meeting, &speculative, cache, manifold);
    }
    if (!is_scenery && !meeting->has_parts) keep_close(meeting, cache, manifold);
    if ((meeting->a->is_one_way || meeting->b->is_one_way) && manifold->point_count &&
        meeting_passes_through(meeting, NO_INDEX, manifold)) {
        manifold->point_count = 0;
        manifold->gap = 0;
        meeting->is_speculative = true;
    }
}
