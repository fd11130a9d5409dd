#include "ccd/sweep.h"

#include "geometry/decompose/concave.h"
#include "geometry/primitives/support.h"
#include "geometry/queries/trimesh_queries.h"
#include "geometry/trimesh/box_path.h"
#include "query/leg_search.h"
#include "world/materials.h"
#include "world/pairs.h"

#define MOST_SINK_IN_SOLID 0.01F // m
#define MOST_PLAIN_TURN 1.5F     // radians; beyond it, the two ends of a leg say nothing of the rest

bool sweep_overlaps(const world_t *world, const path_t *path, uint32_t shape_a, uint32_t shape_b,
                    float *time) {
    const shape_collision_t *a = &world->shapes.collision.data[shape_a];
    const shape_collision_t *b = &world->shapes.collision.data[shape_b];
    const float tolerance = min_float(a->margin, b->margin) / 40;
    const bool a_is_smaller =
        world->bodies.transforms.data[a->body].reach < world->bodies.transforms.data[b->body].reach;
    for (const leg_t *leg = path->legs; leg < path->legs + path->count; ++leg) {
        const leg_t other = body_straight_leg(world, b->body, leg->from, leg->to);
        const point_t origin = (a_is_smaller ? leg : &other)->start.position;
        const sweep_t sweep_a = leg_sweep(world, leg, shape_a, origin);
        const sweep_t sweep_b = leg_sweep(world, &other, shape_b, origin);
        float share = 0;
        // Aiming below zero keeps a shape that only grazes, or has just left, from counting.
        if (geometry_time_of_impact(&a->geometry, &sweep_a, &b->geometry, &sweep_b, -2 * tolerance, tolerance,
                                    1, &share) == CAST_MISS)
            continue;
        *time = leg->from + share * (leg->to - leg->from);
        return true;
    }
    return false;
}

// ---- The first hit

typedef struct sweeper {
    const world_t *world;
    const leg_t *leg;
    rot_t last_rotation;
    uint32_t shape; // that is being swept
    impact_t first;
    uint32_t searches;
} sweeper_t;

// What is in the way: a shape, or one facet of it.
typedef struct obstacle {
    sweeper_t *sweeper;
    uint32_t shape, facet;
    const geometry_t *geometry;
    sweep_t sweep, moving; // its own, and that of the shape that is being swept
    float give;            // how deep a thick obstacle lets the shape in, beyond the shape's own share
} obstacle_t;

// The swept shape as the obstacle sees it. It holds for all of a mesh's facets.
typedef struct approach {
    obstacle_t obstacle;
    const geometry_t *geometry;
    float radius; // its inner one
    transform_t ends[2];
    float stray, back_stray; // how far its points leave their chords, and the obstacle's as it sees them
} approach_t;

static transform_t form_at(const sweep_t *sweep, float time) {
    const angular_t turn = angular_scale(sweep->turn, time);
    const transform_t body = {vec_add_scaled(sweep->body.position, sweep->translation, time),
                              angular_dot(turn, turn) > 0 ? rot_integrate(sweep->body.rotation, turn)
                                                          : sweep->body.rotation};
    return transform_mul(body, sweep->local);
}

static transform_t relative_at(const obstacle_t *obstacle, float time) {
    return transform_relative(form_at(&obstacle->sweep, time), form_at(&obstacle->moving, time));
}

static bool lets_through(const obstacle_t *obstacle, float first_distance, float time) {
    const world_t *world = obstacle->sweeper->world;
    const shape_collision_t *own = &world->shapes.collision.data[obstacle->sweeper->shape];
    const ed_material *fixed = shape_material(world, obstacle->shape, obstacle->facet);
    const ed_material *moving = shape_material(world, obstacle->sweeper->shape, NO_INDEX);
    if (!material_is_one_way(fixed) && !material_is_one_way(moving)) return false;
    const transform_t relative = relative_at(obstacle, time);
    const vec_t normal = geometry_distance(obstacle->geometry, &own->geometry, relative).normal;
    return first_distance < -own->margin / 2 || !material_stops(fixed, normal) ||
           !material_stops(moving, rot_unapply(relative.rotation, vec_neg(normal)));
}

