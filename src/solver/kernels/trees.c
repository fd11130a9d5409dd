// The direct solver for trees of joints. It takes time in proportion to their size, and is exact at any mass
// ratio. The idea is that of David Baraff's "Linear-Time Dynamics using Lagrange Multipliers" (1996), and the
// form that of Roy Featherstone's articulated-body algorithm (1983), on the bodies' own velocities. So a body
// in a tree is like any other, and contacts and loops iterate round it.
//
// A pass sweeps from the leaves to the root and back (tree_sweeps.c). It sweeps a tree again if
//
// - a limit, a motor or a drive has started or stopped (tree_rows.c),
// - the bodies turn far from the guess that gave the joints their curvature (tree_poses.c),
// - a joint has snapped taut, or
// - a joint is overloaded, and its impulse has been cut short.
//
// Each sweep starts from the same velocities. So one that is repeated for another lane's sake gives a tree
// the bits that it had.
//
// A taut joint resists its bodies' turning, and a light link under a heavy load would ring faster than the
// sub-steps. That is the geometric stiffness of Tournier, Nesme, Gilles and Faure (2015). As in Andrews,
// Teichmann and Kry (2017), only a body that needs it gets it, on the diagonal. Here it is added inertia and
// not damping, so a steady swing or whirl loses nothing.
#include "solver/kernels/impacts.h"
#include "solver/kernels/tree_batch.h"

enum { MAX_SWEEPS = 6, MAX_BREAKING_SWEEPS = 16 };

// The gap that a wrong guess may leave, as a fraction of an arm.
#define CURVATURE_TOLERANCE 5e-3F

// The guess at a sub-step's velocity is the last one, plus this much of its last change. With a half it has
// no error of the first order. Less would give energy, and more takes some.
#define GUESS_LEAD 0.55F

#define MAX_TENSION_GROWTH 2.0F // in a pass, before a body's added inertia is found again

typedef struct forest_pass {
    const group_view_t *view;
    const forest_t *forest;
    tree_pass_t pass;
    uint32_t sweep;
    bool has_supports;
} forest_pass_t;

#define FOR_EACH_RUN(index, forest)                                                                          \
    for (uint32_t index = (forest)->first_run; (index) < (forest)->first_run + (forest)->run_count; ++(index))

FORCE_INLINE bool moves_bodies(tree_pass_t pass) {
    return pass == TREES_WARM_START || pass == TREES_SOLVE;
}

// ---- The trees' states

FORCE_INLINE tree_state_t *state_of_lane(const nodes_t *nodes, int lane) {
    return &nodes->view->tree_states[nodes->links[lane].tree];
}

// Returns the lanes whose trees need the sweep with this number.
static mask_t lanes_needing(const nodes_t *nodes, uint32_t sweep) {
    bool flags[LANES];
    EACH(i, LANES) flags[i] = state_of_lane(nodes, i)->sweeps > sweep;
    return lanes_where(flags);
}

static bool is_swept(const nodes_t *nodes, uint32_t sweep) {
    bool is_needed = !sweep;
    for (int i = 0; i < nodes->run->count && !is_needed; ++i)
        is_needed = state_of_lane(nodes, i)->sweeps > sweep;
    return is_needed;
}

// Asks for a sweep of the trees of some lanes, and returns whether there are any.
static bool ask_for_sweep(const nodes_t *nodes, uint32_t lanes, uint32_t sweep) {
    const uint32_t used = lanes & ((1U << nodes->run->count) - 1);
    for (uint32_t bits = used; bits; bits &= bits - 1)
        state_of_lane(nodes, (int)lowest_bit(bits))->sweeps = sweep + 1;
    return used;
}

static void raise_most(const nodes_t *nodes, lane_t lanes) {
    float values[LANES];
    lane_store(values, lanes);
    for (int i = 0; i < nodes->run->count; ++i)
        state_of_lane(nodes, i)->most = max_float(values[i], state_of_lane(nodes, i)->most);
}

static lane_t most_of_trees(const nodes_t *nodes) {
    float values[LANES];
    EACH(i, LANES) values[i] = state_of_lane(nodes, i)->most;
    return lane_load(values);
}

