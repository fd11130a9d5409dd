// Gathers one body's contacts at a time of impact, and solves restitution, non-penetration and friction.
#include "ccd/impact_solver.h"

#include "base/sort.h"
#include "ccd/impact_events.h"
#include "contact/contact_concave.h"
#include "contact/contact_convex.h"
#include "contact/contact_mesh.h"
#include "contact/narrow_phase.h"
#include "geometry/decompose/concave.h"
#include "query/path_candidates.h"
#include "world/events.h"
#include "world/mass.h"
#include "world/materials.h"
#include "world/pairs.h"

enum { MAX_IMPACT_PAIRS = 32, MAX_IMPACT_POINTS = 48, ITERATIONS = 16, PUSH_ITERATIONS = 2 };

typedef struct impact_point {
    uint32_t shapes[2], facet; // the obstacle's shape first
    vec_t normal, arm;
    vec_t surface_velocity; // the obstacle's, less the body's own conveyor velocity
    float gap, friction, restitution;
    twist_t responses[DIM];   // the velocity change from a unit impulse along each world axis
    float mass, tangent_mass; // effective masses
    float min_speed;
    float impulse, total_impulse;
    vec_t friction_impulse;
} impact_point_t;

typedef struct impact_solver {
    world_t *world;
    uint32_t body;
    float time, time_left; // `time` is a fraction of the step; `time_left` is in seconds
    twist_t velocity;
    uint32_t pair_count, point_count;
    uint64_t pairs[MAX_IMPACT_PAIRS]; // the pair that hit, and then the rest sorted by key
    impact_point_t points[MAX_IMPACT_POINTS];
} impact_solver_t;

// ---- Finding the contacts

static void insert_pair(impact_solver_t *solver, uint64_t key) {
    ASSERT(solver->pair_count >= 1 && solver->pair_count <= MAX_IMPACT_PAIRS);
    if (key == solver->pairs[0] ||
        (solver->pair_count == MAX_IMPACT_PAIRS && key > solver->pairs[MAX_IMPACT_PAIRS - 1]))
        return;
    uint32_t at = solver->pair_count < MAX_IMPACT_PAIRS ? solver->pair_count++ : MAX_IMPACT_PAIRS - 1;
    for (; at > 1 && solver->pairs[at - 1] > key; --at)
        solver->pairs[at] = solver->pairs[at - 1];
    solver->pairs[at] = key;
}

// The pre-solve hook runs only at the start of a step, so the shapes that call it are left to the sweep.
static void add_neighbour(void *context, uint32_t shape, uint32_t other) {
    impact_solver_t *solver = context;
    const world_t *world = solver->world;
    if (shape_is_solid(world, shape) && shape_is_solid(world, other) &&
        shapes_may_collide(world, shape, other) && !shapes_call_hook(world, shape, other))
        insert_pair(solver, make_key(other, shape));
}

static twist_t velocity_change(const impact_point_t *point, vec_t impulse) {
    twist_t change = {0};
    FOR_EACH_AXIS change = twist_add_scaled(change, point->responses[axis], vec_at(impulse, axis));
    return change;
}

static vec_t velocity_at(const impact_point_t *point, twist_t velocity) {
    return vec_add(velocity.linear, angular_cross(velocity.angular, point->arm));
}

// Returns I / (I + m r^2), for the farthest anchor r at which a joint pins the body. A limb turns about its
// joint, so an impact that spun it as a free body would open the joint and pass its limits.
static float find_spin_share(const world_t *world, uint32_t body) {
    float most = 0; // of r^2 / I, summed over the directions across r
    FOR_EACH_END(end, &world->joints.graph, body) {
        const uint32_t kind = world->joints.graph.edges.data[end / 2].kind;
        if (kind < KIND_BALL || kind > KIND_DRIVEN_HINGE) continue;
        const vec_t arm = rot_apply(world->bodies.transforms.data[body].rotation,
                                    world->joints.records.data[end / 2].frames.arms[end % 2]);
        float sum = 0;
        FOR_EACH_AXIS {
            const twist_t torque = {.angular = vec_cross(arm, vec_axis(axis))};
            sum += angular_dot(torque.angular, body_impulse_response(world, body, torque).angular);
        }
        most = max_float(most, sum);
    }
    return 1 / (1 + world->bodies.infos.data[body].mass * most / (DIM - 1));
}