// A shape may sink in by a quarter of what is left of its inner radius, which contacts undo, so its middle
// never reaches the surface, and one that grazes or slides is not held up.
static float allowed_sink(float radius, float depth, float give) {
    return max_float(radius - depth, radius / 8) / 4 + (depth < give ? give : 0);
}

// A shape that would go deeper hits: where it arrives, just within the margin, or if it had a contact
// already, at that depth.
static void search_obstacle(const obstacle_t *obstacle) {
    sweeper_t *sweeper = obstacle->sweeper;
    const world_t *world = sweeper->world;
    const shape_collision_t *own = &world->shapes.collision.data[sweeper->shape];
    const float distance =
        geometry_distance(obstacle->geometry, &own->geometry, relative_at(obstacle, 0)).distance;
    const float depth = max_float(-distance, 0);
    // Stopping two bodies that are deep in each other would only undo what their contact does to part them.
    if (depth >= obstacle->give && body_is_dynamic(world, world->shapes.collision.data[obstacle->shape].body))
        return;
    const float sink =
        allowed_sink(world->shapes.infos.data[sweeper->shape].extent.inner_radius, depth, obstacle->give);
    float time = 1;
    ++sweeper->searches;
    if (geometry_time_of_impact(obstacle->geometry, &obstacle->sweep, &own->geometry, &obstacle->moving,
                                -depth - sink, sink / 4, 1, &time) != CAST_HIT)
        return;
    const float margin = min_float(own->margin, world->shapes.collision.data[obstacle->shape].margin);
    if (distance > margin / 2) {
        geometry_time_of_impact(obstacle->geometry, &obstacle->sweep, &own->geometry, &obstacle->moving,
                                margin / 10, margin / 20, 1, &time);
    }
    impact_t *first = &sweeper->first;
    const bool is_first = time < first->share || (time == first->share && obstacle->shape < first->other);
    if (is_first && !lets_through(obstacle, distance, time))
        *first = (impact_t){sweeper->shape, obstacle->shape, time};
}

// ---- Ruling obstacles out from the two ends of the leg

// The longest arc of any point of a shape's core.
static float longest_arc(const geometry_t *geometry, const sweep_t *sweep) {
    const float most = angular_length(sweep->turn) * sweep->core_reach;
    if (geometry->type == ED_GEOMETRY_PLANE || geometry->type == ED_GEOMETRY_MESH) return most;
    const angular_t turn = rot_apply_angular(rot_inverse(sweep->body.rotation), sweep->turn);
    return min_float(
        most, vec_length(angular_cross(turn, sweep->local.position)) +
                  geometry_swing(geometry, rot_apply_angular(rot_inverse(sweep->local.rotation), turn)));
}

// An arc of angle a and radius r is within a^2 r / 8 of its chord. Seen from a frame that turns by a, a
// straight shift s is within a s / 4 of one.
static void measure_approach(approach_t *approach) {
    const obstacle_t *obstacle = &approach->obstacle;
    const sweep_t *moving = &obstacle->moving;
    const transform_t last = {vec_add(moving->body.position, moving->translation),
                              obstacle->sweeper->last_rotation};
    approach->ends[0] = relative_at(obstacle, 0);
    approach->ends[1] = transform_relative(form_at(&obstacle->sweep, 1), transform_mul(last, moving->local));
    const float own = angular_length(obstacle->sweep.turn);
    const float both = own + angular_length(moving->turn);
    const float translation = vec_length(vec_sub(moving->translation, obstacle->sweep.translation));
    const float distance = own > 0 ? vec_length(obstacle->sweep.body.position) + translation : 0;
    const float arc = own > 0 ? both * moving->core_reach : longest_arc(approach->geometry, moving);
    approach->stray = both / 8 * arc + own * (translation / 4 + own / 8 * distance);
    approach->back_stray = both / 4 * (translation + own * distance) + own * own / 8 * distance +
                           both * both / 8 * (moving->core_reach + approach->geometry->radius + translation);
    if (both > MOST_PLAIN_TURN && moving->core_reach + own > 0)
        approach->stray = approach->back_stray = UNBOUNDED;
}

