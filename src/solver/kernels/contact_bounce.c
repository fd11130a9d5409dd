// Bounces, which are found at the start of each sub-step and solved in rounds.
//
// In a round, the points that will arrive in this sub-step strike together, and each aims to leave at its
// restitution times the speed that it comes with. So a box that lands flat leaves flat, even from across a
// seam. What they set moving strikes in the next round, so a blow passes down a row of balls. This is the
// generalised reflection of Smith, Kaufman, Vouga, Tamstorf and Grinspun (2012). Contacts that are dead or
// that bear a load, and joints, are supports: they pass the blow on at once.
//
// A body that gains dv at a time t into the sub-step is put back by dv t, and so ends it where it should.
// None of this is warm-started.
#include "solver/kernels/contact_rows.h"
#include "solver/kernels/rebound.h"

// In sub-steps. A point that forces bring in a little early must not be stopped dead instead.
#define STRIKE_HORIZON 1.25F

#define SAME_ARRIVAL 0.05F // margins; points that arrive within this of the first strike with it
#define LEAST_BORNE 0.25F  // of the weight that the contact feels
#define NO_LIMIT (100 * ED_MAX_SPEED)

enum { POINT_SWEEPS = 4, GRIP_SWEEPS = 3 };

FORCE_INLINE bounce_batch_t *bounce_of(const group_view_t *view, const plan_run_t *run,
                                       const contact_batch_t *batch, int points) {
    const size_t size = contact_batch_size(points);
    const size_t index =
        (size_t)((const char *)batch - (const char *)batch_memory(view, run, 0, size)) / size;
    return (bounce_batch_t *)batch_memory(view, run, run->batch_count, size + sizeof(rolling_batch_t)) +
           index;
}

// ---- Striking

// A velocity belongs to the middle of the last sub-step, so the point now closes at u = pull h / 2 - speed.
// From a gap s it meets the surface at U = sqrt(u^2 + 2 pull s), after the time 2 s / (u + U).
FORCE_INLINE lane_t arrival_time(const group_view_t *view, const contact_batch_t *batch, lane_t gap,
                                 lane_t speed, lane_t *impact_speed) {
    const lane_t pull = batch->outcome.pull;
    const lane_t u = lane_sub(lane_times(pull, view->step.h / 2), speed);
    *impact_speed =
        lane_sqrt(lane_max(lane_add_product(lane_mul(u, u), lane_times(pull, 2), gap), lane_zero()));
    const mask_t is_fast = mask_and(
        lane_less(speed, lane_splat(-max_float(view->step.bounce_threshold, 10 * REBOUND_TOLERANCE))),
        lane_is_positive(batch->outcome.restitution));
    const lane_t time = lane_div(lane_times(gap, 2), lane_max(lane_add(u, *impact_speed), lane_splat(TINY)));
    return lane_select(is_fast, time, lane_splat(FLT_MAX));
}

FORCE_INLINE void strike(const group_view_t *view, contact_batch_t *batch, bounce_batch_t *bounce,
                         const plan_entry_t *entries, int points) {
    if (view->has_rebounded) update_separations(view, batch, entries, points);
    for (int k = 0; k < points; ++k)
        bounce->aims[k] = bounce->impulses[k] = lane_zero();
    bounce->time_left = lane_zero();
    if (!mask_bits(lane_is_positive(batch->outcome.restitution))) return;
    const wtwists_t v = sides_gather(view->velocities, entries);
    const lane_t linear = normal_speed(batch, &v);
    lane_t times[MAX_POINTS];
    lane_t speeds[MAX_POINTS];
    lane_t first = lane_splat(FLT_MAX);
    for (int k = 0; k < points; ++k) {
        const point_row_t *row = &batch->points[k];
        times[k] = arrival_time(view, batch, lane_max(row->separation, lane_zero()),
                                lane_add(linear, levers_speed(&row->levers, &v)), &speeds[k]);
        first = lane_min(first, times[k]);
    }
    const mask_t arrives = lane_less(first, lane_splat(STRIKE_HORIZON * view->step.h));
    if (!mask_bits(arrives)) return;
    for (int k = 0; k < points; ++k) {
        const lane_t behind = lane_mul(lane_min(lane_sub(times[k], first), lane_splat(1e6F)), speeds[k]);
        const mask_t strikes = mask_and(mask_and(arrives, lane_less(times[k], lane_splat(FLT_MAX))),
                                        lane_less(behind, lane_times(batch->outcome.margin, SAME_ARRIVAL)));
        bounce->aims[k] = lane_select(
            strikes, lane_add_product(speeds[k], speeds[k], batch->outcome.restitution), lane_zero());
    }
    bounce->time_left = lane_max(lane_sub(lane_splat(view->step.h), first), lane_zero());
    group_note(view, GROUP_UNSETTLED);
}

