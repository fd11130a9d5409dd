// Lists the step's awake bodies and constraints, plans again if they have changed, and runs the solver.
#include "step/solve.h"

#include "step/couplings.h"
#include "world/motion.h"
#include "world/pairs.h"
#include "world/stress.h"
#include "world/wake.h"

void solve_set_medium(world_t *world, medium_t medium) {
    if (medium.kernels != world->solver.medium.kernels) world->scratch.plan_is_current = false;
    world->solver.medium = medium;
}

bool solve_request_force(world_t *world, uint32_t source, uint32_t body, uint32_t item) {
    ASSERT(source < world->features.count && pool_is_live(&world->bodies.pool, body));
    if (!RESERVE_MORE(&world->heap, world->solver.external_forces.requests, 1)) return false;
    PUSH(world->solver.external_forces.requests) = (force_request_t){body, source, item};
    return true;
}

uint32_t solve_add_row(world_t *world, uint32_t body_a, uint32_t body_b, const row_t *row) {
    ASSERT(body_is_dynamic(world, body_a) || body_is_dynamic(world, body_b));
    step_scratch_t *scratch = &world->scratch;
    if (!RESERVE_MORE(&world->heap, scratch->rows, 1) || !RESERVE_MORE(&world->heap, scratch->row_edges, 1))
        return NO_INDEX;
    graph_edge_t *edge = &PUSH(scratch->row_edges);
    *edge = (graph_edge_t){.body = {body_a, body_b}};
    edge_set_kind(world, edge, KIND_ROW);
    for (int side = 0; side < 2; ++side) {
        if (body_is_dynamic(world, edge->body[side])) body_wake(world, edge->body[side]);
    }
    PUSH(scratch->rows) = *row;
    return scratch->rows.count - 1;
}

// ---- Planning

// A new body that is not awake leaves the plan current, but a contact may name it.
static bool index_new_bodies(world_t *world) {
    const uint32_t limit = world->bodies.pool.slots.count;
    indices_t *awake_of_body = &world->scratch.awake_of_body;
    if (!RESERVE(&world->heap, *awake_of_body, limit)) return false;
    while (awake_of_body->count < limit)
        PUSH(*awake_of_body) = NO_INDEX;
    return true;
}

static bool list_awake_bodies(world_t *world) {
    step_scratch_t *scratch = &world->scratch;
    indices_t *awake_of_body = &scratch->awake_of_body;
    for (uint32_t i = 0; i < scratch->awake_bodies.count; ++i)
        awake_of_body->data[scratch->awake_bodies.data[i]] = NO_INDEX;
    if (!RENEW(&world->heap, scratch->awake_bodies, world->bodies.pool.slots.count)) return false;
    bitset_list(&world->bodies.awake, &scratch->awake_bodies);
    for (uint32_t i = 0; i < scratch->awake_bodies.count; ++i)
        awake_of_body->data[scratch->awake_bodies.data[i]] = i;
    return true;
}

// Appends the constraints of those edges that act on an awake dynamic body.
static bool add_constraints(world_t *world, const graph_edge_t *edges, const indices_t *list) {
    constraints_t *constraints = &world->scratch.constraints;
    if (!RESERVE_MORE(&world->heap, *constraints, list->count)) return false;
    const uint32_t *awake_of_body = world->scratch.awake_of_body.data;
    uint32_t count = constraints->count;
    for (uint32_t i = 0, end = list->count; i < end; ++i) {
        const graph_edge_t edge = edges[list->data[i]];
        const uint32_t awake[2] = {awake_of_body[edge.body[0]], awake_of_body[edge.body[1]]};
        const uint32_t moves_a = (uint32_t)(awake[0] != NO_INDEX) & body_is_dynamic(world, edge.body[0]);
        const uint32_t moves_b = (uint32_t)(awake[1] != NO_INDEX) & body_is_dynamic(world, edge.body[1]);
        if (edge.kind != KIND_NONE && (moves_a | moves_b))
            constraints->data[count++] =
                (constraint_t){list->data[i], {awake[0], awake[1]}, edge.kind, edge.color, false};
    }
    constraints->count = count;
    return true;
}