static float height_over(const approach_t *approach, int end, vec_t point, vec_t up) {
    const transform_t *pose = &approach->ends[end];
    const vec_t down = rot_unapply(pose->rotation, vec_neg(up));
    uint32_t hint = 0;
    return vec_dot(up, vec_sub(pose->position, point)) - approach->geometry->radius -
           vec_dot(down, dvec_round(core_support(approach->geometry, dvec_from(down), &hint)));
}

// Whether the shape stays over a plane, or sinks through it by too little to hit.
static bool stays_over(const approach_t *approach, vec_t point, vec_t up) {
    const float first = height_over(approach, 0, point, up);
    if (first < -approach->radius / 2) return false;
    const float depth = max_float(-first, 0);
    return min_float(first, height_over(approach, 1, point, up)) - approach->stray >
           -depth - 0.75F * allowed_sink(approach->radius, depth, approach->obstacle.give);
}

static float consider_facet(void *context, trimesh_facet_t *facet) {
    const approach_t *approach = context;
    const obstacle_t *level = &approach->obstacle;
    trimesh_find_normal(level->geometry, facet);
    const bool is_behind = vec_dot(facet->normal, vec_sub(approach->ends[0].position, facet->corners[0])) < 0;
    if (stays_over(approach, facet->corners[0], is_behind ? vec_neg(facet->normal) : facet->normal)) return 1;
    facet_convex_t form;
    facet_convex_init(&form, facet);
    obstacle_t obstacle = *level;
    obstacle.facet = facet->index;
    obstacle.geometry = &form.geometry;
    obstacle.sweep.local.position = transform_apply(level->sweep.local, facet->corners[0]);
    search_obstacle(&obstacle);
    return 1;
}

static void consider_level(approach_t *approach) {
    const obstacle_t *level = &approach->obstacle;
    const transform_t *ends = approach->ends;
    if (approach->stray > level->moving.core_reach + approach->radius) {
        trimesh_sweep(level->geometry, &level->sweep, approach->geometry, &level->moving, consider_facet,
                      approach);
        return;
    }
    const vec_t translation = vec_sub(ends[1].position, ends[0].position);
    box_path_t path;
    box_path_init(&path, approach->geometry, ends[0], translation, &ends[1].rotation);
    const aabb_t box = aabb_inflate(path.bounds, approach->stray);
    const path_search_t search = {level->geometry,
                                  &path,
                                  {vec_add(box.low, ends[0].position), vec_add(box.high, ends[0].position)},
                                  translation,
                                  approach->back_stray - approach->radius / 5,
                                  approach->stray - approach->radius / 5};
    trimesh_near_path(&search, consider_facet, approach);
}

// Of a plane, or of the faces of a box that the shape starts beyond.
static bool stays_over_a_face(const approach_t *approach) {
    const geometry_t *solid = approach->obstacle.geometry;
    if (solid->type == ED_GEOMETRY_PLANE) return stays_over(approach, vec_splat(0), vec_axis(AXIS_Y));
    for (int axis = 0; axis < DIM && solid->type == ED_GEOMETRY_BOX; ++axis) {
        const float along = vec_at(approach->ends[0].position, axis);
        const float half = vec_at(solid->half, axis);
        const vec_t up = vec_scale(vec_axis(axis), copysignf(1, along));
        if (fabsf(along) > half && stays_over(approach, vec_scale(up, half), up)) return true;
    }
    return false;
}

// The hook has dropped the contact, or the shape is being lifted out of a height field.
static bool is_let_through(const world_t *world, uint32_t shape, uint32_t other) {
    const shape_collision_t *forms = world->shapes.collision.data;
    const bool is_ground = shape_is_trimesh(world, other) && forms[other].geometry.mesh->is_height_field;
    const uint32_t pair = is_ground || forms[shape].calls_hook || forms[other].calls_hook
                              ? pair_find(world, shape, other)
                              : NO_INDEX;
    return pair != NO_INDEX && world->pairs.graph.links.data[pair].flags &
                                   (is_ground ? PAIR_DROPPED | PAIR_PLACED : PAIR_DROPPED);
}