// ---- Rebounding

// The least that each point's speed may change by. A support may use up its gap, and a speed that parts it.
FORCE_INLINE void find_least_changes(const group_view_t *view, const contact_batch_t *batch,
                                     const bounce_batch_t *bounce, const plan_entry_t *entries, lane_t *least,
                                     int points) {
    const wtwists_t v = sides_gather(view->velocities, entries);
    const lane_t linear = normal_speed(batch, &v);
    lane_t load = lane_zero();
    for (int k = 0; k < points; ++k)
        load = lane_add_product(load, batch->points[k].impulse, batch->points[k].coupling);
    const mask_t supports =
        mask_or(lane_at_most(batch->outcome.restitution, lane_zero()),
                lane_less(lane_splat(LEAST_BORNE * vec_length(view->step.gravity) * view->step.h), load));
    for (int k = 0; k < points; ++k) {
        const point_row_t *row = &batch->points[k];
        const lane_t room =
            lane_add(lane_add(linear, levers_speed(&row->levers, &v)),
                     lane_times(lane_max(row->separation, lane_zero()), view->step.inverse_h));
        least[k] =
            lane_select(lane_is_positive(bounce->aims[k]), bounce->aims[k],
                        lane_neg(lane_select(supports, lane_max(room, lane_zero()), lane_splat(NO_LIMIT))));
    }
}

// The change in an impulse that makes up a shortfall of speed, or 0 if it is too small to matter.
FORCE_INLINE lane_t rebound_change(lane_t shortfall, lane_t mass, lane_t impulse) {
    const lane_t change = lane_max(lane_mul(mass, shortfall), lane_neg(impulse));
    return lane_select(lane_less(lane_times(mass, REBOUND_TOLERANCE), lane_abs(change)), change, lane_zero());
}

// As in the usual passes, an equal push on all the points comes first. Returns the sum of the changes' sizes.
FORCE_INLINE lane_t rebound_points(contact_batch_t *batch, bounce_batch_t *bounce, const lane_t *least,
                                   wtwists_t *change, int points) {
    normal_sweep_t sweep = {normal_speed(batch, change), lane_zero()};
    lane_t total = lane_zero();
    if (points > 1) {
        const sum_row_t *sum = sum_row_of(batch, points);
        lane_t shortfall = lane_neg(levers_speed(&sum->levers, change));
        lane_t smallest = bounce->impulses[0];
        for (int k = 0; k < points; ++k) {
            shortfall = lane_add(shortfall, lane_sub(least[k], sweep.linear_speed));
            smallest = lane_min(smallest, bounce->impulses[k]);
        }
        const lane_t push = rebound_change(shortfall, sum->mass, smallest);
        for (int k = 0; k < points; ++k) {
            bounce->impulses[k] = lane_add(bounce->impulses[k], push);
            push_point(batch, &batch->points[k], change, &sweep, push);
        }
        total = lane_abs(push);
    }
    for (int k = 0; k < points; ++k) {
        const point_row_t *row = &batch->points[k];
        const lane_t gained = lane_add(sweep.linear_speed, levers_speed(&row->levers, change));
        const lane_t push = rebound_change(lane_sub(least[k], gained), row->mass, bounce->impulses[k]);
        bounce->impulses[k] = lane_add(bounce->impulses[k], push);
        push_point(batch, row, change, &sweep, push);
        total = lane_add(total, lane_abs(push));
    }
    finish_sweep(batch, change, &sweep);
    return total;
}

