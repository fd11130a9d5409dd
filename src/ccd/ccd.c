#include "ccd/ccd.h"

#include "ccd/impact_solver.h"
#include "world/events.h"
#include "world/mass.h"
#include "world/pairs.h"
#include "world/proxies.h"

enum { BODIES_PER_BLOCK = 32, MOST_ROUNDS = 8 };

static uint32_t trees_for(const world_t *world, uint32_t body) {
    return world->bodies.statuses.data[body].continuous ? ALL_TREES : NON_DYNAMIC_TREES;
}

// ---- Which bodies to sweep

typedef struct rammer {
    world_t *world;
    uint32_t body;
    twist_t translation;
} rammer_t;

static void flag_rammed(void *context, const uint32_t *shapes, uint32_t count) {
    const rammer_t *rammer = context;
    world_t *world = rammer->world;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t body = world->shapes.proxies.data[shapes[i]].body;
        if (world->scratch.awake_of_body.data[body] != NO_INDEX &&
            body_is_rammed(world, body, body_travel(world, body), rammer->body, rammer->translation))
            flags_raise(&world->scratch.fast_bodies, body);
    }
}

// A body is fast, too, when a kinematic one comes at it fast.
static void watch_kinematic(world_t *world, uint32_t body) {
    rammer_t rammer = {world, body, body_travel(world, body)};
    const float distance = body_swept_distance(world, body, rammer.translation);
    if (world->bodies.transforms.data[body].reach >= UNBOUNDED ||
        vec_length(rammer.translation.linear) > FARTHEST_LOOK)
        return;
    world->scratch.kinematic_travel = max_float(world->scratch.kinematic_travel, distance);
    if (distance <= world->settings.least_radius / 2) return;
    FOR_EACH_SHAPE(shape, world, body) {
        if (shape_is_solid(world, shape))
            world->tree_kernels->overlap(&world->shapes.trees[TREE_DYNAMIC],
                                         shape_swept_box(world, shape, twist_scale(rammer.translation, -1)),
                                         flag_rammed, &rammer);
    }
}

static void list_fast_bodies(world_t *world) {
    const body_store_t *bodies = &world->bodies;
    world->scratch.kinematic_travel = 0;
    for (uint32_t word = 0; word < bodies->kinematic.count; ++word) {
        for (uint64_t bits = bodies->kinematic.data[word] & bodies->awake.data[word]; bits; bits &= bits - 1)
            watch_kinematic(world, 64 * word + lowest_bit(bits));
    }
    flags_drain(&world->scratch.fast_bodies, &world->scratch.second_list);
}

// Stretches the leaves of fast dynamic bodies back along their paths, so that continuous bodies find them
// there, or puts the leaves right again.
static void show_paths(world_t *world, bool shown) {
    const indices_t *fast = &world->scratch.second_list;
    tree_t *tree = &world->shapes.trees[TREE_DYNAMIC];
    for (uint32_t i = 0; i < fast->count; ++i) {
        const vec_t back = shown ? vec_neg(body_travel(world, fast->data[i]).linear) : vec_splat(0);
        FOR_EACH_SHAPE(shape, world, fast->data[i]) {
            const shape_proxy_t *proxy = &world->shapes.proxies.data[shape];
            if (proxy->tree == TREE_DYNAMIC) tree_move(tree, shape, aabb_sweep(proxy->box, back));
        }
    }
    tree_refit(tree);
}

// Cuts the path short at its first hit, if it has one, from the leg `first` on.
static impact_t cut_path(const world_t *world, path_t *path, uint32_t first, uint32_t trees) {
    for (uint32_t i = first; i < path->count; ++i) {
        leg_t *leg = &path->legs[i];
        const impact_t impact = sweep_leg(world, leg, trees);
        if (impact.other == NO_INDEX) continue;
        leg->displacement = twist_scale(leg->displacement, impact.share);
        leg->to = leg->from + impact.share * (leg->to - leg->from);
        path->count = i + 1;
        return impact;
    }
    return (impact_t){NO_INDEX, NO_INDEX, 1};
}