static void consider_shape(sweeper_t *sweeper, uint32_t other) {
    const world_t *world = sweeper->world;
    const leg_t *leg = sweeper->leg;
    const shape_collision_t *forms = world->shapes.collision.data;
    const leg_t own = body_straight_leg(world, forms[other].body, leg->from, leg->to);
    const float thickness =
        shape_is_trimesh(world, other) ? 0 : world->shapes.infos.data[other].extent.inner_radius;
    approach_t approach;
    approach.obstacle = (obstacle_t){sweeper,
                                     other,
                                     NO_INDEX,
                                     &forms[other].geometry,
                                     leg_sweep(world, &own, other, leg->start.position),
                                     leg_sweep(world, leg, sweeper->shape, leg->start.position),
                                     min_float(thickness / 4, MOST_SINK_IN_SOLID)};
    approach.geometry = &forms[sweeper->shape].geometry;
    approach.radius = world->shapes.infos.data[sweeper->shape].extent.inner_radius;
    // A stop takes the solver's work from two bodies, so it is the last resort.
    if (body_is_dynamic(world, forms[other].body)) approach.obstacle.give += approach.radius / 2;
    measure_approach(&approach);
    if (shape_is_trimesh(world, other)) {
        consider_level(&approach);
    } else if (!stays_over_a_face(&approach)) {
        search_obstacle(&approach.obstacle);
    }
}

// Of two continuous bodies that are both swept, the faster is the one to stop.
static bool is_left_to(const world_t *world, uint32_t body, uint32_t other) {
    if (!world->bodies.statuses.data[other].continuous || !body_is_dynamic(world, other) ||
        !body_is_fast(world, other))
        return false;
    return vec_length_sq(body_travel(world, other).linear) > vec_length_sq(body_travel(world, body).linear);
}

// The solver has kept two faces apart on their true ways, which these straight ones only resemble.
static bool has_face_contact(const world_t *world, uint32_t shape, uint32_t other) {
    if (world->shapes.proxies.data[other].tree != TREE_DYNAMIC) return false;
    const uint32_t pair = pair_find(world, shape, other);
    return pair != NO_INDEX && world->pairs.graph.links.data[pair].kind >= DIM;
}

static float distance_against(const world_t *world, const leg_t *leg, uint32_t shape, uint32_t body) {
    if (body_type(world, body) == ED_STATIC) return leg_distance(world, leg, shape);
    const twist_t against = twist_scale(body_travel(world, body), leg->to - leg->from);
    return body_relative_distance(world, leg->body, leg->displacement, body, against);
}

// A shape that moves less than half its inner radius against another is left to contacts.
static void consider_pair(void *context, uint32_t shape, uint32_t other) {
    sweeper_t *sweeper = context;
    const world_t *world = sweeper->world;
    const leg_t *leg = sweeper->leg;
    const uint32_t body = world->shapes.proxies.data[other].body;
    const float least = world->shapes.infos.data[shape].extent.inner_radius / 2 * (leg->to - leg->from);
    sweeper->shape = shape;
    if (distance_against(world, leg, shape, body) > least && shape_is_solid(world, shape) &&
        shape_is_solid(world, other) && shapes_may_collide(world, shape, other) &&
        !is_left_to(world, leg->body, body) && !is_let_through(world, shape, other) &&
        !has_face_contact(world, shape, other))
        consider_shape(sweeper, other);
}

impact_t sweep_leg(const world_t *world, const leg_t *leg, uint32_t trees) {
    sweeper_t sweeper = {world, leg, leg_pose(leg, 1).rotation, NO_INDEX, {NO_INDEX, NO_INDEX, 1}, 0};
    leg_search(world, leg, trees, world->scratch.kinematic_travel, consider_pair, &sweeper);
    if (sweeper.searches)
        atomic_fetch_add_explicit(&((world_t *)world)->scratch.sweep_counts.searches, sweeper.searches,
                                  memory_order_relaxed);
    return sweeper.first;
}