FORCE_INLINE void rebound(const group_view_t *view, contact_batch_t *batch, bounce_batch_t *bounce,
                          const plan_entry_t *entries, int points) {
    wrebounds_t rebounds = rebounds_gather(view, entries);
    mask_t is_involved = rebounds_have_come(&rebounds);
    for (int k = 0; k < points; ++k)
        is_involved = mask_or(is_involved, lane_is_positive(lane_add(bounce->aims[k], bounce->impulses[k])));
    if (!mask_bits(is_involved)) return;
    lane_t least[MAX_POINTS];
    find_least_changes(view, batch, bounce, entries, least, points);
    lane_t total = lane_zero();
    for (int i = 0; i < (points > 1 ? POINT_SWEEPS : 1); ++i)
        total = lane_add(total, rebound_points(batch, bounce, least, &rebounds.change, points));
    if (!mask_bits(lane_is_positive(total))) return;
    rebounds_scatter(view, entries, &rebounds, lane_is_positive(total), bounce->time_left);
    group_note(view, GROUP_UNSETTLED);
}

// ---- Friction. It comes after the normal impulses, where it can only take energy.

FORCE_INLINE void grip(const group_view_t *view, contact_batch_t *batch, const bounce_batch_t *bounce,
                       const plan_entry_t *entries, int points) {
    lane_t load = lane_zero();
    lane_t twist_limit = lane_zero();
    for (int k = 0; k < points; ++k) {
        load = lane_add(load, bounce->impulses[k]);
        if (points > 1)
            twist_limit = lane_add_product(twist_limit, bounce->impulses[k], batch->points[k].twist_arm);
    }
    if (!mask_bits(lane_is_positive(load))) return;
    batch->step_impulse = lane_add(batch->step_impulse, load);
    twist_limit = lane_mul(twist_limit, batch->friction_coefficient);
    wrebounds_t rebounds = rebounds_gather(view, entries);
    wtwists_t v = sides_gather(view->velocities, entries);
    v = (wtwists_t){wtwist_add(v.a, rebounds.change.a), wtwist_add(v.b, rebounds.change.b)};
    friction_t friction = batch->friction;
    friction_clear(&friction);
    for (int i = 0; i < GRIP_SWEEPS; ++i)
        friction_solve(&friction, &batch->frame, &v, lane_mul(load, batch->friction_coefficient),
                       points > 1 ? &twist_limit : NULL);
    friction_warm(&friction, &batch->frame, &rebounds.change, points > 1);
    rebounds_scatter(view, entries, &rebounds, lane_is_positive(load), bounce->time_left);
}

#define STRIKE(view, batch, entries, points)                                                                 \
    strike(view, batch, bounce_of(view, run, batch, points), entries, points)
#define REBOUND(view, batch, entries, points)                                                                \
    rebound(view, batch, bounce_of(view, run, batch, points), entries, points)
#define GRIP(view, batch, entries, points)                                                                   \
    grip(view, batch, bounce_of(view, run, batch, points), entries, points)

void strike_contacts(const group_view_t *view, const plan_run_t *run) {
    GENERAL_CONTACT_RUN(STRIKE)
}

void rebound_contacts(const group_view_t *view, const plan_run_t *run) {
    if (run->kind == 1) {
        CONTACT_RUN(REBOUND, 1, false)
    } else {
        const int points = several_points((int)run->kind);
        CONTACT_RUN(REBOUND, points, false)
    }
}

void grip_contacts(const group_view_t *view, const plan_run_t *run) {
    GENERAL_CONTACT_RUN(GRIP)
}