static void clear_most(const forest_pass_t *job) {
    for (uint32_t i = 0; i < job->forest->tree_count; ++i)
        job->view->tree_states[job->forest->first_tree + i].most = 0;
}

// ---- Beginning and ending a pass

static void begin_nodes(const nodes_t *nodes, tree_pass_t pass, const wtwists_t *v) {
    node_batch_t *batch = nodes->batch;
    batch->velocity = v->b;
    batch->supported = 0;
    if (nodes->run->kind == NODE_FREE) return;
    batch->relative = relative_at_pivot(batch, v->a, v->b);
    set_correction(nodes, batch->relative);
    if (!nodes->rows) return;
    nodes->rows->relative = batch->relative;
    rows_begin(nodes, pass);
}

// Returns the joint's impulse on b at its anchor, in this sub-step or in this round of impacts.
static wtwist_t joint_impulse(const nodes_t *nodes, tree_pass_t pass) {
    const node_batch_t *batch = nodes->batch;
    if (nodes->run->kind >= NODE_GENERAL) return rows_impulse(nodes);
    const wtwist_t increment = wtwist_scale(batch->increment, batch->sign);
    return pass == TREES_RELAX ? wtwist_add(batch->impulse, increment) : increment;
}

// Adding 0 turns into 0 the -0 that a row of another lane may leave.
static wtwist_t final_change(const nodes_t *nodes) {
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

static void finish_nodes(const nodes_t *nodes, tree_pass_t pass) {
    node_batch_t *batch = nodes->batch;
    const wtwist_t change = final_change(nodes);
    const wtwist_t velocity = wtwist_add(batch->velocity, change);
    side_scatter(nodes->view->velocities, nodes->entries, CHILD, velocity);
    batch->applied = wtwist_add(batch->applied, change);
    if (pass == TREES_WARM_START) {
        batch->guess = velocity;
    } else {
        batch->moving_mass = batch->added_mass;
        batch->moving_inertia = batch->added_inertia;
    }
    if (pass == TREES_RELAX) look_ahead(batch, velocity);
    if (nodes->run->kind == NODE_FREE) return;
    const wtwist_t impulse = joint_impulse(nodes, pass);
    batch->impulse = impulse;
    if (pass == TREES_RELAX) {
        batch->total = wtwist_add(batch->total, impulse);
        batch->last_tension = wvec_length(impulse.linear);
    }
    if (nodes->rows) rows_finish(nodes);
}

// ---- Sweeping

static void sweep_forest(const forest_pass_t *job) {
    const bool moves = moves_bodies(job->pass);
    FOR_EACH_RUN(index, job->forest) {
        const nodes_t nodes = nodes_at(job->view, index);
        if (moves && is_swept(&nodes, job->sweep)) nodes_publish_guess(&nodes);
    }
    FOR_EACH_RUN(index, job->forest) {
        const nodes_t nodes = nodes_at(job->view, index);
        if (!is_swept(&nodes, job->sweep)) continue;
        if (moves && nodes.run->kind != NODE_FREE) nodes_aim(&nodes);
        if (nodes.rows) rows_prepare_sweep(&nodes);
        if (job->sweep || job->pass == TREES_RELAX || nodes.run->has_rows || nodes.batch->has_stale_factors)
            nodes_factor(&nodes);
        nodes_sweep_up(&nodes, job->pass);
    }
    for (uint32_t index = job->forest->first_run + job->forest->run_count;
         index-- > job->forest->first_run;) {
        const nodes_t nodes = nodes_at(job->view, index);
        if (is_swept(&nodes, job->sweep)) nodes_sweep_down(&nodes);
    }
}

// A body that turns at w opens a joint by about (w h)^2 / 2 of its arm.
FORCE_INLINE mask_t turns_off_guess(const node_batch_t *batch, float h) {
    const wangular_t spin = wangular_add(batch->velocity.angular, batch->change.angular);
    const wangular_t miss = wangular_sub(spin, batch->guess.angular);
    const wangular_t sum = wangular_add(spin, batch->guess.angular);
    const float most = 2 * CURVATURE_TOLERANCE / (h * h);
    return lane_less(lane_splat(most * most), lane_mul(wangular_dot(miss, miss), wangular_dot(sum, sum)));
}

FORCE_INLINE mask_t has_snapped_taut(const node_batch_t *batch, lane_t tension) {
    const lane_t ratio = lane_max(batch->stiffness[PARENT][STIFFNESS_OVER_INERTIA],
                                  batch->stiffness[CHILD][STIFFNESS_OVER_INERTIA]);
    return mask_and(lane_less(lane_times(batch->tension, MAX_TENSION_GROWTH), tension),
                    lane_less(lane_splat(1), lane_mul(ratio, tension)));
}

// Returns the lanes in which a sweep has assumed what turned out wrong. The last change of the rows only
// activates some, since a row that wrongly holds takes energy, and one that wrongly pushes may give it.
static uint32_t review_nodes(forest_pass_t *job, const nodes_t *nodes) {
    const node_batch_t *batch = nodes->batch;
    mask_t lanes = no_lanes();
    if (moves_bodies(job->pass)) {
        lanes = turns_off_guess(batch, job->view->step.h);
        if (nodes->run->kind != NODE_FREE)
            lanes = mask_or(lanes, has_snapped_taut(batch, wvec_length(batch->increment.linear)));
    }
    if (job->pass == TREES_SOLVE_IMPACTS) return 0;
    const bool only_activates = job->sweep + 2 >= MAX_SWEEPS;
    if (nodes->rows) lanes = mask_or(lanes, rows_review(nodes, only_activates));
    if (!nodes->run->supported || job->pass == TREES_WARM_START) return mask_bits(lanes);
    const uint32_t supported = supports_review(nodes, job->pass == TREES_RELAX, only_activates);
    job->has_supports |= supported != 0;
    return mask_bits(lanes) | supported;
}

static bool review_forest(forest_pass_t *job) {
    bool has_work = false;
    FOR_EACH_RUN(index, job->forest) {
        const nodes_t nodes = nodes_at(job->view, index);
        if (is_swept(&nodes, job->sweep))
            has_work |= ask_for_sweep(&nodes, review_nodes(job, &nodes), job->sweep + 1);
    }
    return has_work;
}

// Takes the last sweep's result as the guess, and its impulses as the tensions, in the trees that go on.
static void learn_from_sweep(const forest_pass_t *job) {
    FOR_EACH_RUN(index, job->forest) {
        const nodes_t nodes = nodes_at(job->view, index);
        node_batch_t *batch = nodes.batch;
        if (!is_swept(&nodes, job->sweep)) continue;
        const mask_t goes_on = lanes_needing(&nodes, job->sweep);
        batch->guess = wtwist_select(goes_on, wtwist_add(batch->velocity, batch->change), batch->guess);
        if (nodes.run->kind != NODE_FREE)
            batch->tension = lane_select(
                goes_on, lane_max(batch->tension, wvec_length(batch->increment.linear)), batch->tension);
    }
}

// ---- Breaking. Over a step, a joint's impulses add up to no more than its break force times the step.

typedef struct overload {
    lane_t ratio; // of the sum to what is allowed, or 0 where the joint is not to be judged
    lane_t share; // the fraction of its impulse that is allowed
    lane_t outcome;
} overload_t;

FORCE_INLINE void add_overload(overload_t *overload, wvec_t total, wvec_t impulse, lane_t most,
                               float outcome) {
    const lane_t ratio = lane_div(wvec_length(wvec_add(total, impulse)), lane_max(most, lane_splat(FLT_MIN)));
    const lane_t left = lane_max(lane_sub(most, wvec_length(total)), lane_zero());
    const lane_t size = wvec_length(impulse);
    overload->share = lane_select(lane_less(lane_mul(overload->share, size), left), overload->share,
                                  lane_mul(left, lane_inverse_or_zero(size)));
    overload->outcome =
        lane_select(lane_less(overload->ratio, ratio), lane_splat(outcome), overload->outcome);
    overload->ratio = lane_max(overload->ratio, ratio);
}

// A tree whose rows are still changing is not judged yet.
static overload_t find_overload(const forest_pass_t *job, const nodes_t *nodes) {
    const joint_rows_t *joint = nodes->rows;
    const wtwist_t total = nodes->batch->total;
    const wtwist_t impulse = rows_impulse(nodes);
    overload_t overload = {lane_zero(), lane_splat(1), lane_zero()};
    add_overload(&overload, total.linear, impulse.linear, joint->break_impulses[0], JOINT_BROKEN_BY_FORCE);
    add_overload(&overload, vector_of_angular(total.angular), vector_of_angular(impulse.angular),
                 joint->break_impulses[1], JOINT_BROKEN_BY_TORQUE);
    const mask_t is_settled =
        mask_and(lanes_needing(nodes, job->sweep), mask_not(lanes_needing(nodes, job->sweep + 1)));
    const mask_t is_judged = mask_and(is_settled, lane_at_most(joint->is_released, lane_zero()));
    overload.ratio = lane_select(mask_and(is_judged, lane_less(lane_splat(1), overload.ratio)),
                                 overload.ratio, lane_zero());
    return overload;
}

// Cuts short the impulses of overloaded joints, and returns their lanes. Only a tree's worst goes, since that
// may relieve the rest, until the sweeps run short. The solve pass's impulse includes what closes an error,
// which the relax pass takes back, so that pass breaks nothing for good.
static mask_t release_overloaded(const forest_pass_t *job, const nodes_t *nodes) {
    joint_rows_t *joint = nodes->rows;
    const lane_t least = job->sweep + 4 < MAX_BREAKING_SWEEPS ? most_of_trees(nodes) : lane_zero();
    const mask_t goes = mask_and(lane_is_positive(joint->overload), lane_at_most(least, joint->overload));
    FOR_EACH_ROW(row, joint) {
        row->impulse = lane_select(goes, lane_mul(row->impulse, joint->allowed_share), row->impulse);
        row->is_active = mask_and(row->is_active, mask_not(goes));
    }
    joint->is_released = lane_select(goes, lane_splat(1), joint->is_released);
    if (!moves_bodies(job->pass)) joint->outcome = lane_select(goes, joint->cause, joint->outcome);
    return goes;
}

static bool break_joints(const forest_pass_t *job) {
    bool is_overloaded = false;
    FOR_EACH_RUN(index, job->forest) {
        const nodes_t nodes = nodes_at(job->view, index);
        if (!nodes.rows || !nodes.rows->can_break) continue;
        const overload_t overload = find_overload(job, &nodes);
        nodes.rows->overload = overload.ratio;
        nodes.rows->allowed_share = overload.share;
        nodes.rows->cause = overload.outcome;
        if (!mask_bits(lane_is_positive(overload.ratio))) continue;
        if (!is_overloaded) clear_most(job);
        is_overloaded = true;
        raise_most(&nodes, overload.ratio);
    }
    bool has_work = false;
    for (uint32_t i = 0; is_overloaded && i < job->forest->run_count; ++i) {
        const nodes_t nodes = nodes_at(job->view, job->forest->first_run + i);
        if (nodes.rows && nodes.rows->can_break)
            has_work |= ask_for_sweep(&nodes, mask_bits(release_overloaded(job, &nodes)), job->sweep + 1);
    }
    return has_work;
}

// ---- Passes

static void sweep_until_settled(forest_pass_t *job) {
    for (job->sweep = 0;;) {
        sweep_forest(job);
        bool has_work = job->sweep + 1 < MAX_SWEEPS && review_forest(job);
        if (job->forest->has_general && job->sweep + 1 < MAX_BREAKING_SWEEPS) has_work |= break_joints(job);
        if (!has_work) return;
        ++job->sweep;
        if (moves_bodies(job->pass)) learn_from_sweep(job);
    }
}

static void reset_states(const forest_pass_t *job, uint32_t sweeps) {
    for (uint32_t i = 0; i < job->forest->tree_count; ++i)
        job->view->tree_states[job->forest->first_tree + i] = (tree_state_t){sweeps, 0};
}

static void solve_forest(const group_view_t *view, const forest_t *forest, tree_pass_t pass) {
    forest_pass_t job = {view, forest, pass, 0, false};
    reset_states(&job, 1);
    FOR_EACH_RUN(index, forest) {
        const nodes_t nodes = nodes_at(view, index);
        if (pass == TREES_RELAX) {
            nodes_follow_bodies(&nodes);
            if (nodes.run->kind != NODE_FREE)
                nodes.batch->tension =
                    lane_max(nodes.batch->last_tension, wvec_length(nodes.batch->impulse.linear));
        }
        const wtwists_t v = sides_gather(view->velocities, nodes.entries);
        begin_nodes(&nodes, pass, &v);
    }
    sweep_until_settled(&job);
    FOR_EACH_RUN(index, forest) {
        const nodes_t nodes = nodes_at(view, index);
        finish_nodes(&nodes, pass);
        if (nodes.batch->supported) supports_finish(&nodes, pass == TREES_RELAX);
        nodes.batch->has_stale_factors = job.has_supports;
    }
}

// Returns the lanes whose locks an impact has moved.
static mask_t lanes_struck(const nodes_t *nodes) {
    const joint_rows_t *joint = nodes->rows;
    lane_t size_sq = is_point_kind(nodes->run->kind) ? wtwist_size_sq(nodes->batch->correction) : lane_zero();
    for (uint32_t i = 0; joint && i < joint->lock_count; ++i) {
        const lane_t speed = wspatial_dot(joint->rows[i].along, wspatial_from_twist(joint->relative));
        size_sq = lane_select(joint->rows[i].is_active, lane_add_product(size_sq, speed, speed), size_sq);
    }
    return lane_less(lane_splat(IMPACT_TOLERANCE * IMPACT_TOLERANCE), size_sq);
}

// All the bodies of a tree that is struck take the time of its earliest impact.
static void finish_impacts(const nodes_t *nodes) {
    node_batch_t *batch = nodes->batch;
    const mask_t is_struck = lanes_needing(nodes, 0);
    wimpacts_t impacts = impacts_gather(nodes->view, nodes->entries);
    impacts.change.b =
        wtwist_select(is_struck, wtwist_add(impacts.change.b, final_change(nodes)), impacts.change.b);
    impacts_scatter_side(nodes->view, nodes->entries, CHILD, impacts.change.b,
                         lane_select(is_struck, batch->time_left, impacts.times_left[CHILD]));
    if (nodes->run->kind != NODE_FREE)
        batch->total = wtwist_select(
            is_struck, wtwist_add(batch->total, joint_impulse(nodes, TREES_SOLVE_IMPACTS)), batch->total);
}

// Solves J dv = 0 for a round of impacts, so that a ball bounces off a door as off all that it is joined to.
static void solve_forest_impacts(const group_view_t *view, const forest_t *forest) {
    forest_pass_t job = {view, forest, TREES_SOLVE_IMPACTS, 0, false};
    bool is_struck = false;
    reset_states(&job, 0);
    FOR_EACH_RUN(index, forest) {
        const nodes_t nodes = nodes_at(view, index);
        const wimpacts_t impacts = impacts_gather(view, nodes.entries);
        begin_nodes(&nodes, TREES_SOLVE_IMPACTS, &impacts.change);
        raise_most(&nodes, impacts.times_left[CHILD]);
        if (nodes.run->kind != NODE_FREE)
            is_struck |= ask_for_sweep(&nodes, mask_bits(lanes_struck(&nodes)), 0);
    }
    if (!is_struck) return;
    FOR_EACH_RUN(index, forest) {
        const nodes_t nodes = nodes_at(view, index);
        nodes.batch->time_left = most_of_trees(&nodes);
    }
    sweep_until_settled(&job);
    FOR_EACH_RUN(index, forest) {
        const nodes_t nodes = nodes_at(view, index);
        finish_impacts(&nodes);
    }
    group_set(view, GROUP_HAS_WORK_LEFT);
}

static void pass_over_forest(const group_view_t *view, const forest_t *forest, tree_pass_t pass) {
    if (pass == TREES_SOLVE_IMPACTS) {
        solve_forest_impacts(view, forest);
    } else if (pass == TREES_LOAD || pass == TREES_STORE) {
        FOR_EACH_RUN(index, forest) {
            const nodes_t nodes = nodes_at(view, index);
            (pass == TREES_LOAD ? nodes_load : nodes_store)(&nodes);
        }
    } else {
        solve_forest(view, forest, pass);
    }
}

const forest_kernels_t forest_kernels_here = {nodes_batch_size, pass_over_forest};
