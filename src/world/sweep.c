#include "world/sweep.h"

#include "geometry/support.h"
#include "world/mass.h"
#include "world/materials.h"
#include "world/pairs.h"
#include "world/proxies.h"

static twist_t travel_of(const world_t *world, uint32_t body) {
    return body_is_awake(world, body) ? world->scratch.travels.data[body].shift : (twist_t){0};
}

static sweep_t make_sweep(const world_t *world, uint32_t shape, point_t origin) {
    const shape_form_t *form = &world->shapes.forms.data[shape];
    const pose_t start = world->bodies.previous.data[form->body];
    const twist_t travel = travel_of(world, form->body);
    return (sweep_t){{point_sub(start.position, origin), start.rotation},
                     travel.linear,
                     travel.angular,
                     form->local,
                     world->shapes.infos.data[shape].extent.core_reach};
}

typedef struct path_search {
    tree_found_fn *found;
    void *context;
} path_search_t;

static float pass_on(void *context, uint32_t leaf) {
    const path_search_t *search = context;
    search->found(search->context, &leaf, 1);
    return 1;
}

// The box at the end of the step is cast back along the shift. Turning moves no point by more than the arc,
// or than twice the reach.
void sweep_search(const world_t *world, uint32_t shape, uint32_t trees, tree_found_fn *found, void *context) {
    const shape_form_t *form = &world->shapes.forms.data[shape];
    if (form->geometry.type == ED_GEOMETRY_PLANE) return;
    const twist_t travel = travel_of(world, form->body);
    const float swing =
        min_float(angular_length(travel.angular), 2) * world->shapes.infos.data[shape].extent.core_reach;
    const aabb_t box = aabb_inflate(shape_bounds(world, shape), swing + form->margin);
    path_search_t search = {found, context};
    for (uint32_t tree = 0; tree < TREE_COUNT; ++tree) {
        if (trees >> tree & 1U)
            world->tree_kernels->cast(&world->shapes.trees[tree], box, vec_neg(travel.linear), 1, pass_on,
                                      &search);
    }
}

void sweep_show_paths(world_t *world, const indices_t *bodies, bool shown) {
    tree_t *tree = &world->shapes.trees[TREE_MOVING];
    for (uint32_t i = 0; i < bodies->count; ++i) {
        const vec_t back = shown ? vec_neg(travel_of(world, bodies->data[i]).linear) : vec_splat(0);
        FOR_EACH_SHAPE(shape, world, bodies->data[i]) {
            const shape_proxy_t *proxy = &world->shapes.proxies.data[shape];
            if (proxy->tree == TREE_MOVING) tree_move(tree, shape, aabb_sweep(proxy->box, back));
        }
    }
    tree_refit(tree);
}

static point_t start_of(const world_t *world, uint32_t shape) {
    return world->bodies.previous.data[world->shapes.forms.data[shape].body].position;
}

bool sweep_overlaps(const world_t *world, uint32_t shape_a, uint32_t shape_b, float *time) {
    const shape_form_t *a = &world->shapes.forms.data[shape_a];
    const shape_form_t *b = &world->shapes.forms.data[shape_b];
    const point_t origin = start_of(
        world, world->bodies.places.data[a->body].reach < world->bodies.places.data[b->body].reach ? shape_a
                                                                                                   : shape_b);
    const sweep_t sweep_a = make_sweep(world, shape_a, origin);
    const sweep_t sweep_b = make_sweep(world, shape_b, origin);
    const float tolerance = min_float(a->margin, b->margin) / 40;
    *time = 0;
    // Aiming below zero keeps a shape that only grazes, or has just left, from counting.
    return geometry_time_of_impact(&a->geometry, &sweep_a, &b->geometry, &sweep_b, -2 * tolerance, tolerance,
                                   1, time) != CAST_MISS;
}

// ---- Stopping at the first hit

typedef struct impact {
    const world_t *world;
    uint32_t shape; // that is being swept
    uint32_t other; // the one hit first, or NO_INDEX
    float time;
} impact_t;

// What is in the way: a shape, or one facet of it.
typedef struct obstacle {
    impact_t *impact;
    uint32_t shape, facet;
    const geometry_t *geometry;
    sweep_t sweep, moving; // its own, and that of the shape that is being swept
} obstacle_t;

static transform_t form_at(const sweep_t *sweep, float time) {
    const transform_t body = {vec_add_scaled(sweep->body.position, sweep->shift, time),
                              time > 0 ? rot_turn(sweep->body.rotation, angular_scale(sweep->turn, time))
                                       : sweep->body.rotation};
    return transform_mul(body, sweep->local);
}

static transform_t relative_at(const obstacle_t *obstacle, float time) {
    return transform_relative(form_at(&obstacle->sweep, time), form_at(&obstacle->moving, time));
}

