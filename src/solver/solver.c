// The soft step solver, a kind of temporal Gauss-Seidel (TGS): it divides the step into sub-steps in place of
// iterating. The method is Erin Catto's, from "Solver2D" (2024).
//
// Each group of islands is loaded, prepared, taken through its sub-steps and stored. A sub-step has these
// stages.
//
// 1. Restitution, if a contact has any.
// 2. Velocity integration, by semi-implicit Euler.
// 3. Warm starting.
// 4. One iteration with soft constraints, whose bias removes position error as Baumgarte stabilisation would.
// 5. Position integration.
// 6. Relaxation: one iteration with no bias, which removes the velocity that the bias added.
//
// The constraints of one graph colour share no dynamic body, so they are solved at once across lanes and
// threads. After the colours, stages 3, 4 and 6 solve the trees of joints directly (kernels/trees.c).
#include "solver/solver.h"

#include "solver/divergence.h"
#include "solver/jams.h"

#include <string.h>

enum {
    BODIES_PER_BLOCK = 256,
    MAX_IMPACT_ROUNDS = 24, // in a sub-step; each takes an impact one body farther down a row
    MAX_IMPACT_ITERATIONS = 10,
    MAX_COLD_START_ROUNDS = 3,
    LOOP_ITERATIONS = 2,        // beyond the usual one
    MIN_SHARED_CONSTRAINTS = 96 // one thread finishes a smaller colour sooner than several
};

// A group that is being solved.
typedef struct group_job {
    group_view_t view;
    const solver_t *solver;
    const plan_group_t *group;
    bool shared;
    slot_mass_t *own_masses; // for force generators; the view's include a medium's added mass
    atomic_bool has_failed;  // some island, in any group; only the job from which they start has this
    // The pass that is running.
    body_pass_t body_pass;
    constraint_pass_t pass;
    uint32_t kinds;
    tree_pass_t tree_pass;
    const plan_run_t *runs;
} group_job_t;

void solver_register(solver_t *solver, registry_t *scratch) {
    plan_register(&solver->plan, scratch);
    external_forces_register(&solver->external_forces, scratch);
    mechanisms_register(&solver->mechanisms, scratch);
    REGISTER(scratch, solver->jams);
    REGISTER(scratch, solver->memory);
}

// ---- A group's memory

typedef struct group_layout {
    size_t velocities, translations, rotations, masses, own_masses, accelerations, body_batches,
        medium_batches, batches, outcomes, stresses, tilts, corrections, impacts, cold_starts, nodes,
        node_records, tree_states, support_records, strained, size;
} group_layout_t;

static uint32_t body_batch_count(const solver_t *solver, const plan_group_t *group) {
    return divide_up(group->body_count, solver->kernels->lanes);
}

static bool can_start_cold(const plan_group_t *group) {
    return group->kinds & CONTACT_KINDS || group->forest_count;
}

static bool has_joints(const plan_group_t *group) {
    return group->forest_count || group->kinds & (JOINT_KINDS | 1U << KIND_COUPLING);
}

static size_t reserve_bytes(size_t *size, size_t bytes) {
    const size_t offset = *size;
    *size += round_up(bytes, CACHE_LINE);
    return offset;
}

// The still slot sits just before a cache line, so that the batches of slots after it start on one.
static size_t reserve_slots(size_t *size, size_t count, size_t item_size) {
    return reserve_bytes(size, CACHE_LINE + count * item_size) + CACHE_LINE - item_size;
}

