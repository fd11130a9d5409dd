// The direct solver for trees of joints. It takes time in proportion to their size, and is exact at any mass
// ratio. The idea is that of David Baraff's "Linear-Time Dynamics using Lagrange Multipliers" (1996), and the
// form that of Roy Featherstone's articulated-body algorithm (1983), on the bodies' own velocities. So a body
// in a tree is like any other, and contacts and loops iterate round it.
//
// A pass sweeps from the leaves to the root and back (tree_sweeps.c). It sweeps a tree again (tree_review.h)
// if
//
// - a limit, a motor or a drive has started or stopped (tree_rows.c),
// - the bodies turn far from the guess that gave the joints their curvature (tree_poses.c),
// - a joint has snapped taut,
// - a contact with the ground has been left far from its law (tree_supports.c), or
// - a joint is overloaded, and its impulse has been cut short (tree_breaking.c).
//
// Each sweep starts from the same velocities. So one that is repeated for another lane's sake gives a tree
// the bits that it had.
//
// A taut joint resists its bodies' turning, and a light link under a heavy load would ring faster than the
// sub-steps. That is the geometric stiffness of Tournier, Nesme, Gilles and Faure (2015). As in Andrews,
// Teichmann and Kry (2017), it goes on the diagonal, where a body needs it. Here it is added inertia and not
// damping, so a steady swing or whirl loses nothing. Inertia that is newly added starts from rest, which
// takes a little energy as a joint snaps taut, just where the sub-steps are too long to keep it. A free tree
// gets its momentum back (tree_momentum.c).
#include "solver/kernels/impacts.h"
#include "solver/kernels/tree_review.h"

// The guess at a sub-step's velocity is the last one, plus this much of its last change. With a half it has
// no error of the first order. Less would give energy, and more takes some.
#define GUESS_LEAD 0.55F

enum { JOLTED_SWEEPS = 2 }; // a tree that needs this many in a solve pass is jolted: see tree_energy.c

#define MAX_GUESS_JUMP 0.15F // radians in a sub-step: see guess_from_warm_start

#define STEADY_CHANGE 0.03F // of a spin, in a sub-step

// ---- Beginning and ending a pass

FORCE_INLINE void begin_nodes(const nodes_t *nodes, tree_pass_t pass, wtwists_t v) {
    node_batch_t *batch = nodes->batch;
    batch->velocity = v.b;
    batch->supported = batch->frozen = 0;
    if (nodes->run->kind == NODE_FREE) return;
    batch->relative = pass == TREES_SOLVE_IMPACTS ? wtwist_zero() : relative_at_pivot(batch, v.a, v.b);
    if (!moves_bodies(pass)) set_correction(nodes, batch->relative);
    if (nodes->rows) rows_begin(nodes, pass);
}

// Returns 1 where the spin has changed by STEADY_CHANGE of itself or more in this sub-step, and less if by
// less. A free tree counts as steady, since added inertia would take energy from its tumbling.
FORCE_INLINE lane_t find_unsteadiness(const nodes_t *nodes) {
    const node_batch_t *batch = nodes->batch;
    const wangular_t change = wangular_sub(batch->velocity.angular, batch->last_velocity.angular);
    const lane_t size_sq = wangular_dot(change, change);
    const lane_t full_sq = lane_times(wangular_dot(batch->velocity.angular, batch->velocity.angular),
                                      STEADY_CHANGE * STEADY_CHANGE);
    return lane_select(lanes_of_bits(nodes->run->grounded),
                       lane_mul(size_sq, lane_inverse_or_zero(lane_max(size_sq, full_sq))), lane_zero());
}

// The solve pass has only half of a whirl's impulse, so the tension is that of the last sub-step or more.
static void begin_from_velocities(const nodes_t *nodes, tree_pass_t pass) {
    node_batch_t *batch = nodes->batch;
    if (pass == TREES_RELAX) nodes_follow_bodies(nodes);
    if (pass == TREES_RELAX && nodes->run->kind != NODE_FREE)
        batch->tension = lane_max(batch->last_tension, wvec_length(batch->impulse.linear));
    begin_nodes(nodes, pass, sides_gather(nodes->view->velocities, nodes->entries));
    if (pass == TREES_RELAX && nodes->run->grounded) batch->unsteadiness = find_unsteadiness(nodes);
}

// Returns what the pass has added to the joint's impulse on b, at its anchor.
FORCE_INLINE wtwist_t joint_increment(const nodes_t *nodes) {
    return nodes->run->kind >= NODE_GENERAL ? rows_increment(nodes)
                                            : wtwist_scale(nodes->batch->increment, nodes->batch->sign);
}

