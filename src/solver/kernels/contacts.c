// The contact constraint, for non-penetration: warm starting, solving and relaxing. For a point with the
// normal n, from a to b,
//
//     C = separation >= 0,    J = (-n, -r_a x n, n, r_b x n),    L >= 0,
//     K = n . (W_a + W_b) n + (r_a x n) . I_a^-1 (r_a x n) + (r_b x n) . I_b^-1 (r_b x n).
//
// The source is Erin Catto's "Iterative Dynamics with Temporal Coherence" (GDC 2005), with the soft and
// speculative contacts and the relaxation of his "Solver2D" (2024). Each dimension's friction.h has the
// friction rows.
#include "solver/kernels/contact_batch.h"

FORCE_INLINE void warm_start_contact_batch(const group_view_t *view, const contact_batch_t *batch,
                                           const plan_entry_t *entries, int points) {
    wtwists_t v = sides_gather(view->velocities, entries);
    apply_contact_impulses(batch, &v, points);
    sides_scatter(view->velocities, entries, v);
}

// Adds -mass (J v + bias) to a point's accumulated impulse, which is clamped so that it never pulls.
FORCE_INLINE void solve_point(contact_batch_t *batch, point_row_t *row, wtwists_t *v, normal_pass_t *pass,
                              lane_t mass, lane_t bias) {
    const lane_t excess = lane_add(lane_add(pass->linear_speed, bias), angular_speed(&row->jacobian, v));
    const lane_t change = lane_max(lane_mul(lane_neg(mass), excess), lane_neg(row->impulse));
    row->impulse = lane_add(row->impulse, change);
    apply_point_impulse(batch, row, v, pass, change);
}

// Solves the sum row, clamped so that no point's impulse pulls.
FORCE_INLINE void solve_sum(contact_batch_t *batch, wtwists_t *v, normal_pass_t *pass, lane_t mass,
                            const lane_t *biases, int points) {
    const sum_row_t *row = sum_row_of(batch, points);
    lane_t bias = biases[0];
    lane_t least = batch->points[0].impulse;
    EACH(k, points - 1) {
        bias = lane_add(bias, biases[k + 1]);
        least = lane_min(least, batch->points[k + 1].impulse);
    }
    const lane_t excess = lane_add(lane_add(lane_times(pass->linear_speed, (float)points), bias),
                                   angular_speed(&row->jacobian, v));
    const lane_t change = lane_max(lane_mul(lane_neg(mass), excess), lane_neg(least));
    EACH(k, points) batch->points[k].impulse = lane_add(batch->points[k].impulse, change);
    apply_angular_impulse(&row->jacobian, v, change);
    const lane_t total_impulse = lane_times(change, (float)points);
    pass->total_impulse = lane_add(pass->total_impulse, total_impulse);
    pass->linear_speed = lane_add_product(pass->linear_speed, batch->linear_coupling, total_impulse);
}

// Solves Coulomb friction within the limits that the normal impulses give. Returns the sum of those.
FORCE_INLINE lane_t solve_friction(contact_batch_t *batch, wtwists_t *v, int points) {
    lane_t normal_impulse = lane_zero();
    lane_t twist_limit = lane_zero();
    EACH(k, points) {
        normal_impulse = lane_add(normal_impulse, batch->points[k].impulse);
        if (points > 1)
            twist_limit = lane_add_product(twist_limit, batch->points[k].impulse, batch->points[k].twist_arm);
    }
    twist_limit = lane_mul(twist_limit, batch->friction_coefficient);
    friction_solve(&batch->friction, &batch->frame, v, lane_mul(normal_impulse, batch->friction_coefficient),
                   points > 1 ? &twist_limit : NULL);
    return normal_impulse;
}

// Returns a point's whole bias. `compliance` is that of softness_t times K.
FORCE_INLINE lane_t soft_bias(const point_row_t *row, lane_t error_bias, lane_t compliance) {
    return lane_add_product(error_bias, compliance, row->impulse);
}

FORCE_INLINE void solve_soft_sum(contact_batch_t *batch, wtwists_t *v, normal_pass_t *pass,
                                 const lane_t *error_biases, const lane_t *compliances, int points) {
    const sum_row_t *sum = sum_row_of(batch, points);
    lane_t biases[MAX_POINTS];
    EACH(k, points) biases[k] = soft_bias(&batch->points[k], error_biases[k], compliances[k]);
    solve_sum(batch, v, pass,
              lane_select(lane_is_positive(min_separation(batch, points)), sum->mass, sum->soft_mass), biases,
              points);
}

// A point with a gap is a speculative contact: it is rigid with the bias C / h, so it may close the gap and
// no more. One that overlaps is a soft constraint, whose bias is limited to the push-out speed. Friction
// waits for the relax pass, since solving it here too made no stack more stable.
FORCE_INLINE void solve_normal_rows(const group_view_t *view, contact_batch_t *batch,
                                    const plan_entry_t *entries, int points, bool backwards) {
    const softness_t soft = view->step.contact;
    lane_t error_biases[MAX_POINTS];
    lane_t compliances[MAX_POINTS];
    EACH(k, points) {
        const point_row_t *row = &batch->points[k];
        const mask_t apart = lane_is_positive(row->separation);
        const lane_t rate = lane_select(apart, lane_splat(view->step.inverse_h), lane_splat(soft.bias_rate));
        error_biases[k] = lane_max(lane_mul(row->separation, rate), lane_splat(-view->step.push_out_speed));
        compliances[k] = lane_select(apart, lane_zero(), lane_times(row->coupling, soft.compliance));
    }
    wtwists_t v = sides_gather(view->velocities, entries);
    normal_pass_t pass = {normal_speed(batch, &v), lane_zero()};
    if (points > 1 && !backwards) solve_soft_sum(batch, &v, &pass, error_biases, compliances, points);
    EACH(order, points) {
        const int k = backwards ? points - 1 - order : order;
        point_row_t *row = &batch->points[k];
        const lane_t mass =
            lane_select(lane_is_positive(row->separation), row->mass, lane_times(row->mass, soft.mass_scale));
        solve_point(batch, row, &v, &pass, mass, soft_bias(row, error_biases[k], compliances[k]));
    }
    if (points > 1 && backwards) solve_soft_sum(batch, &v, &pass, error_biases, compliances, points);
    finish_normal_pass(batch, &v, &pass);
    sides_scatter(view->velocities, entries, v);
}