static group_layout_t lay_out(const solver_t *solver, const plan_group_t *group) {
    const size_t batches = body_batch_count(solver, group);
    const size_t slots = batches * solver->kernels->lanes;
    group_layout_t layout = {0};
    layout.velocities = reserve_slots(&layout.size, slots, sizeof(twist_t));
    layout.translations = reserve_slots(&layout.size, slots, sizeof(twist_t));
    layout.rotations = reserve_slots(&layout.size, slots, sizeof(slot_rotation_t));
    layout.masses = reserve_slots(&layout.size, slots, sizeof(slot_mass_t));
    layout.accelerations = reserve_slots(&layout.size, slots, sizeof(twist_t));
    layout.body_batches = reserve_bytes(&layout.size, batches * solver->kernels->bodies->batch_size);
    layout.own_masses = layout.masses;
    if (solver->medium.kernels) {
        layout.own_masses = reserve_slots(&layout.size, slots, sizeof(slot_mass_t));
        layout.medium_batches = reserve_bytes(&layout.size, batches * solver->medium.kernels->batch_size);
    }
    layout.batches = reserve_bytes(&layout.size, group->batch_bytes);
    layout.outcomes = reserve_bytes(&layout.size, FIRST_SLOT + slots);
    layout.stresses = reserve_slots(&layout.size, slots, sizeof(slot_stress_t));
    if (group->forest_count) {
        const size_t nodes = FIRST_NODE + (size_t)group->node_run_count * solver->kernels->lanes;
        layout.nodes =
            reserve_bytes(&layout.size, group->node_run_count * solver->kernels->trees->nodes_size);
        layout.node_records = reserve_bytes(&layout.size, nodes * sizeof(node_record_t));
        layout.tree_states =
            reserve_bytes(&layout.size, (FIRST_NODE + group->tree_count) * sizeof(tree_state_t));
        layout.support_records =
            reserve_bytes(&layout.size, (1 + (size_t)group->support_count) * sizeof(support_record_t));
        layout.strained = reserve_bytes(&layout.size, FIRST_SLOT + slots);
    }
    if (can_start_cold(group)) layout.cold_starts = reserve_slots(&layout.size, slots, sizeof(float));
    if (group->kinds & CONTACT_KINDS) {
        layout.tilts = reserve_slots(&layout.size, slots, sizeof(slot_tilt_t));
        layout.corrections = reserve_slots(&layout.size, slots, sizeof(twist_t));
        layout.impacts = reserve_slots(&layout.size, slots, sizeof(slot_impact_t));
    }
    return layout;
}

bool solver_plan(heap_t *heap, solver_t *solver, const workload_t *work) {
    plan_target_t target = {solver->kernels->lanes, solver->thread_count,
                            GROUP_WEIGHT,           {0},
                            CONTACT_KINDS,          solver->kernels->trees->batch_size};
    for (uint32_t kind = 1; kind < KIND_COUNT; ++kind)
        target.batch_sizes[kind] = solver->kernels->constraints[kind]->batch_size(kind);
    if (!plan_build(heap, &solver->plan, work, &target)) return false;

    size_t shared_size = 0;
    solver->worker_size = 0;
    for (uint32_t g = 0; g < solver->plan.groups.count; ++g) {
        const size_t size = lay_out(solver, &solver->plan.groups.data[g]).size;
        size_t *most = g < solver->plan.shared_count ? &shared_size : &solver->worker_size;
        *most = size > *most ? size : *most;
        if (has_joints(&solver->plan.groups.data[g]) &&
            !RENEW(heap, solver->jams, solver->plan.islands.list.count))
            return false;
    }
    const size_t workers_size = solver->worker_size * solver->thread_count;
    return RENEW(heap, solver->memory, shared_size > workers_size ? shared_size : workers_size);
}

// A batch that holds a node and its child reads the child's record before that is written, so all start as
// zeros.
static void open_trees(group_job_t *job, uint8_t *memory, const group_layout_t *layout) {
    group_view_t *view = &job->view;
    view->trees = &job->solver->plan.trees;
    view->first_node_run = job->group->first_node_run;
    view->nodes = memory + layout->nodes;
    view->runs = job->solver->plan.runs.data;
    view->support_links = &view->trees->supports.data[job->group->first_support];
    view->support_records = memset(memory + layout->support_records, 0, sizeof(support_record_t));
    view->node_records = memset(memory + layout->node_records, 0, layout->tree_states - layout->node_records);
    view->tree_states = memset(memory + layout->tree_states, 0, FIRST_NODE * sizeof(tree_state_t));
    if (job->group->kinds & JOINT_KINDS)
        view->strained = memset(memory + layout->strained, 0, FIRST_SLOT + job->group->body_count);
}

