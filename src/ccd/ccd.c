// Chooses the bodies to sweep, sweeps them across threads, and then resolves their impacts one body at a
// time.
#include "ccd/ccd.h"

#include "ccd/impact_solver.h"
#include "ccd/obstructed.h"
#include "world/events.h"
#include "world/mass.h"
#include "world/motion.h"
#include "world/pairs.h"
#include "world/proxies.h"

enum { BODIES_PER_BLOCK = 32, MAX_ROUNDS = 8 };

static uint32_t trees_for(const world_t *world, uint32_t body) {
    return world->bodies.statuses.data[body].continuous ? ALL_TREES : NON_DYNAMIC_TREES;
}

// ---- Which bodies to sweep

typedef struct kinematic_motion {
    world_t *world;
    uint32_t body;
    twist_t displacement;
} kinematic_motion_t;

static void flag_approached(void *context, const uint32_t *shapes, uint32_t count) {
    const kinematic_motion_t *kinematic_motion = context;
    world_t *world = kinematic_motion->world;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t body = world->shapes.proxies.data[shapes[i]].body;
        if (world->scratch.awake_of_body.data[body] != NO_INDEX &&
            kinematic_approaches_fast(world, body, body_displacement(world, body), kinematic_motion->body,
                                      kinematic_motion->displacement))
            flags_raise(&world->scratch.fast_bodies, body);
    }
}

// Flags as fast the dynamic bodies that a kinematic body approaches fast.
static void flag_bodies_near_kinematic(world_t *world, uint32_t body) {
    kinematic_motion_t kinematic_motion = {world, body, body_displacement(world, body)};
    const float distance = body_swept_distance(world, body, kinematic_motion.displacement);
    if (world->bodies.transforms.data[body].reach >= UNBOUNDED ||
        vec_length(kinematic_motion.displacement.linear) > MAX_SPECULATIVE_DISTANCE)
        return;
    world->scratch.kinematic_travel = max_float(world->scratch.kinematic_travel, distance);
    if (distance <= world->settings.least_radius / 2) return;
    FOR_EACH_SHAPE(shape, world, body) {
        if (shape_is_solid(world, shape))
            tree_overlap(world->tree_kernels, &world->shapes.trees[TREE_DYNAMIC],
                         shape_swept_box(world, shape, twist_scale(kinematic_motion.displacement, -1)),
                         flag_approached, &kinematic_motion);
    }
}

static void list_fast_bodies(world_t *world) {
    const body_store_t *bodies = &world->bodies;
    world->scratch.kinematic_travel = 0;
    for (uint32_t word = 0; word < bodies->kinematic.count; ++word) {
        for (uint64_t bits = bodies->kinematic.data[word] & bodies->awake.data[word]; bits; bits &= bits - 1)
            flag_bodies_near_kinematic(world, 64 * word + lowest_bit(bits));
    }
    flags_drain(&world->scratch.fast_bodies, &world->scratch.second_list);
}

// Stretches the BVH leaves of fast dynamic bodies back along their paths, so that continuous bodies find them
// there. With `stretched` false, it restores the leaves.
static void stretch_leaves(world_t *world, bool stretched) {
    const indices_t *fast = &world->scratch.second_list;
    tree_t *tree = &world->shapes.trees[TREE_DYNAMIC];
    for (uint32_t i = 0; i < fast->count; ++i) {
        const vec_t back = stretched ? vec_neg(body_displacement(world, fast->data[i]).linear) : vec_splat(0);
        FOR_EACH_SHAPE(shape, world, fast->data[i]) {
            const shape_proxy_t *proxy = &world->shapes.proxies.data[shape];
            if (proxy->tree == TREE_DYNAMIC) tree_move(tree, shape, aabb_sweep(proxy->box, back));
        }
    }
    tree_refit(tree);
}

// Sweeps a path from the segment `first` on, cuts it short at its first impact if it has one, and returns
// that impact.
static impact_t cut_path(const world_t *world, path_t *path, uint32_t first, uint32_t trees) {
    for (uint32_t i = first; i < path->count; ++i) {
        path_segment_t *segment = &path->segments[i];
        const impact_t impact = sweep_path_segment(world, segment, trees);
        if (impact.other == NO_INDEX) continue;
        segment->displacement = twist_scale(segment->displacement, impact.fraction);
        segment->to = segment->from + impact.fraction * (segment->to - segment->from);
        path->count = i + 1;
        return impact;
    }
    return (impact_t){NO_INDEX, NO_INDEX, 1};
}