FORCE_INLINE void solve_contact_batch(const group_view_t *view, contact_batch_t *batch,
                                      const plan_entry_t *entries, int points) {
    solve_normal_rows(view, batch, entries, points, false);
}

FORCE_INLINE void solve_contact_batch_back(const group_view_t *view, contact_batch_t *batch,
                                           const plan_entry_t *entries, int points) {
    solve_normal_rows(view, batch, entries, points, true);
}

// Returns max(C, 0) / h. A speculative point with no impulse yet is left to the next solve, or an impact
// could begin a step early.
FORCE_INLINE lane_t relax_bias(const group_view_t *view, const point_row_t *row) {
    const mask_t is_speculative = mask_and(lane_less(lane_splat(ARRIVAL_GAP), row->separation),
                                           lane_at_most(row->impulse, lane_zero()));
    const lane_t closing = lane_times(lane_max(row->separation, lane_zero()), view->step.inverse_h);
    return lane_select(is_speculative, lane_splat(100 * ED_MAX_SPEED), closing);
}

FORCE_INLINE void relax_contact_batch(const group_view_t *view, contact_batch_t *batch,
                                      const plan_entry_t *entries, int points) {
    measure_separations(view, batch, entries, points);
    lane_t biases[MAX_POINTS];
    EACH(k, points)
    biases[k] = relax_bias(view, &batch->points[k]);
    wtwists_t v = sides_gather(view->velocities, entries);
    normal_pass_t pass = {normal_speed(batch, &v), lane_zero()};
    if (points > 1) solve_sum(batch, &v, &pass, sum_row_of(batch, points)->mass, biases, points);
    EACH(k, points) solve_point(batch, &batch->points[k], &v, &pass, batch->points[k].mass, biases[k]);
    finish_normal_pass(batch, &v, &pass);
    batch->step_impulse = lane_add(batch->step_impulse, solve_friction(batch, &v, points));
    sides_scatter(view->velocities, entries, v);
}

FORCE_INLINE void relax_contact_batch_back(const group_view_t *view, contact_batch_t *batch,
                                           const plan_entry_t *entries, int points) {
    lane_t biases[MAX_POINTS];
    EACH(k, points) biases[k] = relax_bias(view, &batch->points[k]);
    wtwists_t v = sides_gather(view->velocities, entries);
    solve_friction(batch, &v, points);
    normal_pass_t pass = {normal_speed(batch, &v), lane_zero()};
    EACH(order, points) {
        point_row_t *row = &batch->points[points - 1 - order];
        solve_point(batch, row, &v, &pass, row->mass, biases[points - 1 - order]);
    }
    if (points > 1) solve_sum(batch, &v, &pass, sum_row_of(batch, points)->mass, biases, points);
    finish_normal_pass(batch, &v, &pass);
    batch->step_impulse = lane_add(batch->step_impulse, pass.total_impulse);
    sides_scatter(view->velocities, entries, v);
}

static void warm_start_contacts(const group_view_t *view, const plan_run_t *run) {
    SPECIALIZED_CONTACT_RUN(warm_start_contact_batch, false)
    if (group_has(view, GROUP_HAS_ROLLING_RESISTANCE)) warm_start_rolling(view, run);
}

static void solve_contacts(const group_view_t *view, const plan_run_t *run) {
    SPECIALIZED_CONTACT_RUN(solve_contact_batch, false)
}

static void relax_contacts(const group_view_t *view, const plan_run_t *run) {
    if (view->corrections) update_contacts(view, run);
    SPECIALIZED_CONTACT_RUN(relax_contact_batch, false)
    if (group_has(view, GROUP_HAS_ROLLING_RESISTANCE)) relax_rolling(view, run);
}

static void solve_contacts_back(const group_view_t *view, const plan_run_t *run) {
    SPECIALIZED_CONTACT_RUN(solve_contact_batch_back, true)
}

static void relax_contacts_back(const group_view_t *view, const plan_run_t *run) {
    SPECIALIZED_CONTACT_RUN(relax_contact_batch_back, true)
}

static size_t contact_memory_size(uint32_t kind) {
    return contact_batch_size((int)kind) + sizeof(rolling_batch_t) + sizeof(impact_batch_t);
}

const constraint_kernels_t contact_kernels_here = {
    contact_memory_size,
    {[PASS_PREPARE] = prepare_contacts,
     [PASS_FIND_IMPACTS] = find_contact_impacts,
     [PASS_SOLVE_IMPACTS] = solve_contact_impacts,
     [PASS_IMPACT_FRICTION] = solve_impact_friction,
     [PASS_WARM_START] = warm_start_contacts,
     [PASS_COLD_START] = cold_start_contacts,
     [PASS_SOLVE] = solve_contacts,
     [PASS_RELAX] = relax_contacts,
     [PASS_SOLVE_BACK] = solve_contacts_back,
     [PASS_RELAX_BACK] = relax_contacts_back,
     [PASS_STORE] = store_contacts},
};