// Adding 0 turns into 0 the -0 that a row of another lane may leave.
FORCE_INLINE wtwist_t final_change(const nodes_t *nodes) {
    wtwist_t change = nodes->batch->change;
    if (nodes->batch->has_axis_locks) {
        const wtwist_t mobility = nodes_mobility(nodes);
        change = (wtwist_t){wvec_mul(change.linear, mobility.linear),
                            wangular_mul(change.angular, mobility.angular)};
    }
    return wtwist_add(change, wtwist_zero());
}

// Guesses the next sub-step's velocity. A change that is large against the spin is an impact, which will not
// go on.
FORCE_INLINE void look_ahead(node_batch_t *batch, wtwist_t velocity) {
    const wtwist_t change = wtwist_sub(velocity, batch->last_velocity);
    const lane_t spin_sq = lane_min(wangular_dot(velocity.angular, velocity.angular),
                                    wangular_dot(batch->last_velocity.angular, batch->last_velocity.angular));
    const mask_t is_smooth = lane_at_most(wangular_dot(change.angular, change.angular), spin_sq);
    batch->guess = wtwist_select(
        is_smooth, wtwist_add(velocity, wtwist_scale(change, lane_splat(GUESS_LEAD))), velocity);
    batch->last_velocity = velocity;
}

// The forces that ended an impact may still be in the warm start, and spin a limb wildly until the contacts
// take them back. A guess that is too fast gives energy, so that one is not taken.
FORCE_INLINE void guess_from_warm_start(node_batch_t *batch, wtwist_t velocity, float inverse_h) {
    const float jump = MAX_GUESS_JUMP * inverse_h;
    const wangular_t last = batch->last_velocity.angular;
    const lane_t most_sq = lane_add(lane_times(wangular_dot(last, last), 2), lane_splat(jump * jump));
    batch->guess = wtwist_select(lane_less(most_sq, wangular_dot(velocity.angular, velocity.angular)),
                                 batch->last_velocity, velocity);
}

FORCE_INLINE void finish_joints(const nodes_t *nodes, tree_pass_t pass) {
    node_batch_t *batch = nodes->batch;
    const wtwist_t increment = joint_increment(nodes);
    batch->impulse = pass == TREES_RELAX ? wtwist_add(batch->impulse, increment) : increment;
    if (pass == TREES_RELAX) {
        batch->total = wtwist_add(batch->total, batch->impulse);
        batch->last_tension = wvec_length(batch->impulse.linear);
    }
    if (nodes->rows) rows_finish(nodes);
}

FORCE_INLINE bool is_last_sub_step(const group_view_t *view) {
    return view->time + 1.5F * view->step.h > view->step.time_step;
}

FORCE_INLINE void finish_nodes(const forest_pass_t *job, const nodes_t *nodes) {
    node_batch_t *batch = nodes->batch;
    const wtwist_t change = final_change(nodes);
    const wtwist_t velocity = wtwist_add(batch->velocity, change);
    side_scatter(job->view->velocities, nodes->entries, CHILD, velocity);
    batch->applied = wtwist_add(batch->applied, change);
    batch->has_stale_factors = nodes->trees & job->supported;
    if (nodes->run->kind != NODE_FREE) finish_joints(nodes, job->pass);
    if (job->pass == TREES_WARM_START) {
        guess_from_warm_start(batch, velocity, job->view->step.inverse_h);
        return;
    }
    if (batch->has_added_inertia && nodes->run->grounded + 1U != 1U << nodes->run->count)
        batch->absorbed =
            wtwist_sub(batch->absorbed, added_resistance(batch, velocity, job->pass == TREES_RELAX));
    batch->moving_mass = batch->added_mass;
    batch->moving_inertia = batch->added_inertia;
    if (job->pass == TREES_RELAX && !is_last_sub_step(job->view)) look_ahead(batch, velocity);
}

// ---- Sweeping

// The factors depend on the pose, the tensions, the active rows and the supports, and not on the guess.
FORCE_INLINE bool needs_factoring(const forest_pass_t *job, const nodes_t *nodes, uint64_t changed) {
    if (job->sweep) return nodes->trees & changed;
    return job->pass == TREES_RELAX || nodes->run->has_rows || nodes->batch->has_stale_factors ||
           nodes->batch->has_impact_factors != (job->pass == TREES_SOLVE_IMPACTS);
}