FORCE_INLINE void prefetch_first_shape(const world_t *world, uint32_t body) {
    const uint32_t shape = list_first(&world->bodies.infos.data[body].shapes);
    if (shape != NO_INDEX) PREFETCH(&world->shapes.infos.data[shape].extent);
}

static void detect_impact(world_t *world, uint32_t body) {
    if (!body_is_dynamic(world, body)) return;
    path_t path;
    body_path(world, body, &path);
    if (cut_path(world, &path, 0, trees_for(world, body)).other != NO_INDEX)
        flags_raise(&world->scratch.struck_bodies, body);
}

static void detect_task(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    world_t *world = context;
    for (; begin < end; begin += BOX_BATCH_SIZE) {
        const uint32_t *bodies = &world->scratch.second_list.data[begin];
        const uint64_t obstructed =
            find_obstructed_bodies(world, bodies, min_u32(end - begin, BOX_BATCH_SIZE));
        for (uint64_t left = obstructed; left; left &= left - 1)
            prefetch_first_shape(world, bodies[lowest_bit(left)]);
        for (uint64_t left = obstructed; left; left &= left - 1)
            detect_impact(world, bodies[lowest_bit(left)]);
    }
}

// ---- The rest of the step, one body at a time

static void move_to(world_t *world, uint32_t body, pose_t pose) {
    body_transform_t *transform = &world->bodies.transforms.data[body];
    angular_t *spin = &world->bodies.dynamics.data[body].velocity.angular;
    *spin = body_carry_spin(world, body, transform->rotation, pose.rotation, *spin);
    transform->center = pose.position;
    transform->rotation = pose.rotation;
}

// Updates a body's displacement, sleep timer, AABBs and move event after CCD has moved it. proxies_commit
// must follow. A body that an impact has flung out of range has diverged, and goes back to where it was.
static void commit_move(world_t *world, uint32_t body) {
    ASSERT(world->scratch.awake_of_body.data[body] != NO_INDEX);
    if (!center_is_in_range(world->bodies.transforms.data[body].center)) {
        world->bodies.dynamics.data[body].velocity = (twist_t){0};
        move_to(world, body, world->bodies.previous.data[body]);
        flags_raise(&world->scratch.diverged_bodies, body);
    }
    world->scratch.deltas.data[body].displacement =
        displacement_between(world->bodies.previous.data[body], body_center_pose(world, body));
    world->bodies.statuses.data[body].sleep_time = 0;
    proxies_enlarge(world, body, vec_splat(0));
    events_write_move(world, world->scratch.awake_of_body.data[body]);
}

// Returns the velocity that gravity has given a body in the step, if the body was in free flight, and
// otherwise zero.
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

static void add_velocity(world_t *world, uint32_t body, vec_t change, float fraction) {
    vec_t *velocity = &world->bodies.dynamics.data[body].velocity.linear;
    *velocity = vec_add_scaled(*velocity, change, fraction);
}

static path_segment_t segment_between(uint32_t body, pose_t start, pose_t end, float time) {
    return (path_segment_t){start, displacement_between(start, end), time, 1, body};
}

// Returns the segment on which a body keeps its pose relative to `carrier`, from `time` to the end of the
// step.
static path_segment_t carried_segment(const world_t *world, uint32_t body, uint32_t carrier, float time) {
    const pose_t hit = body_center_pose(world, body);
    const pose_t then = body_linear_segment(world, carrier, time, 1).start;
    return segment_between(body, hit, pose_mul(body_center_pose(world, carrier), pose_relative(then, hit)),
                           time);
}

// Moves a body along a segment until it hits something. A kinematic body that it hits carries it on.
static void slide(world_t *world, path_segment_t segment, uint32_t trees) {
    for (;; trees = NON_DYNAMIC_TREES & ~(1U << TREE_KINEMATIC)) {
        segment.displacement = body_unlocked(world, segment.body, segment.displacement);
        const impact_t impact = sweep_path_segment(world, &segment, trees);
        move_to(world, segment.body, path_segment_pose(&segment, impact.fraction));
        if (impact.other == NO_INDEX || world->shapes.proxies.data[impact.other].tree != TREE_KINEMATIC)
            return;
        segment = carried_segment(world, segment.body, world->shapes.proxies.data[impact.other].body,
                                  segment.from + impact.fraction * (1 - segment.from));
    }
}

