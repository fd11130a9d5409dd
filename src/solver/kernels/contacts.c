// The passes over contacts that hold bodies apart.
#include "solver/kernels/contact_batch.h"

#define ARRIVAL_GAP 4e-5F // m

FORCE_INLINE void warm_batch(const group_view_t *view, const contact_batch_t *batch,
                             const plan_entry_t *entries, int points) {
    wtwists_t v = sides_gather(view->velocities, entries);
    push_again(batch, &v, points);
    sides_scatter(view->velocities, entries, v);
}

// Changes a point's impulse by -mass * (speed + bias), but never to a pull.
FORCE_INLINE void solve_point(contact_batch_t *batch, point_row_t *row, wtwists_t *v, normal_sweep_t *sweep,
                              lane_t mass, lane_t bias) {
    const lane_t excess = lane_add(lane_add(sweep->linear_speed, bias), levers_speed(&row->levers, v));
    const lane_t change = lane_max(lane_mul(lane_neg(mass), excess), lane_neg(row->impulse));
    row->impulse = lane_add(row->impulse, change);
    push_point(batch, row, v, sweep, change);
}

// The same for all the points at once, by equal amounts.
FORCE_INLINE void solve_sum(contact_batch_t *batch, wtwists_t *v, normal_sweep_t *sweep, lane_t mass,
                            const lane_t *biases, int points) {
    const sum_row_t *row = sum_row_of(batch, points);
    lane_t bias = biases[0];
    lane_t least = batch->points[0].impulse;
    EACH(k, points - 1) {
        bias = lane_add(bias, biases[k + 1]);
        least = lane_min(least, batch->points[k + 1].impulse);
    }
    const lane_t excess = lane_add(lane_add(lane_times(sweep->linear_speed, (float)points), bias),
                                   levers_speed(&row->levers, v));
    const lane_t change = lane_max(lane_mul(lane_neg(mass), excess), lane_neg(least));
    EACH(k, points) batch->points[k].impulse = lane_add(batch->points[k].impulse, change);
    levers_push(&row->levers, v, change);
    const lane_t pushed = lane_times(change, (float)points);
    sweep->pushed = lane_add(sweep->pushed, pushed);
    sweep->linear_speed = lane_add_product(sweep->linear_speed, batch->linear_coupling, pushed);
}

// Returns the sum of the normal impulses.
FORCE_INLINE lane_t solve_friction(contact_batch_t *batch, wtwists_t *v, int points) {
    lane_t load = lane_zero();
    lane_t twist_limit = lane_zero();
    EACH(k, points) {
        load = lane_add(load, batch->points[k].impulse);
        if (points > 1)
            twist_limit = lane_add_product(twist_limit, batch->points[k].impulse, batch->points[k].twist_arm);
    }
    twist_limit = lane_mul(twist_limit, batch->friction_coefficient);
    friction_solve(&batch->friction, &batch->frame, v, lane_mul(load, batch->friction_coefficient),
                   points > 1 ? &twist_limit : NULL);
    return load;
}

// The spring's part of a point's bias.
FORCE_INLINE lane_t soft_bias(const point_row_t *row, lane_t push, lane_t give) {
    return lane_add_product(push, give, row->impulse);
}

FORCE_INLINE void solve_soft_sum(contact_batch_t *batch, wtwists_t *v, normal_sweep_t *sweep,
                                 const lane_t *pushes, const lane_t *gives, int points) {
    const sum_row_t *sum = sum_row_of(batch, points);
    lane_t biases[MAX_POINTS];
    EACH(k, points) biases[k] = soft_bias(&batch->points[k], pushes[k], gives[k]);
    solve_sum(batch, v, sweep,
              lane_select(lane_is_positive(least_separation(batch, points)), sum->mass, sum->soft_mass),
              biases, points);
}

// A point with a gap may close it, and no more. One that overlaps is a soft spring. Friction waits for the
// relax pass: solving it here too steadied no stack.
FORCE_INLINE void solve_rows(const group_view_t *view, contact_batch_t *batch, const plan_entry_t *entries,
                             int points, bool backwards) {
    const softness_t soft = view->step.contact;
    lane_t pushes[MAX_POINTS];
    lane_t gives[MAX_POINTS];
    EACH(k, points) {
        const point_row_t *row = &batch->points[k];
        const mask_t apart = lane_is_positive(row->separation);
        const lane_t rate = lane_select(apart, lane_splat(view->step.inverse_h), lane_splat(soft.bias_rate));
        pushes[k] = lane_max(lane_mul(row->separation, rate), lane_splat(-view->step.push_out_speed));
        gives[k] = lane_select(apart, lane_zero(), lane_times(row->coupling, soft.compliance));
    }
    wtwists_t v = sides_gather(view->velocities, entries);
    normal_sweep_t sweep = {normal_speed(batch, &v), lane_zero()};
    if (points > 1 && !backwards) solve_soft_sum(batch, &v, &sweep, pushes, gives, points);
    EACH(turn, points) {
        const int k = backwards ? points - 1 - turn : turn;
        point_row_t *row = &batch->points[k];
        const lane_t mass =
            lane_select(lane_is_positive(row->separation), row->mass, lane_times(row->mass, soft.mass_scale));
        solve_point(batch, row, &v, &sweep, mass, soft_bias(row, pushes[k], gives[k]));
    }
    if (points > 1 && backwards) solve_soft_sum(batch, &v, &sweep, pushes, gives, points);
    finish_sweep(batch, &v, &sweep);
    sides_scatter(view->velocities, entries, v);
}

