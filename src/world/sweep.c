#include "world/sweep.h"

#include "world/mass.h"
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

// A shape may sink in by a quarter of what is left of its inner radius, which contacts undo, so its middle
// never reaches the surface, and one that grazes or slides is not held up. If it would go deeper it is
// stopped: where it arrives, just within the margin, or if it had a contact already, at that depth.
static bool time_of_hit(const impact_t *impact, uint32_t other, float *time) {
    const world_t *world = impact->world;
    const shape_form_t *own = &world->shapes.forms.data[impact->shape];
    const shape_form_t *obstacle = &world->shapes.forms.data[other];
    const sweep_t fixed = make_sweep(world, other, start_of(world, impact->shape));
    const sweep_t moving = make_sweep(world, impact->shape, start_of(world, impact->shape));
    const transform_t start =
        transform_relative(transform_mul(fixed.body, fixed.local), transform_mul(moving.body, moving.local));
    const float distance = geometry_distance(&obstacle->geometry, &own->geometry, start).distance;
    const float radius = world->shapes.infos.data[impact->shape].extent.inner_radius;
    const float depth = max_float(-distance, 0);
    const float sink = max_float(radius - depth, radius / 8) / 4;
    if (geometry_time_of_impact(&obstacle->geometry, &fixed, &own->geometry, &moving, -depth - sink, sink / 4,
                                1, time) != CAST_HIT)
        return false;
    const float margin = min_float(own->margin, obstacle->margin);
    if (distance > margin / 2)
        geometry_time_of_impact(&obstacle->geometry, &fixed, &own->geometry, &moving, margin / 10,
                                margin / 20, 1, time);
    return true;
}

static void consider_impact(void *context, const uint32_t *others, uint32_t count) {
    impact_t *impact = context;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t other = others[i];
        float time = 1;
        if (!shape_is_solid(impact->world, other) || !shapes_may_meet(impact->world, impact->shape, other) ||
            !time_of_hit(impact, other, &time)) {
            continue;
        }
        if (time < impact->time || (time == impact->time && other < impact->other)) {
            impact->time = time;
            impact->other = other;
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
    const float unspent = dynamics->response.gravity_scale * (1 - time) * time_step;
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

// The other body has gone on since the hit, so this one is carried along with it.
bool sweep_against_moving(world_t *world, uint32_t body, float time_step) {
    const impact_t impact = first_impact(world, body, MOVING_TREES, consider_impact);
    if (impact.other == NO_INDEX) return false;
    const uint32_t other = world->shapes.proxies.data[impact.other].body;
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
    return true;
}