// Points the view at the group's arrays in `memory`, and fills the still slot.
static void open_group(group_job_t *job, uint8_t *memory) {
    ASSERT((uintptr_t)memory % CACHE_LINE == 0);
    const plan_t *plan = &job->solver->plan;
    const plan_group_t *group = job->group;
    const group_layout_t layout = lay_out(job->solver, group);
    const external_forces_t *forces = &job->solver->external_forces;
    const bool has_external_forces = external_forces_from(forces, group->first_body) <
                                     external_forces_from(forces, group->first_body + group->dynamic_count);
    ASSERT(memory + layout.size <= job->solver->memory.data + job->solver->memory.capacity);
    ASSERT(group->dynamic_count <= group->body_count);
    group_view_t *view = &job->view;
    view->entries = plan->entries.data;
    view->bodies = &plan->bodies.data[group->first_body];
    view->dynamic_count = group->dynamic_count;
    view->has_constraints = group->constraint_count > 0;
    view->velocities = (twist_t *)(memory + layout.velocities);
    view->translations = (twist_t *)(memory + layout.translations);
    view->masses = (slot_mass_t *)(memory + layout.masses);
    job->own_masses = has_external_forces ? (slot_mass_t *)(memory + layout.own_masses) : view->masses;
    view->rotations =
        has_external_forces || has_joints(group) ? (slot_rotation_t *)(memory + layout.rotations) : NULL;
    view->accelerations = has_external_forces ? (twist_t *)(memory + layout.accelerations) : NULL;
    view->body_batches = (char *)memory + layout.body_batches;
    view->medium_batches = (char *)memory + layout.medium_batches;
    view->batches = (char *)memory + layout.batches;
    view->stresses = (slot_stress_t *)(memory + layout.stresses);
    view->outcomes = memory + layout.outcomes;
    if (group->forest_count) open_trees(job, memory, &layout);

    view->velocities[STILL_SLOT] = view->translations[STILL_SLOT] = (twist_t){0};
    view->masses[STILL_SLOT] = (slot_mass_t){0};
    view->stresses[STILL_SLOT] = (slot_stress_t){0};
    if (view->rotations) view->rotations[STILL_SLOT].rotation = rot_identity();
}

static void *clear_slots(const group_job_t *job, uint8_t *slots, size_t item_size) {
    const size_t count = (size_t)body_batch_count(job->solver, job->group) * job->solver->kernels->lanes;
    return memset(slots, 0, (FIRST_SLOT + count) * item_size);
}

// Sets up the arrays that only some contacts need. The prepare pass has set the group's flags.
static void open_extras(group_job_t *job, uint8_t *memory) {
    group_view_t *view = &job->view;
    const group_layout_t layout = lay_out(job->solver, job->group);
    if (can_start_cold(job->group)) {
        view->cold_starts = (float *)(memory + layout.cold_starts);
        view->cold_starts[STILL_SLOT] = 0;
    }
    if (group_has(view, GROUP_HAS_RESTITUTION)) {
        view->impacts = clear_slots(job, memory + layout.impacts, sizeof(slot_impact_t));
        clear_slots(job, memory + layout.translations, sizeof(twist_t));
    }
    if (!group_has(view, GROUP_UPDATES_CONTACTS)) return;
    if (HAS_GYROSCOPIC_TORQUE) view->tilts = clear_slots(job, memory + layout.tilts, sizeof(slot_tilt_t));
    view->corrections = clear_slots(job, memory + layout.corrections, sizeof(twist_t));
    view->rotations = (slot_rotation_t *)(memory + layout.rotations);
    view->rotations[STILL_SLOT].rotation = rot_identity();
}

// ---- Passes

static void run_parallel(group_job_t *job, bool worth_sharing, uint32_t count, uint32_t grain,
                         task_fn *task) {
    if (job->shared && worth_sharing) {
        scheduler_for(job->solver->scheduler, count, grain, task, job);
    } else {
        task(job, 0, count, 0);
    }
}