// Finds a point's effective masses. With K the matrix from an impulse at the point to its change of velocity,
// the normal mass is 1 / (n . K n). Friction uses 1 / (trace K - n . K n), which is at most the effective
// mass in any tangent direction, so its impulse converges to one that opposes the slip.
static void find_masses(const impact_solver_t *solver, impact_point_t *point, float spin_share) {
    const vec_t arm = vec_scale(point->arm, spin_share);
    float trace = 0;
    FOR_EACH_AXIS {
        const vec_t unit = vec_axis(axis);
        point->responses[axis] =
            body_impulse_response(solver->world, solver->body, (twist_t){unit, vec_cross(arm, unit)});
        trace += vec_at(velocity_at(point, point->responses[axis]), axis);
    }
    const float coupling = vec_dot(point->normal, velocity_at(point, velocity_change(point, point->normal)));
    point->mass = coupling > 1e-6F * trace ? 1 / coupling : 0;
    point->tangent_mass = trace - coupling > 1e-6F * trace ? 1 / (trace - coupling) : 0;
}

// Adds a manifold's points. `segment` is the rest of the obstacle's path.
static void add_points(impact_solver_t *solver, const narrow_context_t *narrow, const path_segment_t *segment,
                       const manifold_t *manifold, uint32_t facet) {
    const world_t *world = solver->world;
    const rot_t rotation = rot_mul(segment->start.rotation, narrow->a->local.rotation);
    const pose_t own = shape_pose(world, narrow->shapes[1]);
    const point_t center = world->bodies.transforms.data[solver->body].center;
    const twist_t velocity =
        twist_scale(body_displacement(world, segment->body), 1 / world->scratch.time_step);
    const ed_material *fixed = shape_material(world, narrow->shapes[0], facet);
    const ed_material *moving = shape_material(world, narrow->shapes[1], NO_INDEX);
    const vec_t conveyor_velocity = vec_sub(rot_apply(rotation, vec_load(fixed->surface_velocity)),
                                            rot_apply(own.rotation, vec_load(moving->surface_velocity)));
    contact_surface_t surface;
    materials_mix(world, fixed, moving, &surface);
    for (uint32_t i = 0; i < manifold->point_count && solver->point_count < MAX_IMPACT_POINTS; ++i) {
        const manifold_point_t *found = &manifold->points[i];
        impact_point_t *point = &solver->points[solver->point_count++];
        *point = (impact_point_t){.shapes = {narrow->shapes[0], narrow->shapes[1]},
                                  .facet = facet,
                                  .normal = rot_apply(rotation, manifold->normal),
                                  .gap = found->separation,
                                  .friction = surface.dynamic_friction,
                                  .restitution = surface.restitution};
        point->arm = vec_add(
            point_sub(own.position, center),
            rot_apply(rotation, vec_add_scaled(found->position, manifold->normal, found->separation / 2)));
        const vec_t obstacle_arm = vec_add(point_sub(center, segment->start.position), point->arm);
        point->surface_velocity = vec_add(
            vec_add(velocity.linear, angular_cross(velocity.angular, obstacle_arm)),
            vec_add_scaled(conveyor_velocity, point->normal, -vec_dot(conveyor_velocity, point->normal)));
    }
}

static void collide_with_obstacle(impact_solver_t *solver, uint32_t other, uint32_t shape) {
    const world_t *world = solver->world;
    const shape_collision_t *a = &world->shapes.collision.data[other];
    const shape_collision_t *b = &world->shapes.collision.data[shape];
    const path_segment_t segment = body_linear_segment(world, a->body, solver->time, 1);
    const transform_t relative = pose_relative(segment.start, body_center_pose(world, solver->body));
    const pair_pose_t pose = {relative.position, 0, relative.rotation, segment.start.rotation};
    const twist_t swept = {solver->velocity.linear,
                           body_swept_spin(world, solver->body, solver->velocity.angular)};
    const twist_t displacements[2] = {segment.displacement, twist_scale(swept, solver->time_left)};
    narrow_context_t narrow = {.world = world,
                               .pair = NO_INDEX,
                               .shapes = {other, shape},
                               .a = a,
                               .b = b,
                               .pose = &pose,
                               .b_in_a = shapes_transform(a, b, &pose),
                               .margin = min_float(a->margin, b->margin),
                               .displacements = displacements};
    patches_t patches;
    if (concave_of(&b->geometry) && a->geometry.type != ED_GEOMETRY_PLANE) {
        collide_concave_pair(&narrow, &patches);
    } else if (a->geometry.type == ED_GEOMETRY_MESH) {
        collide_mesh_pair(&narrow, &patches);
    } else {
        collide_cache_t cache = {0};
        patches.count = 1;
        collide_shapes(&a->geometry, &b->geometry, narrow.b_in_a, narrow.margin, &cache,
                       &patches.list->manifold);
        collide_convex_pair(&narrow, &cache, &patches.list->manifold);
    }
    for (const contact_patch_t *patch = patches.list; patch < patches.list + patches.count; ++patch)
        add_points(solver, &narrow, &segment, &patch->manifold,
                   a->geometry.type == ED_GEOMETRY_MESH ? patch->facet : NO_INDEX);
}