FORCE_INLINE void solve_batch(const group_view_t *view, contact_batch_t *batch, const plan_entry_t *entries,
                              int points) {
    solve_rows(view, batch, entries, points, false);
}

FORCE_INLINE void solve_batch_back(const group_view_t *view, contact_batch_t *batch,
                                   const plan_entry_t *entries, int points) {
    solve_rows(view, batch, entries, points, true);
}

// A point that is still on its way is left to the next solve, or an impact could begin a step early.
FORCE_INLINE lane_t relax_bias(const group_view_t *view, const point_row_t *row) {
    const mask_t on_its_way = mask_and(lane_less(lane_splat(ARRIVAL_GAP), row->separation),
                                       lane_at_most(row->impulse, lane_zero()));
    const lane_t closing = lane_times(lane_max(row->separation, lane_zero()), view->step.inverse_h);
    return lane_select(on_its_way, lane_splat(100 * ED_MAX_SPEED), closing);
}

FORCE_INLINE void relax_batch(const group_view_t *view, contact_batch_t *batch, const plan_entry_t *entries,
                              int points) {
    measure_separations(view, batch, entries, points);
    lane_t biases[MAX_POINTS];
    EACH(k, points)
    biases[k] = relax_bias(view, &batch->points[k]);
    wtwists_t v = sides_gather(view->velocities, entries);
    normal_sweep_t sweep = {normal_speed(batch, &v), lane_zero()};
    if (points > 1) solve_sum(batch, &v, &sweep, sum_row_of(batch, points)->mass, biases, points);
    EACH(k, points) solve_point(batch, &batch->points[k], &v, &sweep, batch->points[k].mass, biases[k]);
    finish_sweep(batch, &v, &sweep);
    batch->step_impulse = lane_add(batch->step_impulse, solve_friction(batch, &v, points));
    sides_scatter(view->velocities, entries, v);
}

FORCE_INLINE void relax_batch_back(const group_view_t *view, contact_batch_t *batch,
                                   const plan_entry_t *entries, int points) {
    lane_t biases[MAX_POINTS];
    EACH(k, points) biases[k] = relax_bias(view, &batch->points[k]);
    wtwists_t v = sides_gather(view->velocities, entries);
    solve_friction(batch, &v, points);
    normal_sweep_t sweep = {normal_speed(batch, &v), lane_zero()};
    EACH(turn, points) {
        point_row_t *row = &batch->points[points - 1 - turn];
        solve_point(batch, row, &v, &sweep, row->mass, biases[points - 1 - turn]);
    }
    if (points > 1) solve_sum(batch, &v, &sweep, sum_row_of(batch, points)->mass, biases, points);
    finish_sweep(batch, &v, &sweep);
    batch->step_impulse = lane_add(batch->step_impulse, sweep.pushed);
    sides_scatter(view->velocities, entries, v);
}

static void warm(const group_view_t *view, const plan_run_t *run) {
    SPECIALIZED_CONTACT_RUN(warm_batch, false)
    if (group_has(view, GROUP_ROLLS)) warm_rolling(view, run);
}

static void solve(const group_view_t *view, const plan_run_t *run) {
    SPECIALIZED_CONTACT_RUN(solve_batch, false)
}

static void relax(const group_view_t *view, const plan_run_t *run) {
    if (view->owed) follow_contacts(view, run);
    SPECIALIZED_CONTACT_RUN(relax_batch, false)
    if (group_has(view, GROUP_ROLLS)) relax_rolling(view, run);
}

static void solve_back(const group_view_t *view, const plan_run_t *run) {
    SPECIALIZED_CONTACT_RUN(solve_batch_back, true)
}

static void relax_back(const group_view_t *view, const plan_run_t *run) {
    SPECIALIZED_CONTACT_RUN(relax_batch_back, true)
}

static size_t batch_size(uint32_t kind) {
    return contact_batch_size((int)kind) + sizeof(rolling_batch_t) + sizeof(bounce_batch_t);
}

const constraint_kernels_t contact_kernels_here = {
    batch_size,
    {[PASS_PREPARE] = prepare_contacts,
     [PASS_STRIKE] = strike_contacts,
     [PASS_REBOUND] = rebound_contacts,
     [PASS_GRIP] = grip_contacts,
     [PASS_WARM] = warm,
     [PASS_COOL] = cool_contacts,
     [PASS_SOLVE] = solve,
     [PASS_RELAX] = relax,
     [PASS_SOLVE_BACK] = solve_back,
     [PASS_RELAX_BACK] = relax_back,
     [PASS_STORE] = store_contacts},
};