static void call_medium(const group_job_t *job, medium_pass_t pass, uint32_t begin, uint32_t end) {
    const medium_t *medium = &job->solver->medium;
    if (medium->kernels) medium->kernels->passes[pass](medium->context, &job->view, begin, end);
}

static void body_task(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const group_job_t *job = context;
    const solver_kernels_t *kernels = job->solver->kernels;
    if (job->body_pass == BODIES_INTEGRATE_VELOCITIES && job->view.accelerations) {
        group_view_t own_view = job->view;
        own_view.masses = job->own_masses;
        external_forces_evaluate(&job->solver->external_forces, &own_view, job->group, begin * kernels->lanes,
                                 end * kernels->lanes, job->view.time);
    }
    if (job->body_pass == BODIES_INTEGRATE_VELOCITIES) call_medium(job, MEDIUM_SENSE, begin, end);
    if (job->body_pass == BODIES_STORE) call_medium(job, MEDIUM_END, begin, end);
    kernels->bodies->passes[job->body_pass](&job->view, begin, end);
    if (job->body_pass != BODIES_LOAD) return;
    if (job->own_masses != job->view.masses) {
        const size_t first = FIRST_SLOT + (size_t)begin * kernels->lanes;
        memcpy(&job->own_masses[first], &job->view.masses[first],
               (size_t)(end - begin) * kernels->lanes * sizeof(slot_mass_t));
    }
    call_medium(job, MEDIUM_BEGIN, begin, end);
}

static void medium_force_task(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    call_medium(context, MEDIUM_PUSH, begin, end);
}

static void run_parallel_over_bodies(group_job_t *job, task_fn *task) {
    run_parallel(job, true, body_batch_count(job->solver, job->group),
                 BODIES_PER_BLOCK / job->solver->kernels->lanes, task);
}

static void pass_over_bodies(group_job_t *job, body_pass_t pass) {
    job->body_pass = pass;
    run_parallel_over_bodies(job, body_task);
}

static bool goes_backwards(constraint_pass_t pass) {
    return pass == PASS_SOLVE_BACK || pass == PASS_RELAX_BACK;
}

static void run_task(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const group_job_t *job = context;
    for (uint32_t i = begin; i < end; ++i) {
        const plan_run_t *run = &job->runs[goes_backwards(job->pass) ? begin + end - 1 - i : i];
        ASSERT(run->kind > 0 && run->kind < KIND_COUNT);
        constraint_kernel_fn *kernel = job->solver->kernels->constraints[run->kind]->passes[job->pass];
        if (kernel && job->kinds >> run->kind & 1U) kernel(&job->view, run);
    }
}

// Runs a pass colour by colour, over the colours that have a constraint of any of `kinds`.
static void run_colors(group_job_t *job, constraint_pass_t pass, uint32_t kinds) {
    const plan_t *plan = &job->solver->plan;
    job->pass = pass;
    job->kinds = kinds;
    const uint32_t count = job->group->color_count;
    for (uint32_t c = 0; c < count; ++c) {
        const plan_color_t *color =
            &plan->colors.data[job->group->first_color + (goes_backwards(pass) ? count - 1 - c : c)];
        if (!(color->kinds & kinds)) continue;
        const bool big = color->batch_count * job->solver->kernels->lanes >= MIN_SHARED_CONSTRAINTS;
        job->runs = &plan->runs.data[color->first_run];
        run_parallel(job, big && !color->overflow, color->run_count, 1, run_task);
    }
}

static void pass_over_colors(group_job_t *job, constraint_pass_t pass, uint32_t kinds) {
    run_colors(job, pass, kinds);
    mechanisms_run(&job->solver->mechanisms, &job->view, job->group, pass);
}

static void forest_task(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const group_job_t *job = context;
    const forest_t *forests = &job->solver->plan.trees.forests.data[job->group->first_forest];
    for (uint32_t i = begin; i < end; ++i)
        job->solver->kernels->trees->run_pass(&job->view, &forests[i], job->tree_pass);
}