static void find_points(impact_solver_t *solver, const impact_t *impact) {
    const world_t *world = solver->world;
    const path_segment_t here = {.start = body_center_pose(world, solver->body), .body = solver->body};
    solver->pairs[0] = make_key(impact->other, impact->shape);
    solver->pair_count = 1;
    solver->point_count = 0;
    path_find_candidates(world, &here, NON_DYNAMIC_TREES, world->scratch.kinematic_travel, add_neighbour,
                         solver);
    for (uint32_t i = 0; i < solver->pair_count; ++i)
        collide_with_obstacle(solver, key_high(solver->pairs[i]), key_low(solver->pairs[i]));
}

// All the points must see one inertia, or their iteration may diverge. A bounce would give back the energy of
// the inertia that the spin share adds.
static void weigh_points(impact_solver_t *solver) {
    bool can_bounce = false;
    for (uint32_t i = 0; i < solver->point_count; ++i)
        can_bounce |= solver->points[i].restitution > 0;
    const float spin_share = can_bounce ? 1 : find_spin_share(solver->world, solver->body);
    for (uint32_t i = 0; i < solver->point_count; ++i)
        find_masses(solver, &solver->points[i], spin_share);
}

// ---- Solving

static vec_t relative_velocity(const impact_solver_t *solver, const impact_point_t *point) {
    return vec_sub(velocity_at(point, solver->velocity), point->surface_velocity);
}

static void apply_impulse(impact_solver_t *solver, const impact_point_t *point, vec_t impulse) {
    solver->velocity = twist_add_scaled(solver->velocity, velocity_change(point, impulse), 1);
}

static void solve_normal(impact_solver_t *solver, impact_point_t *point) {
    const float shortfall = point->min_speed - vec_dot(point->normal, relative_velocity(solver, point));
    const float change = max_float(point->mass * shortfall, -point->impulse);
    point->impulse += change;
    apply_impulse(solver, point, vec_scale(point->normal, change));
}

static void solve_friction(impact_solver_t *solver, impact_point_t *point) {
    const vec_t slip = relative_velocity(solver, point);
    const vec_t along = vec_add_scaled(slip, point->normal, -vec_dot(point->normal, slip));
    const vec_t wanted = vec_add_scaled(point->friction_impulse, along, -point->tangent_mass);
    const float limit = point->friction * point->impulse;
    const float size = vec_length(wanted);
    const vec_t impulse = size > limit ? vec_scale(wanted, limit / size) : wanted;
    apply_impulse(solver, point, vec_sub(impulse, point->friction_impulse));
    point->friction_impulse = impulse;
}

static void iterate(impact_solver_t *solver, bool with_normals, bool with_friction) {
    for (int iteration = 0; iteration < ITERATIONS; ++iteration) {
        for (impact_point_t *point = solver->points + solver->point_count; point-- > solver->points;) {
            if (with_normals) solve_normal(solver, point);
            if (with_friction) solve_friction(solver, point);
        }
    }
}

static void accumulate_impulses(impact_solver_t *solver) {
    for (impact_point_t *point = solver->points; point < solver->points + solver->point_count; ++point) {
        point->total_impulse += point->impulse;
        point->impulse = 0;
        point->friction_impulse = vec_splat(0);
    }
}

static float margin_of(const impact_solver_t *solver, const impact_point_t *point) {
    const shape_collision_t *collision = solver->world->shapes.collision.data;
    return min_float(collision[point->shapes[0]].margin, collision[point->shapes[1]].margin);
}

static bool is_touching(const impact_solver_t *solver, const impact_point_t *point) {
    return point->gap <= TOUCH_END * margin_of(solver, point);
}

