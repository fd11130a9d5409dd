// Restitution, for impacts above the restitution threshold. They are found at the start of each sub-step, and
// solved in rounds for a change dv in the velocities. J and K are those of the normal rows in contacts.c. For
// a point that arrives at the speed U with the restitution e, the constraint is
//
//     J dv >= (1 + e) U,    L >= 0.
//
// The points that will arrive in this sub-step are solved together. So a box that lands flat leaves flat,
// even from across an internal edge. The bodies that they set moving collide in the next round, so an impact
// passes down a row of balls. This is the generalised reflection of Smith, Kaufman, Vouga, Tamstorf and
// Grinspun (2012). Joints, and contacts that are inelastic or that bear weight, are supports: they pass an
// impact on in the same round.
//
// A body that gains dv at a time t into the sub-step is moved back by dv t, and so ends the sub-step where it
// should. None of this is warm-started.
#include "solver/kernels/contact_rows.h"
#include "solver/kernels/impacts.h"

// In sub-steps. A point that forces bring in a little early must still bounce.
#define IMPACT_HORIZON 1.25F

#define SAME_ARRIVAL 0.05F      // in margins; points this near behind the first hit with it
#define MIN_SUPPORT_FORCE 0.25F // as a fraction of the weight of the contact's effective mass
#define CRUSHING_IMPULSE 4.0F   // as a multiple of what would stop a point
#define NO_LIMIT (100 * ED_MAX_SPEED)

enum { POINT_ITERATIONS = 4, FRICTION_ITERATIONS = 3 };

FORCE_INLINE impact_batch_t *impact_batch_of(const group_view_t *view, const plan_run_t *run,
                                             const contact_batch_t *batch, int points) {
    const size_t size = contact_batch_size(points);
    const size_t index =
        (size_t)((const char *)batch - (const char *)batch_memory(view, run, 0, size)) / size;
    return (impact_batch_t *)batch_memory(view, run, run->batch_count, size + sizeof(rolling_batch_t)) +
           index;
}

// ---- Finding impacts

// Returns a point's time of impact, or FLT_MAX if it does not bounce. Gravity closes the gap s with the
// acceleration g. A velocity belongs to the middle of the last sub-step, so the point is closing at
// u = g h / 2 - speed. It meets the surface at U = sqrt(u^2 + 2 g s), after the time 2 s / (u + U).
FORCE_INLINE lane_t arrival_time(const group_view_t *view, const contact_batch_t *batch, lane_t gap,
                                 lane_t speed, lane_t *impact_speed) {
    const lane_t g = batch->extras.gravity_along_normal;
    const lane_t u = lane_sub(lane_times(g, view->step.h / 2), speed);
    *impact_speed = lane_sqrt(lane_max(lane_add_product(lane_mul(u, u), lane_times(g, 2), gap), lane_zero()));
    const mask_t is_fast =
        mask_and(lane_less(speed, lane_splat(-max_float(view->step.bounce_threshold, 10 * IMPACT_TOLERANCE))),
                 lane_is_positive(batch->extras.restitution));
    const lane_t time = lane_div(lane_times(gap, 2), lane_max(lane_add(u, *impact_speed), lane_splat(TINY)));
    return lane_select(is_fast, time, lane_splat(FLT_MAX));
}

// A point that still closes, though its impulse could have stopped it many times over, has no room to bounce.
// It would take every round of every sub-step.
FORCE_INLINE mask_t is_crushed(const point_row_t *row, lane_t speed) {
    return lane_less(lane_times(lane_abs(speed), CRUSHING_IMPULSE), lane_mul(row->impulse, row->coupling));
}