static void pass_over_trees(group_job_t *job, tree_pass_t pass) {
    job->tree_pass = pass;
    if (job->group->forest_count)
        run_parallel(job, job->group->forest_count > 1, job->group->forest_count, 1, forest_task);
}

static void review_task(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const group_job_t *job = context;
    if (divergence_is_found(&job->view, begin, end)) group_set(&job->view, GROUP_HAS_DIVERGED);
    if (has_joints(job->group) && jams_find_leap(&job->view, begin, end))
        group_set(&job->view, GROUP_HAS_LEAPT);
}

// Returns whether some island has failed, and so stores no constraint.
static bool store_group(group_job_t *job) {
    const solved_group_t solved = {job->solver, job->group, &job->view, job->own_masses};
    memset(job->view.outcomes, SOLVED, FIRST_SLOT + job->group->body_count);
    if (job->view.has_constraints)
        run_parallel(job, true, job->group->dynamic_count, BODIES_PER_BLOCK, review_task);
    const bool has_jam = group_has(&job->view, GROUP_HAS_LEAPT) && jams_slow(&solved);
    const bool has_diverged = group_has(&job->view, GROUP_HAS_DIVERGED);
    if (has_diverged) divergence_isolate(&solved);
    if (has_jam || has_diverged) skip_failed_constraints(&solved);
    pass_over_colors(job, PASS_STORE, UINT32_MAX);
    pass_over_trees(job, TREES_STORE);
    mechanisms_store(&job->solver->mechanisms, &job->view, job->group);
    pass_over_bodies(job, BODIES_STORE);
    if (has_jam) jams_report(&solved);
    if (has_diverged) divergence_report(&solved);
    return has_jam || has_diverged;
}

// Runs a pass, and returns whether it asks for another.
static bool leaves_work(group_job_t *job, constraint_pass_t pass, uint32_t kinds) {
    atomic_fetch_and(job->view.flags, ~(uint32_t)GROUP_HAS_WORK_LEFT);
    pass_over_colors(job, pass, kinds);
    if (pass == PASS_SOLVE_IMPACTS) pass_over_trees(job, TREES_SOLVE_IMPACTS);
    return group_has(&job->view, GROUP_HAS_WORK_LEFT);
}

// Applies restitution in rounds: see kernels/contact_restitution.c. A pass changes nothing in an island that
// has converged, so the result does not depend on which islands share the group.
static void solve_impacts(group_job_t *job) {
    job->view.has_applied_impacts = false;
    for (int round = 0; leaves_work(job, PASS_FIND_IMPACTS, CONTACT_KINDS) && round < MAX_IMPACT_ROUNDS;
         ++round) {
        int passes = 1;
        while (leaves_work(job, PASS_SOLVE_IMPACTS, UINT32_MAX) && passes < MAX_IMPACT_ITERATIONS)
            ++passes;
        pass_over_colors(job, PASS_IMPACT_FRICTION, CONTACT_KINDS);
        // The joints take up the friction too. Velocities that broke them would gain energy in each round.
        leaves_work(job, PASS_SOLVE_IMPACTS, JOINT_KINDS);
        pass_over_bodies(job, BODIES_APPLY_IMPACTS);
        job->view.has_applied_impacts = true;
    }
}

// See kernels/contact_cold_start.c. It repeats, since a body that loses some of its forces may be thrown by
// the rest.
static void drop_stale_warm_starts(group_job_t *job) {
    for (int round = 0; round < MAX_COLD_START_ROUNDS; ++round) {
        atomic_fetch_and(job->view.flags, ~(uint32_t)GROUP_HAS_WORK_LEFT);
        pass_over_bodies(job, BODIES_CHECK_WARM_START);
        if (!group_has(&job->view, GROUP_HAS_WORK_LEFT)) return;
        pass_over_trees(job, TREES_COLD_START);
        pass_over_colors(job, PASS_COLD_START, CONTACT_KINDS);
    }
}