// Moves two fast bodies in free flight on together from their impact, as their common centre of mass would
// have moved.
static void move_together(world_t *world, uint32_t body, uint32_t other, float time) {
    const float own_mass = world->bodies.infos.data[body].mass;
    const float fraction = own_mass / (own_mass + world->bodies.infos.data[other].mass);
    const pose_t hit = body_linear_segment(world, other, time, 1).start;
    const vec_t own_rest =
        vec_scale(world->bodies.dynamics.data[body].velocity.linear, (1 - time) * world->scratch.time_step);
    const twist_t rest = {.linear =
                              vec_lerp(point_sub(world->bodies.transforms.data[other].center, hit.position),
                                       own_rest, fraction)};
    slide(world, (path_segment_t){hit, rest, time, 1, other}, NON_DYNAMIC_TREES);
    commit_move(world, other);
    const twist_t made = {.linear = point_sub(world->bodies.transforms.data[other].center, hit.position)};
    slide(world, (path_segment_t){body_center_pose(world, body), made, time, 1, body}, NON_DYNAMIC_TREES);
}

// Returns whether a body has a joint, or has had a contact impulse in this step from any body but `except`.
static bool is_pushed(const world_t *world, uint32_t body, uint32_t except, bool counts_non_dynamic) {
    FOR_EACH_END(end, &world->pairs.graph, body) {
        const graph_edge_t *edge = &world->pairs.graph.edges.data[end / 2];
        const uint32_t other = edge->body[1 - end % 2];
        if (edge->kind && other != except && (counts_non_dynamic || body_is_dynamic(world, other)) &&
            contact_of(world, end / 2)->forces.step_impulse > 0)
            return true;
    }
    return world->joints.graph.lists.data[body].count;
}

// Ends a body's own motion at an impact. The body stays in touch with what it has hit, and the next step's
// contact gives the impulse.
static void stop(world_t *world, uint32_t body, uint32_t other, float time) {
    ++world->scratch.sweep_counts.stops;
    if (body_type(world, other) == ED_STATIC) return;
    if (!body_is_dynamic(world, other)) {
        slide(world, carried_segment(world, body, other, time), NON_DYNAMIC_TREES & ~(1U << TREE_KINEMATIC));
    } else if (body_is_fast(world, other) && !is_pushed(world, other, body, true) &&
               !body_is_deflected(world, other)) {
        move_together(world, body, other, time);
    } else {
        slide(world, carried_segment(world, body, other, time), NON_DYNAMIC_TREES);
    }
}

// Takes a body through the rest of its step, from one impact to the next (TOI sub-stepping). The solver's
// velocities belong to the middle of its last sub-step, which is `lag` before the step's end.
static void finish_step(world_t *world, uint32_t body, path_t *path, impact_t impact) {
    const twist_t *velocity = &world->bodies.dynamics.data[body].velocity;
    const vec_t fall = free_fall(world, body);
    const float lag = 0.5F / (float)world->settings.sub_steps;
    while (impact.other != NO_INDEX) {
        ASSERT(path->count >= 1 && path->count <= MAX_PATH_SEGMENTS);
        const path_segment_t *last = &path->segments[path->count - 1];
        const uint32_t other = world->shapes.proxies.data[impact.other].body;
        const float left = 1 - last->to;
        move_to(world, body, path_segment_pose(last, 1));
        if (!body_is_dynamic(world, other)) add_velocity(world, body, fall, -left);
        if (path->count + 1 >= MAX_PATH_SEGMENTS || body_is_dynamic(world, other) ||
            shapes_call_hook(world, impact.shape, impact.other)) {
            const pose_t hit = body_center_pose(world, body);
            stop(world, body, other, last->to);
            if (path->count < MAX_PATH_SEGMENTS)
                path->segments[path->count++] =
                    segment_between(body, hit, body_center_pose(world, body), last->to);
            return;
        }
        add_velocity(world, body, fall, lag);
        impact_solve(world, &impact, last->to, vec_scale(fall, left));
        ++world->scratch.sweep_counts.impacts;
        const twist_t swept = {velocity->linear, body_swept_spin(world, body, velocity->angular)};
        path->segments[path->count++] =
            (path_segment_t){body_center_pose(world, body),
                             twist_scale(swept, left * world->scratch.time_step), last->to, 1, body};
        add_velocity(world, body, fall, left / 2 - lag);
        impact = cut_path(world, path, path->count - 1, trees_for(world, body));
    }
    move_to(world, body, path_segment_pose(&path->segments[path->count - 1], 1));
}