static void detect_task(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    world_t *world = context;
    for (uint32_t i = begin; i < end; ++i) {
        const uint32_t body = world->scratch.second_list.data[i];
        if (!body_is_dynamic(world, body)) continue;
        path_t path;
        body_path(world, body, &path);
        if (cut_path(world, &path, 0, trees_for(world, body)).other != NO_INDEX)
            flags_raise(&world->scratch.struck_bodies, body);
    }
}

// ---- The rest of the step, one body at a time

static void move_to(world_t *world, uint32_t body, pose_t pose) {
    body_transform_t *place = &world->bodies.transforms.data[body];
    angular_t *spin = &world->bodies.dynamics.data[body].velocity.angular;
    *spin = body_carry_spin(world, body, place->rotation, pose.rotation, *spin);
    place->center = pose.position;
    place->rotation = pose.rotation;
}

// After a sweep has moved a body that has advanced. proxies_commit must follow.
static void body_settle_move(world_t *world, uint32_t body) {
    world->scratch.deltas.data[body].displacement =
        translation_between(world->bodies.previous.data[body], body_center_pose(world, body));
    world->bodies.statuses.data[body].sleep_time = 0;
    proxies_follow(world, body, vec_splat(0));
    events_write_move(world, world->scratch.awake_of_body.data[body]);
}

// What gravity has added to its velocity in the step, if it was in free flight, and otherwise zero.
static vec_t free_fall(const world_t *world, uint32_t body) {
    const float scale = world->bodies.masses.data[body].gravity_scale * world->scratch.time_step;
    const vec_t fall =
        body_unlocked(world, body, (twist_t){.linear = vec_scale(world->settings.gravity, scale)}).linear;
    const vec_t gained = vec_sub(world->bodies.dynamics.data[body].velocity.linear,
                                 world->scratch.deltas.data[body].first_velocity.linear);
    const bool is_free =
        !world->bodies.colors.data[body] || vec_length(vec_sub(gained, fall)) < vec_length(fall) / 4;
    return is_free ? fall : vec_splat(0);
}

static void add_velocity(world_t *world, uint32_t body, vec_t change, float share) {
    vec_t *velocity = &world->bodies.dynamics.data[body].velocity.linear;
    *velocity = vec_add_scaled(*velocity, change, share);
}

static leg_t leg_between(uint32_t body, pose_t start, pose_t end, float time) {
    return (leg_t){start, translation_between(start, end), time, 1, body};
}

// The leg on which a body keeps its place on another, from a time to the end of the step.
static leg_t carried_leg(const world_t *world, uint32_t body, uint32_t carrier, float time) {
    const pose_t hit = body_center_pose(world, body);
    const pose_t then = body_straight_leg(world, carrier, time, 1).start;
    return leg_between(body, hit, pose_mul(body_center_pose(world, carrier), pose_relative(then, hit)), time);
}

// Moves a body along a leg as far as the scenery lets it. A kinematic body that it meets carries it on.
static void slide(world_t *world, leg_t leg, uint32_t trees) {
    for (;; trees = NON_DYNAMIC_TREES & ~(1U << TREE_KINEMATIC)) {
        leg.displacement = body_unlocked(world, leg.body, leg.displacement);
        const impact_t impact = sweep_leg(world, &leg, trees);
        move_to(world, leg.body, leg_pose(&leg, impact.share));
        if (impact.other == NO_INDEX || world->shapes.proxies.data[impact.other].tree != TREE_KINEMATIC)
            return;
        leg = carried_leg(world, leg.body, world->shapes.proxies.data[impact.other].body,
                          leg.from + impact.share * (1 - leg.from));
    }
}