static bool add_joints(world_t *world) {
    bitset_list(&world->joints.active, &world->scratch.list);
    return add_constraints(world, world->joints.graph.edges.data, &world->scratch.list);
}

static bool add_contacts(world_t *world, const bitset_t *active) {
    bitset_list_common(active, &world->pairs.constraining, &world->scratch.list);
    return add_constraints(world, world->pairs.graph.edges.data, &world->scratch.list);
}

static bool add_rows(world_t *world) {
    step_scratch_t *scratch = &world->scratch;
    if (!RENEW(&world->heap, scratch->list, scratch->rows.count)) return false;
    for (uint32_t i = 0; i < scratch->rows.count; ++i)
        PUSH(scratch->list) = i;
    return add_constraints(world, scratch->row_edges.data, &scratch->list);
}

// The awake bodies and the constraints must have been listed.
static workload_t describe_work(const world_t *world) {
    const step_scratch_t *scratch = &world->scratch;
    return (workload_t){.awake_bodies = scratch->awake_bodies.data,
                        .awake_count = scratch->awake_bodies.count,
                        .color_sets = world->bodies.colors.data,
                        .constraints = scratch->constraints.data,
                        .constraint_count = scratch->constraints.count,
                        .joint_count = scratch->joint_count,
                        .gravity = stress_gravity(world)};
}

static bool find_substep_levels(world_t *world) {
    plan_t *plan = &world->solver.plan;
    workload_t work = describe_work(world);
    return stresses_describe(world, &work) && substep_levels_find(&world->heap, &plan->substep_levels,
                                                                  &plan->islands, &plan->joint_trees, &work);
}

// A lock of position ranks above all those of rotation.
static uint32_t rank_of_locks(const body_mass_t *mass) {
    uint32_t rank = (uint32_t)angular_dot(mass->locked, mass->locked);
    for (int i = 0; i < DIM; ++i)
        rank += vec_at(mass->inverse_mass, i) > 0 ? 0 : ANGULAR_DIM + 1;
    return rank;
}

static bool list_locked_bodies(world_t *world) {
    joint_trees_t *trees = &world->solver.plan.joint_trees;
    trees->locked.count = 0;
    for (uint32_t i = 0; world->scratch.joint_count && i < world->scratch.awake_bodies.count; ++i) {
        const uint32_t body = world->scratch.awake_bodies.data[i];
        if (!world->joints.graph.lists.data[body].count || !body_is_dynamic(world, body)) continue;
        const uint32_t rank = rank_of_locks(&world->bodies.masses.data[body]);
        if (!rank) continue;
        if (!RESERVE_MORE(&world->heap, trees->locked, 1)) return false;
        PUSH(trees->locked) = (locked_body_t){.awake = i, .rank = rank};
    }
    return true;
}

static bool find_joint_trees(world_t *world) {
    plan_t *plan = &world->solver.plan;
    constraint_t *joints = world->scratch.constraints.data;
    const uint32_t count = world->scratch.joint_count;
    if (!RENEW(&world->heap, plan->joint_trees.traits, count) || !list_locked_bodies(world)) return false;
    for (uint32_t i = 0; i < count; ++i)
        PUSH(plan->joint_trees.traits) = world->joints.infos.data[joints[i].index].traits;
    return joint_trees_find(&world->heap, &plan->joint_trees, &plan->islands, joints, count) &&
           tree_shapes_find(&world->heap, &plan->tree_shapes, &plan->joint_trees, joints);
}

// Finds all that follows from the awake bodies and their joints, and so lasts while only contacts change.
static bool plan_joints(world_t *world) {
    step_scratch_t *scratch = &world->scratch;
    scratch->constraints.count = 0;
    if (!list_awake_bodies(world) || !add_joints(world)) return false;
    scratch->joint_count = scratch->constraints.count;
    const workload_t work = describe_work(world);
    return islands_assemble(&world->heap, &world->solver.plan.islands, &work) && find_joint_trees(world) &&
           stresses_describe_jointed(world);
}