FORCE_INLINE void find_impacts(const group_view_t *view, contact_batch_t *batch, impact_batch_t *impact,
                               const plan_entry_t *entries, int points) {
    if (view->has_applied_impacts) update_separations(view, batch, entries, points);
    for (int k = 0; k < points; ++k)
        impact->target_changes[k] = impact->impulses[k] = lane_zero();
    impact->time_left = lane_zero();
    if (!mask_bits(lane_is_positive(batch->extras.restitution))) return;
    const wtwists_t v = sides_gather(view->velocities, entries);
    const lane_t linear = normal_speed(batch, &v);
    lane_t times[MAX_POINTS];
    lane_t speeds[MAX_POINTS];
    lane_t first = lane_splat(FLT_MAX);
    for (int k = 0; k < points; ++k) {
        const point_row_t *row = &batch->points[k];
        const lane_t speed = lane_add(linear, angular_speed(&row->jacobian, &v));
        times[k] =
            lane_select(is_crushed(row, speed), lane_splat(FLT_MAX),
                        arrival_time(view, batch, lane_max(row->separation, lane_zero()), speed, &speeds[k]));
        first = lane_min(first, times[k]);
    }
    const mask_t arrives = lane_less(first, lane_splat(IMPACT_HORIZON * view->step.h));
    if (!mask_bits(arrives)) return;
    for (int k = 0; k < points; ++k) {
        const lane_t behind = lane_mul(lane_min(lane_sub(times[k], first), lane_splat(1e6F)), speeds[k]);
        const mask_t hits = mask_and(mask_and(arrives, lane_less(times[k], lane_splat(FLT_MAX))),
                                     lane_less(behind, lane_times(batch->extras.margin, SAME_ARRIVAL)));
        impact->target_changes[k] =
            lane_select(hits, lane_add_product(speeds[k], speeds[k], batch->extras.restitution), lane_zero());
    }
    impact->time_left = lane_max(lane_sub(lane_splat(view->step.h), first), lane_zero());
    group_set(view, GROUP_HAS_WORK_LEFT);
}

// ---- Normal impulses

// Finds the lower bound on each point's J dv. A support may use up its gap, and any speed at which it is
// parting.
FORCE_INLINE void find_min_changes(const group_view_t *view, const contact_batch_t *batch,
                                   const impact_batch_t *impact, const plan_entry_t *entries,
                                   lane_t *min_changes, int points) {
    const wtwists_t v = sides_gather(view->velocities, entries);
    const lane_t linear = normal_speed(batch, &v);
    lane_t normal_impulse = lane_zero();
    for (int k = 0; k < points; ++k)
        normal_impulse =
            lane_add_product(normal_impulse, batch->points[k].impulse, batch->points[k].coupling);
    const mask_t supports =
        mask_or(lane_at_most(batch->extras.restitution, lane_zero()),
                lane_less(lane_splat(MIN_SUPPORT_FORCE * vec_length(view->step.gravity) * view->step.h),
                          normal_impulse));
    for (int k = 0; k < points; ++k) {
        const point_row_t *row = &batch->points[k];
        const lane_t room =
            lane_add(lane_add(linear, angular_speed(&row->jacobian, &v)),
                     lane_times(lane_max(row->separation, lane_zero()), view->step.inverse_h));
        min_changes[k] =
            lane_select(lane_is_positive(impact->target_changes[k]), impact->target_changes[k],
                        lane_neg(lane_select(supports, lane_max(room, lane_zero()), lane_splat(NO_LIMIT))));
    }
}

// Returns the change in an impulse that makes up a shortfall of speed, or 0 if that is within the tolerance.
FORCE_INLINE lane_t impact_impulse_change(lane_t shortfall, lane_t mass, lane_t impulse) {
    const lane_t change = lane_max(lane_mul(mass, shortfall), lane_neg(impulse));
    return lane_select(lane_less(lane_times(mass, IMPACT_TOLERANCE), lane_abs(change)), change, lane_zero());
}

// Runs one iteration, with the sum row first as in contacts.c. Returns the sum of the changes' magnitudes.
FORCE_INLINE lane_t solve_impact_points(contact_batch_t *batch, impact_batch_t *impact,
                                        const lane_t *min_changes, wtwists_t *change, int points) {
    normal_pass_t pass = {normal_speed(batch, change), lane_zero()};
    lane_t total = lane_zero();
    if (points > 1) {
        const sum_row_t *sum = sum_row_of(batch, points);
        lane_t shortfall = lane_neg(angular_speed(&sum->jacobian, change));
        lane_t smallest = impact->impulses[0];
        for (int k = 0; k < points; ++k) {
            shortfall = lane_add(shortfall, lane_sub(min_changes[k], pass.linear_speed));
            smallest = lane_min(smallest, impact->impulses[k]);
        }
        const lane_t increment = impact_impulse_change(shortfall, sum->mass, smallest);
        for (int k = 0; k < points; ++k) {
            impact->impulses[k] = lane_add(impact->impulses[k], increment);
            apply_point_impulse(batch, &batch->points[k], change, &pass, increment);
        }
        total = lane_abs(increment);
    }
    for (int k = 0; k < points; ++k) {
        const point_row_t *row = &batch->points[k];
        const lane_t gained = lane_add(pass.linear_speed, angular_speed(&row->jacobian, change));
        const lane_t increment =
            impact_impulse_change(lane_sub(min_changes[k], gained), row->mass, impact->impulses[k]);
        impact->impulses[k] = lane_add(impact->impulses[k], increment);
        apply_point_impulse(batch, row, change, &pass, increment);
        total = lane_add(total, lane_abs(increment));
    }
    finish_normal_pass(batch, change, &pass);
    return total;
}