// Two fast bodies in free flight go on together, as their centre of mass would have.
static void go_together(world_t *world, uint32_t body, uint32_t other, float time) {
    const float own_mass = world->bodies.infos.data[body].mass;
    const float share = own_mass / (own_mass + world->bodies.infos.data[other].mass);
    const pose_t hit = body_straight_leg(world, other, time, 1).start;
    const vec_t own_rest =
        vec_scale(world->bodies.dynamics.data[body].velocity.linear, (1 - time) * world->scratch.time_step);
    const twist_t rest = {
        .linear =
            vec_lerp(point_sub(world->bodies.transforms.data[other].center, hit.position), own_rest, share)};
    slide(world, (leg_t){hit, rest, time, 1, other}, NON_DYNAMIC_TREES);
    body_settle_move(world, other);
    const twist_t made = {.linear = point_sub(world->bodies.transforms.data[other].center, hit.position)};
    slide(world, (leg_t){body_center_pose(world, body), made, time, 1, body}, NON_DYNAMIC_TREES);
}

// Whether a joint holds it, or anything but `except` has pushed it in this step.
static bool is_pushed(const world_t *world, uint32_t body, uint32_t except, bool counts_scenery) {
    FOR_EACH_END(end, &world->pairs.graph, body) {
        const link_t *link = &world->pairs.graph.links.data[end / 2];
        const uint32_t other = link->body[1 - end % 2];
        if (link->kind && other != except && (counts_scenery || body_is_dynamic(world, other)) &&
            contact_of(world, end / 2)->forces.step_impulse > 0)
            return true;
    }
    return world->joints.graph.lists.data[body].count;
}

// The body stays in touch with what it has hit, and the next step's contact does the rest.
static void stop(world_t *world, uint32_t body, uint32_t other, float time) {
    ++world->scratch.sweep_counts.stops;
    if (body_type(world, other) == ED_STATIC) return;
    if (!body_is_dynamic(world, other)) {
        slide(world, carried_leg(world, body, other, time), NON_DYNAMIC_TREES & ~(1U << TREE_KINEMATIC));
    } else if (body_is_fast(world, other) && !is_pushed(world, other, body, true) &&
               !body_has_legs(world, other)) {
        go_together(world, body, other, time);
    } else {
        slide(world, carried_leg(world, body, other, time), NON_DYNAMIC_TREES);
    }
}

// The solver's velocities belong to the middle of its last sub-step, which is `lag` before the step's end.
static void finish_step(world_t *world, uint32_t body, path_t *path, impact_t impact) {
    const twist_t *velocity = &world->bodies.dynamics.data[body].velocity;
    const vec_t fall = free_fall(world, body);
    const float lag = 0.5F / (float)world->settings.sub_steps;
    while (impact.other != NO_INDEX) {
        const leg_t *last = &path->legs[path->count - 1];
        const uint32_t other = world->shapes.proxies.data[impact.other].body;
        const float left = 1 - last->to;
        move_to(world, body, leg_pose(last, 1));
        if (!body_is_dynamic(world, other)) add_velocity(world, body, fall, -left);
        if (path->count + 1 >= MAX_LEGS || body_is_dynamic(world, other) ||
            shapes_call_hook(world, impact.shape, impact.other)) {
            const pose_t hit = body_center_pose(world, body);
            stop(world, body, other, last->to);
            if (path->count < MAX_LEGS)
                path->legs[path->count++] = leg_between(body, hit, body_center_pose(world, body), last->to);
            return;
        }
        add_velocity(world, body, fall, lag);
        impact_solve(world, &impact, last->to, vec_scale(fall, left));
        ++world->scratch.sweep_counts.impacts;
        const twist_t swept = {velocity->linear, body_swept_spin(world, body, velocity->angular)};
        path->legs[path->count++] =
            (leg_t){body_center_pose(world, body), twist_scale(swept, left * world->scratch.time_step),
                    last->to, 1, body};
        add_velocity(world, body, fall, left / 2 - lag);
        impact = cut_path(world, path, path->count - 1, trees_for(world, body));
    }
    move_to(world, body, leg_pose(&path->legs[path->count - 1], 1));
}