static bool lets_through(const obstacle_t *obstacle, float first_distance, float time) {
    const world_t *world = obstacle->impact->world;
    const shape_form_t *own = &world->shapes.forms.data[obstacle->impact->shape];
    const ed_material *fixed = shape_material(world, obstacle->shape, obstacle->facet);
    const ed_material *moving = shape_material(world, obstacle->impact->shape, NO_INDEX);
    if (!material_is_one_way(fixed) && !material_is_one_way(moving)) return false;
    const transform_t relative = relative_at(obstacle, time);
    const vec_t normal = geometry_distance(obstacle->geometry, &own->geometry, relative).normal;
    return first_distance < -own->margin / 2 || !material_stops(fixed, normal) ||
           !material_stops(moving, rot_unapply(relative.rotation, vec_neg(normal)));
}

// A shape may sink in by a quarter of what is left of its inner radius, which contacts undo, so its middle
// never reaches the surface, and one that grazes or slides is not held up. If it would go deeper it is
// stopped: where it arrives, just within the margin, or if it had a contact already, at that depth.
static void consider_obstacle(const obstacle_t *obstacle) {
    impact_t *impact = obstacle->impact;
    const world_t *world = impact->world;
    const shape_form_t *own = &world->shapes.forms.data[impact->shape];
    const float distance =
        geometry_distance(obstacle->geometry, &own->geometry, relative_at(obstacle, 0)).distance;
    const float radius = world->shapes.infos.data[impact->shape].extent.inner_radius;
    const float depth = max_float(-distance, 0);
    const float sink = max_float(radius - depth, radius / 8) / 4;
    float time = 1;
    if (geometry_time_of_impact(obstacle->geometry, &obstacle->sweep, &own->geometry, &obstacle->moving,
                                -depth - sink, sink / 4, 1, &time) != CAST_HIT)
        return;
    const float margin = min_float(own->margin, world->shapes.forms.data[obstacle->shape].margin);
    if (distance > margin / 2) {
        geometry_time_of_impact(obstacle->geometry, &obstacle->sweep, &own->geometry, &obstacle->moving,
                                margin / 10, margin / 20, 1, &time);
    }
    const bool is_first = time < impact->time || (time == impact->time && obstacle->shape < impact->other);
    if (is_first && !lets_through(obstacle, distance, time)) {
        impact->time = time;
        impact->other = obstacle->shape;
    }
}

// Whether the shape stays on one side of the facet's plane, or sinks through it by too little to be stopped.
// Turning moves no point by more than the arc.
static bool stays_clear(const obstacle_t *level, const level_facet_t *facet) {
    const world_t *world = level->impact->world;
    const geometry_t *geometry = &world->shapes.forms.data[level->impact->shape].geometry;
    const extent_t *extent = &world->shapes.infos.data[level->impact->shape].extent;
    if (angular_length(level->sweep.turn) > 0) return false;
    const transform_t start = relative_at(level, 0);
    const vec_t offset = vec_sub(start.position, facet->corners[0]);
    const vec_t up = vec_dot(facet->normal, offset) < 0 ? vec_neg(facet->normal) : facet->normal;
    const vec_t down = rot_unapply(start.rotation, vec_neg(up));
    uint32_t hint = 0;
    const float height = vec_dot(up, offset) - geometry->radius -
                         vec_dot(down, dvec_round(core_support(geometry, dvec_from(down), &hint)));
    const float rise = vec_dot(rot_apply(form_at(&level->sweep, 0).rotation, up),
                               vec_sub(level->moving.shift, level->sweep.shift));
    return height + min_float(rise, 0) - angular_length(level->moving.turn) * extent->core_reach >
           -extent->inner_radius / 6;
}

static float consider_facet(void *context, level_facet_t *facet) {
    const obstacle_t *level = context;
    level_find_normal(level->geometry, facet);
    if (stays_clear(level, facet)) return 1;
    facet_form_t form;
    facet_form_init(&form, facet);
    obstacle_t obstacle = *level;
    obstacle.facet = facet->index;
    obstacle.geometry = &form.geometry;
    obstacle.sweep.local.position = transform_apply(level->sweep.local, facet->corners[0]);
    consider_obstacle(&obstacle);
    return 1;
}

static bool hook_has_dropped(const world_t *world, uint32_t shape, uint32_t other) {
    const shape_form_t *forms = world->shapes.forms.data;
    const uint32_t pair =
        forms[shape].calls_hook || forms[other].calls_hook ? pair_find(world, shape, other) : NO_INDEX;
    return pair != NO_INDEX && world->pairs.graph.links.data[pair].flags & PAIR_DROPPED;
}