FORCE_INLINE void sweep_nodes_up(const forest_pass_t *job, const nodes_t *nodes, uint64_t changed) {
    if (!job->sweep && job->pass != TREES_SOLVE_IMPACTS) begin_from_velocities(nodes, job->pass);
    if (job->sweep + 1 == MAX_SWEEPS && job->pass != TREES_SOLVE_IMPACTS) freeze_unsettled(job, nodes);
    if (moves_bodies(job->pass) && nodes->run->kind != NODE_FREE) nodes_aim(nodes);
    if (nodes->rows) rows_prepare_sweep(nodes);
    if (needs_factoring(job, nodes, changed)) nodes_factor(nodes, job->pass);
    nodes_sweep_up(nodes, job->pass);
}

// Sweeps the batches that have any of these trees.
static void sweep_forest(forest_pass_t *job, uint64_t trees) {
    const bool reviews = job->pass != TREES_SOLVE_IMPACTS && job->sweep + 1 < MAX_SWEEPS;
    const uint64_t changed = job->changed;
    job->unsettled = job->changed = 0;
    for (nodes_t *nodes = job->first; job->sweep && moves_bodies(job->pass) && nodes < job->end; ++nodes) {
        if (!(nodes->trees & trees)) continue;
        learn_from_sweep(nodes, job->sweep);
        if (job->sweep + 1 == MAX_SWEEPS) forget_guess(nodes, job->sweep);
    }
    FOR_EACH_BATCH(nodes, job) {
        if (nodes->trees & trees) sweep_nodes_up(job, nodes, changed);
    }
    for (nodes_t *nodes = job->end; nodes-- > job->first;) {
        if (!(nodes->trees & trees)) continue;
        nodes_sweep_down(nodes);
        if (reviews) review_nodes(job, nodes);
    }
}

static void sweep_until_settled(forest_pass_t *job) {
    for (uint64_t trees = UINT64_MAX; trees; trees = job->unsettled, ++job->sweep) {
        sweep_forest(job, trees);
        if (job->forest->has_general && job->sweep + 1 < MAX_BREAKING_SWEEPS) forest_break_joints(job);
    }
}

// ---- Passes

static void reset_states(const forest_pass_t *job, uint32_t sweeps) {
    for (uint32_t i = 0; i < job->forest->tree_count; ++i)
        job->view->tree_states[job->forest->first_tree + i] = (tree_state_t){.sweeps = sweeps};
}

// Only a joint that is a loop through the ground, or that slides, opens far within a step.
FORCE_INLINE bool looks_for_strain(const forest_pass_t *job, const nodes_t *nodes) {
    return nodes->run->kind >= NODE_GENERAL ? moves_bodies(job->pass)
                                            : job->pass == TREES_WARM_START && job->view->time == 0;
}

// A free tree is jolted only through a distance joint, which may swing right round in a sub-step. A node's
// children come before it, so their marks are there for the root.
FORCE_INLINE uint32_t find_jolted(const forest_pass_t *job, const nodes_t *nodes) {
    const node_run_t *run = nodes->run;
    if (job->sweep < JOLTED_SWEEPS) return 0;
    uint32_t lanes = run->grounded;
    if (job->forest->has_general) {
        const uint32_t swings = run->kind == NODE_GENERAL ? mask_bits(nodes->rows->has_distance) : 0;
        for (int i = 0; i < run->count; ++i) {
            state_of_lane(nodes, i)->is_marked |= swings >> i & 1U;
            lanes |= (uint32_t)state_of_lane(nodes, i)->is_marked << i;
        }
    }
    if (!run->has_ground || !lanes) return 0;
    return lanes & mask_bits(mask_and(lanes_of_roots(nodes), lanes_needing(nodes, JOLTED_SWEEPS - 1)));
}

static void limit_energy(const forest_pass_t *job) {
    uint32_t strained = 0;
    uint32_t jolted = 0;
    if (job->forest->has_general) forest_clear_marks(job);
    FOR_EACH_BATCH(nodes, job) {
        if (looks_for_strain(job, nodes)) nodes_find_strain(nodes);
        if (job->pass == TREES_SOLVE) nodes->jolted = find_jolted(job, nodes);
        strained |= nodes->strained;
        jolted |= nodes->jolted;
    }
    if (strained) forest_limit_strained(job);
    if (jolted && job->pass != TREES_WARM_START) forest_limit_jolted(job);
}