FORCE_INLINE void solve_impacts(const group_view_t *view, contact_batch_t *batch, impact_batch_t *impact,
                                const plan_entry_t *entries, int points) {
    wimpacts_t impacts = impacts_gather(view, entries);
    mask_t is_involved = impacts_have_arrived(&impacts);
    for (int k = 0; k < points; ++k)
        is_involved =
            mask_or(is_involved, lane_is_positive(lane_add(impact->target_changes[k], impact->impulses[k])));
    if (!mask_bits(is_involved)) return;
    lane_t min_changes[MAX_POINTS];
    find_min_changes(view, batch, impact, entries, min_changes, points);
    lane_t total = lane_zero();
    for (int i = 0; i < (points > 1 ? POINT_ITERATIONS : 1); ++i)
        total = lane_add(total, solve_impact_points(batch, impact, min_changes, &impacts.change, points));
    if (!mask_bits(lane_is_positive(total))) return;
    impacts_scatter(view, entries, &impacts, lane_is_positive(total), impact->time_left);
    group_set(view, GROUP_HAS_WORK_LEFT);
}

// ---- Friction, with the contact's usual rows. It comes after the normal impulses, where it can only take
// energy.

FORCE_INLINE void apply_impact_friction(const group_view_t *view, contact_batch_t *batch,
                                        const impact_batch_t *impact, const plan_entry_t *entries,
                                        int points) {
    lane_t normal_impulse = lane_zero();
    lane_t twist_limit = lane_zero();
    for (int k = 0; k < points; ++k) {
        normal_impulse = lane_add(normal_impulse, impact->impulses[k]);
        if (points > 1)
            twist_limit = lane_add_product(twist_limit, impact->impulses[k], batch->points[k].twist_arm);
    }
    if (!mask_bits(lane_is_positive(normal_impulse))) return;
    batch->step_impulse = lane_add(batch->step_impulse, normal_impulse);
    twist_limit = lane_mul(twist_limit, batch->friction_coefficient);
    wimpacts_t impacts = impacts_gather(view, entries);
    wtwists_t v = sides_gather(view->velocities, entries);
    v = (wtwists_t){wtwist_add(v.a, impacts.change.a), wtwist_add(v.b, impacts.change.b)};
    friction_t friction = batch->friction;
    friction_clear(&friction);
    for (int i = 0; i < FRICTION_ITERATIONS; ++i)
        friction_solve(&friction, &batch->frame, &v, lane_mul(normal_impulse, batch->friction_coefficient),
                       points > 1 ? &twist_limit : NULL);
    friction_apply(&friction, &batch->frame, &impacts.change, points > 1);
    impacts_scatter(view, entries, &impacts, lane_is_positive(normal_impulse), impact->time_left);
}

#define FIND_IMPACTS(view, batch, entries, points)                                                           \
    find_impacts(view, batch, impact_batch_of(view, run, batch, points), entries, points)
#define SOLVE_IMPACTS(view, batch, entries, points)                                                          \
    solve_impacts(view, batch, impact_batch_of(view, run, batch, points), entries, points)
#define APPLY_IMPACT_FRICTION(view, batch, entries, points)                                                  \
    apply_impact_friction(view, batch, impact_batch_of(view, run, batch, points), entries, points)

void find_contact_impacts(const group_view_t *view, const plan_run_t *run) {
    GENERAL_CONTACT_RUN(FIND_IMPACTS)
}

void solve_contact_impacts(const group_view_t *view, const plan_run_t *run) {
    if (run->kind == 1) {
        CONTACT_RUN(SOLVE_IMPACTS, 1, false)
    } else {
        const int points = several_points((int)run->kind);
        CONTACT_RUN(SOLVE_IMPACTS, points, false)
    }
}

void solve_impact_friction(const group_view_t *view, const plan_run_t *run) {
    GENERAL_CONTACT_RUN(APPLY_IMPACT_FRICTION)
}