// The body never came to the blow that the solver gave it. A blow that moved another body has to stand.
static void take_back_blow(world_t *world, uint32_t body) {
    if (is_pushed(world, body, NO_INDEX, false)) return;
    twist_t first = world->scratch.deltas.data[body].first_velocity;
    first.angular = body_carry_spin(world, body, world->bodies.previous.data[body].rotation,
                                    world->bodies.transforms.data[body].rotation, first.angular);
    world->bodies.dynamics.data[body].velocity = first;
}

// Returns whether it has hit anything. One that has had its turn can only be stopped by a dynamic body.
static bool resolve(world_t *world, uint32_t body) {
    path_t path;
    body_path(world, body, &path);
    const uint32_t solved_legs = path.count;
    const impact_t impact =
        cut_path(world, &path, 0, body_has_legs(world, body) ? 1U << TREE_DYNAMIC : trees_for(world, body));
    if (impact.other == NO_INDEX) return false;
    if (path.count < solved_legs && !body_is_dynamic(world, world->shapes.proxies.data[impact.other].body))
        take_back_blow(world, body);
    finish_step(world, body, &path, impact);
    body_settle_move(world, body);
    world_note_allocation(world, body_keep_path(world, &path));
    return true;
}

typedef struct stopped {
    world_t *world;
    uint32_t body;
} stopped_t;

static void flag_followers(void *context, const uint32_t *shapes, uint32_t count) {
    const stopped_t *stopped = context;
    world_t *world = stopped->world;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t body = world->shapes.proxies.data[shapes[i]].body;
        if (body != stopped->body && world->bodies.statuses.data[body].continuous &&
            body_is_fast(world, body))
            flags_raise(&world->scratch.struck_bodies, body);
    }
}

// A body that has been held up may now be in the way of a continuous one behind it, which the next round
// sweeps.
static void resolve_struck(world_t *world, bool has_followers) {
    step_scratch_t *scratch = &world->scratch;
    for (int round = 0; round < (has_followers ? MOST_ROUNDS : 1); ++round) {
        flags_drain(&scratch->struck_bodies, &scratch->list);
        for (const uint32_t *body = scratch->list.data; body < scratch->list.data + scratch->list.count;
             ++body) {
            if (!resolve(world, *body) || !has_followers || round + 1 == MOST_ROUNDS) continue;
            const point_t center = world->bodies.transforms.data[*body].center;
            const vec_t extent = vec_splat(world->bodies.statuses.data[*body].extent);
            world->tree_kernels->overlap(&world->shapes.trees[TREE_DYNAMIC],
                                         aabb_place((aabb_t){vec_neg(extent), extent}, center),
                                         flag_followers, &(stopped_t){world, *body});
        }
    }
}

static bool has_continuous_body(const world_t *world, const indices_t *bodies) {
    for (uint32_t i = 0; i < bodies->count; ++i) {
        if (world->bodies.statuses.data[bodies->data[i]].continuous &&
            body_is_dynamic(world, bodies->data[i]))
            return true;
    }
    return false;
}

void continuous_update(world_t *world) {
    step_scratch_t *scratch = &world->scratch;
    scratch->legs.count = scratch->impacts.count = 0;
    scratch->sweep_counts = (sweep_counts_t){0};
    list_fast_bodies(world);
    if (!scratch->second_list.count) return;
    const bool shows_paths = has_continuous_body(world, &scratch->second_list);
    if (shows_paths) show_paths(world, true);
    world_for(world, scratch->second_list.count, BODIES_PER_BLOCK, detect_task, world);
    resolve_struck(world, shows_paths);
    if (shows_paths) show_paths(world, false);
    proxies_commit(world);
}