// Undoes the solver's impulse on a body that CCD has stopped before it reached that contact. An impulse that
// also moved another dynamic body has to stand.
static void undo_solver_impulse(world_t *world, uint32_t body) {
    if (is_pushed(world, body, NO_INDEX, false)) return;
    twist_t first = world->scratch.deltas.data[body].first_velocity;
    first.angular = body_carry_spin(world, body, world->bodies.previous.data[body].rotation,
                                    world->bodies.transforms.data[body].rotation, first.angular);
    world->bodies.dynamics.data[body].velocity = first;
}

// Sweeps a body and resolves its impacts, and returns whether there were any. A body that has been resolved
// already is swept only against dynamic bodies.
static bool resolve(world_t *world, uint32_t body) {
    path_t path;
    body_path(world, body, &path);
    const uint32_t solved_count = path.count;
    const impact_t impact = cut_path(
        world, &path, 0, body_is_deflected(world, body) ? 1U << TREE_DYNAMIC : trees_for(world, body));
    if (impact.other == NO_INDEX) return false;
    if (path.count < solved_count && !body_is_dynamic(world, world->shapes.proxies.data[impact.other].body))
        undo_solver_impulse(world, body);
    finish_step(world, body, &path, impact);
    commit_move(world, body);
    world_note_allocation(world, body_store_path(world, &path));
    return true;
}

typedef struct stopped {
    world_t *world;
    uint32_t body;
} stopped_t;

static void flag_bodies_behind(void *context, const uint32_t *shapes, uint32_t count) {
    const stopped_t *stopped = context;
    world_t *world = stopped->world;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t body = world->shapes.proxies.data[shapes[i]].body;
        if (body != stopped->body && world->bodies.statuses.data[body].continuous &&
            body_is_fast(world, body))
            flags_raise(&world->scratch.struck_bodies, body);
    }
}

// Resolves the bodies that have hit something. A body that is held up may then be in the way of a continuous
// body behind it, which the next round sweeps.
static void resolve_impacts(world_t *world, bool has_continuous) {
    step_scratch_t *scratch = &world->scratch;
    for (int round = 0; round < (has_continuous ? MAX_ROUNDS : 1); ++round) {
        flags_drain(&scratch->struck_bodies, &scratch->list);
        for (const uint32_t *body = scratch->list.data; body < scratch->list.data + scratch->list.count;
             ++body) {
            if (!resolve(world, *body) || !has_continuous || round + 1 == MAX_ROUNDS) continue;
            const point_t center = world->bodies.transforms.data[*body].center;
            const vec_t extent = vec_splat(world->bodies.statuses.data[*body].extent);
            tree_overlap(world->tree_kernels, &world->shapes.trees[TREE_DYNAMIC],
                         aabb_to_world((aabb_t){vec_neg(extent), extent}, center), flag_bodies_behind,
                         &(stopped_t){world, *body});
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

void ccd_update(world_t *world) {
    step_scratch_t *scratch = &world->scratch;
    scratch->path_segments.count = scratch->impacts.count = 0;
    scratch->sweep_counts = (sweep_counts_t){0};
    list_fast_bodies(world);
    if (!scratch->second_list.count) return;
    const bool has_continuous = has_continuous_body(world, &scratch->second_list);
    if (has_continuous) stretch_leaves(world, true);
    world_for(world, scratch->second_list.count, BODIES_PER_BLOCK, detect_task, world);
    resolve_impacts(world, has_continuous);
    if (has_continuous) stretch_leaves(world, false);
    proxies_commit(world);
}