static void solve_forest(forest_pass_t *job) {
    reset_states(job, 1);
    sweep_until_settled(job);
    for (const nodes_t *nodes = job->first; job->supported && nodes < job->end; ++nodes) {
        if (nodes->batch->supported) supports_finish(nodes, job->pass == TREES_RELAX);
    }
    limit_energy(job);
    FOR_EACH_BATCH(nodes, job) finish_nodes(job, nodes);
    if (job->pass == TREES_RELAX && is_last_sub_step(job->view)) {
        forest_return_momentum(job);
    } else if (job->pass != TREES_SOLVE) {
        nodes_publish_guesses(job->first, job->end);
    }
}

// Returns the lanes whose locks these changes of velocity would move.
static mask_t lanes_struck(const nodes_t *nodes, const wtwists_t *change) {
    const joint_rows_t *joint = nodes->rows;
    const wtwist_t relative = relative_at_pivot(nodes->batch, change->a, change->b);
    lane_t size_sq =
        is_point_kind(nodes->run->kind) ? wtwist_size_sq(locked_part(nodes, relative)) : lane_zero();
    for (uint32_t i = 0; joint && i < joint->lock_count; ++i) {
        const lane_t speed = wspatial_dot(joint->rows[i].along, wspatial_from_twist(relative));
        size_sq = lane_select(joint->rows[i].is_active, lane_add_product(size_sq, speed, speed), size_sq);
    }
    return lane_less(lane_splat(IMPACT_TOLERANCE * IMPACT_TOLERANCE), size_sq);
}

// All the bodies of a tree that is struck take the time of its earliest impact.
static void finish_impacts(const nodes_t *nodes) {
    node_batch_t *batch = nodes->batch;
    const mask_t is_struck = lanes_needing(nodes, 0);
    wimpacts_t impacts = impacts_gather(nodes->view, nodes->entries);
    impacts.change.b = wtwist_select(is_struck, final_change(nodes), impacts.change.b);
    impacts_scatter_side(nodes->view, nodes->entries, CHILD, impacts.change.b,
                         lane_select(is_struck, batch->time_left, impacts.times_left[CHILD]));
    if (nodes->run->kind != NODE_FREE)
        batch->total =
            wtwist_select(is_struck, wtwist_add(batch->total, joint_increment(nodes)), batch->total);
}

// Solves J dv = 0 for a round of impacts, so that a ball bounces off a door as off all that it is joined to.
// The sweep gives the momentum M dv to a tree at rest. Rounding then only takes from the result, where in a
// correction to dv it could make each round faster than the last.
static void solve_forest_impacts(forest_pass_t *job) {
    reset_states(job, 0);
    FOR_EACH_BATCH(nodes, job) {
        const wimpacts_t impacts = impacts_gather(job->view, nodes->entries);
        begin_nodes(nodes, TREES_SOLVE_IMPACTS, impacts.change);
        raise_most(nodes, impacts.times_left[CHILD]);
        if (nodes->run->kind != NODE_FREE)
            ask_for_sweep(job, nodes, mask_bits(lanes_struck(nodes, &impacts.change)), 0, WRONG_GUESS);
    }
    if (!job->unsettled) return;
    FOR_EACH_BATCH(nodes, job) nodes->batch->time_left = most_of_trees(nodes);
    sweep_until_settled(job);
    FOR_EACH_BATCH(nodes, job) finish_impacts(nodes);
    group_set(job->view, GROUP_HAS_WORK_LEFT);
}

static void pass_over_forest(const group_view_t *view, const forest_t *forest, tree_pass_t pass) {
    nodes_t *first = (nodes_t *)view->nodes + (forest->first_run - view->first_node_run);
    forest_pass_t job = {
        .view = view, .forest = forest, .pass = pass, .first = first, .end = first + forest->run_count};
    if (pass == TREES_LOAD) {
        FOR_EACH_BATCH(nodes, &job) nodes_load(nodes, view, forest->first_run + (uint32_t)(nodes - first));
        if (forest->has_general) forest_soften_loops(&job);
        nodes_publish_guesses(job.first, job.end);
    } else if (pass == TREES_COLD_START) {
        forest_start_cold(&job);
    } else if (pass == TREES_STORE) {
        FOR_EACH_BATCH(nodes, &job) nodes_store(nodes);
    } else {
        (pass == TREES_SOLVE_IMPACTS ? solve_forest_impacts : solve_forest)(&job);
    }
}

const forest_kernels_t forest_kernels_here = {sizeof(nodes_t), nodes_batch_size, pass_over_forest};