// Lists the rest of the constraints after the joints, and finds the islands.
static bool plan_contacts(world_t *world) {
    world->scratch.constraints.count = world->scratch.joint_count;
    if (!add_rows(world) || !add_contacts(world, &world->pairs.active[SOLID_PAIRS]) ||
        !add_contacts(world, &world->pairs.active[EXTRA_MANIFOLDS]) || !couplings_add_constraints(world))
        return false;
    const workload_t work = describe_work(world);
    islands_find(&world->solver.plan.islands, &work);
    return true;
}

static bool plan_batches(world_t *world) {
    const workload_t work = describe_work(world);
    return solver_plan(&world->heap, &world->solver, &work) && couplings_plan(world, &work);
}

// Repeats the stages of planning from the first that is out of date. Returns false when out of memory.
static bool update_plan(world_t *world) {
    step_scratch_t *scratch = &world->scratch;
    const bool has_new_stresses = atomic_exchange(&scratch->stresses_have_changed, false);
    if (!scratch->plan_is_current || scratch->contacts_have_changed) {
        return index_new_bodies(world) && (scratch->plan_is_current || plan_joints(world)) &&
               plan_contacts(world) && find_substep_levels(world) && plan_batches(world);
    }
    if (!has_new_stresses) return true;
    return find_substep_levels(world) &&
           (!world->solver.plan.substep_levels.has_changed || plan_batches(world));
}

bool body_takes_forces(const world_t *world, uint32_t body) {
    const uint32_t move = world->bodies.infos.data[body].move;
    return body_is_awake(world, body) && body_takes_pushes(world, body) &&
           (move == NO_INDEX || !world->bodies.moves.data[move].has_position);
}

static bool sort_force_requests(world_t *world) {
    external_forces_t *forces = &world->solver.external_forces;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < forces->requests.count; ++i) {
        if (body_takes_forces(world, forces->requests.data[i].body))
            forces->requests.data[kept++] = forces->requests.data[i];
    }
    forces->requests.count = kept;
    return external_forces_sort(&world->heap, forces, &world->solver.plan, world->scratch.awake_of_body.data);
}

static bool prepare(world_t *world, float time_step) {
    step_scratch_t *scratch = &world->scratch;
    for (uint32_t i = 0; i < world->features.count; ++i) {
        const installed_feature_t *item = &world->features.data[i];
        if (item->feature->before_solve && !item->feature->before_solve(item->context, world, i, time_step))
            return false;
    }
    PROFILE_LAP(world, gameplay);
    scratch->plan_is_current = update_plan(world);
    scratch->contacts_have_changed = false;
    return scratch->plan_is_current && sort_force_requests(world) &&
           RENEW(&world->heap, world->move_events, scratch->awake_bodies.count);
}

bool world_solve(world_t *world, float time_step) {
    step_scratch_t *scratch = &world->scratch;
    const bool prepared = prepare(world, time_step);
    PROFILE_LAP(world, plan);
    if (prepared) {
        const world_settings_t *settings = &world->settings;
        step_settings_t step =
            step_settings_make(time_step, settings->sub_steps, settings->gravity, settings->bounce_threshold);
        step.measures_stress = stresses_are_due(world);
        const solver_arrays_t arrays = world_solver_arrays(world);
        if (!solver_run(&world->solver, &step, &arrays)) scratch->plan_is_current = false;
        stresses_measure(world, &step);
        PROFILE_LAP(world, solve);
    }
    FOR_EACH_FEATURE(item, world) {
        if (prepared && item->feature->after_solve)
            item->feature->after_solve(item->context, world, time_step);
    }
    for (uint32_t i = 0; i < scratch->row_edges.count; ++i)
        edge_set_kind(world, &scratch->row_edges.data[i], KIND_NONE);
    scratch->rows.count = scratch->row_edges.count = world->solver.external_forces.requests.count = 0;
    PROFILE_LAP(world, gameplay);
    return prepared;
}