static bool is_bouncing(const impact_solver_t *solver, const impact_point_t *point) {
    return point->restitution > 0 && vec_dot(point->normal, relative_velocity(solver, point)) <
                                         -solver->world->settings.bounce_threshold;
}

// Applies restitution. As in the main solver, friction comes after the normal impulses, where it can only
// remove energy.
static void apply_restitution(impact_solver_t *solver) {
    bool bounces = false;
    for (impact_point_t *point = solver->points; point < solver->points + solver->point_count; ++point) {
        const bool strikes = is_touching(solver, point) && is_bouncing(solver, point);
        point->min_speed =
            strikes ? -point->restitution * vec_dot(point->normal, relative_velocity(solver, point))
            : is_touching(solver, point) ? 0
                                         : -FLT_MAX;
        bounces |= strikes;
    }
    if (!bounces) return;
    iterate(solver, true, false);
    iterate(solver, false, true);
    accumulate_impulses(solver);
}

// Solves non-penetration and friction for the rest of the step. A point that is still apart is a speculative
// contact, unless it will bounce, in which case the next sweep finds it.
static void solve_non_penetration(impact_solver_t *solver) {
    for (impact_point_t *point = solver->points; point < solver->points + solver->point_count; ++point) {
        point->min_speed = is_touching(solver, point)   ? 0
                           : is_bouncing(solver, point) ? -FLT_MAX
                                                        : -point->gap / max_float(solver->time_left, 1e-9F);
    }
    iterate(solver, true, true);
    accumulate_impulses(solver);
}

// Moves the body out of deep overlaps, since the sweep has replaced the step in which contacts would have
// pushed it out.
static void push_out(const impact_solver_t *solver) {
    world_t *world = solver->world;
    vec_t translation = vec_splat(0);
    for (int iteration = 0; iteration < PUSH_ITERATIONS; ++iteration) {
        for (const impact_point_t *point = solver->points; point < solver->points + solver->point_count;
             ++point) {
            const float depth =
                -point->gap - TOUCH_END * margin_of(solver, point) - vec_dot(point->normal, translation);
            translation = vec_add_scaled(translation, point->normal, max_float(depth, 0));
        }
    }
    const float most = world->bodies.statuses.data[solver->body].inner_radius / 2;
    const float length = vec_length(translation); // Both may be zero, as for a sliver.
    if (length > most) translation = vec_scale(translation, most / length);
    point_t *center = &world->bodies.transforms.data[solver->body].center;
    *center = point_add(*center, body_unlocked(world, solver->body, (twist_t){.linear = translation}).linear);
}

// ---- Reporting

static void report(const impact_solver_t *solver, const impact_point_t *point) {
    world_t *world = solver->world;
    edn_contact contact = {.a = shape_collider(world, point->shapes[0]),
                           .b = shape_collider(world, point->shapes[1]),
                           .point = point_add(world->bodies.transforms.data[solver->body].center,
                                              vec_add_scaled(point->arm, point->normal, -point->gap)),
                           .normal = point->normal,
                           .impulse = point->total_impulse};
    if (point->facet != NO_INDEX)
        contact.a.child =
            mesh_facet_key(world->shapes.collision.data[point->shapes[0]].geometry.mesh, point->facet);
    impacts_record(world, &(impact_report_t){{point->shapes[0], point->shapes[1]}, contact});
}

void impact_solve(world_t *world, const impact_t *impact, float time, vec_t fall) {
    ASSERT(impact->other != NO_INDEX &&
           !body_is_dynamic(world, world->shapes.proxies.data[impact->other].body));
    impact_solver_t solver;
    solver.world = world;
    solver.body = world->shapes.proxies.data[impact->shape].body;
    solver.time = time;
    solver.time_left = (1 - time) * world->scratch.time_step;
    solver.velocity = world->bodies.dynamics.data[solver.body].velocity;
    find_points(&solver, impact);
    weigh_points(&solver);
    apply_restitution(&solver);
    solver.velocity.linear = vec_add_scaled(solver.velocity.linear, fall, 0.5F);
    solve_non_penetration(&solver);
    world->bodies.dynamics.data[solver.body].velocity = solver.velocity;
    for (const impact_point_t *point = solver.points; point < solver.points + solver.point_count; ++point) {
        if (point->total_impulse > 0) report(&solver, point);
    }
    push_out(&solver);
}