static void warm_start(group_job_t *job) {
    pass_over_colors(job, PASS_WARM_START, UINT32_MAX);
    pass_over_trees(job, TREES_WARM_START);
    if (job->view.cold_starts) drop_stale_warm_starts(job);
}

// A joint that closes a loop sees only its own two bodies, so a stiff tree takes back most of what it does.
// With one iteration its warm start would then lag so far behind its error that the loop would shake.
static void close_loops(group_job_t *job) {
    for (int i = 0; i < LOOP_ITERATIONS; ++i) {
        run_colors(job, PASS_SOLVE, JOINT_KINDS);
        pass_over_trees(job, TREES_WARM_START);
    }
}

static void take_sub_step(group_job_t *job, uint32_t index) {
    const bool is_symmetric = substep_level_is_symmetric(job->group->substep_level);
    job->view.time = (float)index * job->view.step.h;
    if (job->view.impacts) solve_impacts(job);
    pass_over_bodies(job, BODIES_INTEGRATE_VELOCITIES);
    if (index) {
        pass_over_colors(job, PASS_CORRECT_WARM_START, JOINT_KINDS);
    } else {
        warm_start(job);
    }
    if (job->solver->medium.kernels) run_parallel_over_bodies(job, medium_force_task);
    if (substep_level_has_loops(job->group->substep_level)) close_loops(job);
    if (is_symmetric) pass_over_colors(job, PASS_SOLVE_BACK, CONTACT_KINDS);
    pass_over_colors(job, PASS_SOLVE, UINT32_MAX);
    pass_over_trees(job, TREES_SOLVE);
    mechanisms_follow_trees(&job->solver->mechanisms, &job->view, job->group);
    pass_over_bodies(job, BODIES_INTEGRATE_POSITIONS);
    pass_over_colors(job, PASS_RELAX, UINT32_MAX);
    if (is_symmetric) pass_over_colors(job, PASS_RELAX_BACK, CONTACT_KINDS);
    pass_over_trees(job, TREES_RELAX);
}

// Takes one group through the whole step.
static void solve_group(group_job_t *start, uint32_t index, uint8_t *memory) {
    atomic_uint flags = 0;
    group_job_t job = {
        .view = start->view, .solver = start->solver, .shared = index < start->solver->plan.shared_count};
    job.group = &job.solver->plan.groups.data[index];
    job.view.flags = &flags;
    const uint32_t substep_level = job.group->substep_level;
    if (substep_level % LOOPED_LEVELS)
        step_settings_refine(&job.view.step, substep_factor(substep_level),
                             substep_damping_factor(substep_level));
    job.view.step.measures_stress |= substep_level_is_symmetric(substep_level);
    open_group(&job, memory);

    // Preparing and storing need no order, but going by colours keeps each batch in one worker's cache.
    pass_over_bodies(&job, BODIES_LOAD);
    pass_over_colors(&job, PASS_PREPARE, UINT32_MAX);
    pass_over_trees(&job, TREES_LOAD);
    open_extras(&job, memory);
    for (uint32_t i = 0; i < job.view.step.sub_steps; ++i)
        take_sub_step(&job, i);
    ASSERT(vec_length_sq(job.view.velocities[STILL_SLOT].linear) == 0); // no kernel writes the still slot
    if (store_group(&job)) atomic_store(&start->has_failed, true);
}

static void group_task(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    group_job_t *start = context;
    uint8_t *memory = start->solver->memory.data + worker * start->solver->worker_size;
    for (uint32_t i = begin; i < end; ++i)
        solve_group(start, start->solver->plan.shared_count + i, memory);
}

bool solver_run(const solver_t *solver, const step_settings_t *step, const solver_arrays_t *arrays) {
    group_job_t start = {.view = {.step = *step, .world = *arrays}, .solver = solver};
    for (uint32_t g = 0; g < solver->plan.shared_count; ++g)
        solve_group(&start, g, solver->memory.data);
    scheduler_for(solver->scheduler, solver->plan.groups.count - solver->plan.shared_count, 1, group_task,
                  &start);
    return !atomic_load(&start.has_failed);
}