static void consider_impact(void *context, const uint32_t *others, uint32_t count) {
    impact_t *impact = context;
    const world_t *world = impact->world;
    const shape_form_t *forms = world->shapes.forms.data;
    const point_t origin = start_of(world, impact->shape);
    for (const uint32_t *other = others; other < others + count; ++other) {
        if (!shape_is_solid(world, *other) || !shapes_may_meet(world, impact->shape, *other) ||
            hook_has_dropped(world, impact->shape, *other))
            continue;
        obstacle_t obstacle = {impact,
                               *other,
                               NO_INDEX,
                               &forms[*other].geometry,
                               make_sweep(world, *other, origin),
                               make_sweep(world, impact->shape, origin)};
        if (shape_is_level(world, *other)) {
            level_sweep(obstacle.geometry, &obstacle.sweep, &forms[impact->shape].geometry, &obstacle.moving,
                        consider_facet, &obstacle);
        } else {
            consider_obstacle(&obstacle);
        }
    }
}

static impact_t first_impact(const world_t *world, uint32_t body, uint32_t trees, tree_found_fn *consider) {
    impact_t impact = {world, NO_INDEX, NO_INDEX, 1};
    FOR_EACH_SHAPE(shape, world, body) {
        impact.shape = shape;
        if (shape_is_solid(world, shape)) sweep_search(world, shape, trees, consider, &impact);
    }
    return impact;
}

static pose_t pose_at(const world_t *world, uint32_t body, float time) {
    const pose_t start = world->bodies.previous.data[body];
    const twist_t travel = travel_of(world, body);
    return (pose_t){point_add(start.position, vec_scale(travel.linear, time)),
                    rot_turn(start.rotation, angular_scale(travel.angular, time))};
}

static void stop_at(world_t *world, uint32_t body, pose_t pose, float time, float time_step) {
    twist_t *travel = &world->scratch.travels.data[body].shift;
    world->bodies.places.data[body].center = pose.position;
    world->bodies.places.data[body].rotation = pose.rotation;
    *travel = (twist_t){point_sub(pose.position, world->bodies.previous.data[body].position),
                        angular_scale(travel->angular, time)};
    // A body in free flight gives back the speed of the fall that it did not make, or each bounce would be
    // higher.
    if (world->bodies.colors.data[body]) return;
    body_dynamics_t *dynamics = &world->bodies.dynamics.data[body];
    const float unspent = world->bodies.responses.data[body].gravity_scale * (1 - time) * time_step;
    dynamics->velocity.linear = vec_add_scaled(dynamics->velocity.linear, world->settings.gravity, -unspent);
    dynamics->velocity = body_unlocked(world, body, dynamics->velocity);
}

// Planes on kinematic bodies share a tree with static ones, and may be moving on another thread.
static void consider_static(void *context, const uint32_t *others, uint32_t count) {
    const world_t *world = ((const impact_t *)context)->world;
    for (uint32_t i = 0; i < count; ++i) {
        if (body_type(world, world->shapes.proxies.data[others[i]].body) == ED_STATIC)
            consider_impact(context, &others[i], 1);
    }
}

void sweep_against_static(world_t *world, uint32_t body, float time_step) {
    const impact_t impact = first_impact(world, body, FIXED_TREES, consider_static);
    if (impact.other != NO_INDEX)
        stop_at(world, body, pose_at(world, body, impact.time), impact.time, time_step);
}

static bool is_fast(const world_t *world, uint32_t body) {
    const twist_t travel = travel_of(world, body);
    return vec_length(travel.linear) > world->bodies.watches.data[body].inner_radius / 2;
}

// A fast dynamic body is stopped at the hit too. Any other has gone on since, and this one is carried along.
uint32_t sweep_against_moving(world_t *world, uint32_t body, float time_step) {
    const impact_t impact = first_impact(world, body, MOVING_TREES, consider_impact);
    if (impact.other == NO_INDEX) return NO_INDEX;
    const uint32_t other = world->shapes.proxies.data[impact.other].body;
    if (body_is_dynamic(world, other) && is_fast(world, other)) {
        stop_at(world, body, pose_at(world, body, impact.time), impact.time, time_step);
        stop_at(world, other, pose_at(world, other, impact.time), impact.time, time_step);
        return other;
    }
    const pose_t hit = pose_at(world, body, impact.time);
    const pose_t carried =
        pose_mul(body_center_pose(world, other), pose_relative(pose_at(world, other, impact.time), hit));
    const twist_t carry = body_unlocked(
        world, body,
        (twist_t){point_sub(carried.position, hit.position), rot_difference(hit.rotation, carried.rotation)});
    stop_at(world, body,
            (pose_t){point_add(hit.position, carry.linear), rot_turn(hit.rotation, carry.angular)},
            impact.time, time_step);
    sweep_against_static(world, body, 0);
    return other;
}
