// The passes over contacts that change velocities.
//
// A manifold's points share their normal, so they follow the linear speed along it as one number, and the
// bodies get the sum of their pushes once.
#include "solver/kernels/contact_batch.h"

enum { BOUNCE_ROUNDS = 2 }; // over a manifold's points, in each pass

#define ARRIVAL_GAP 4e-5F // m

typedef struct normal_sweep {
    lane_t linear_speed;
    lane_t pushed;
} normal_sweep_t;

FORCE_INLINE void push_point(const contact_batch_t *batch, const point_row_t *row, wtwists_t *v,
                             normal_sweep_t *sweep, lane_t impulse) {
    levers_push(&row->levers, v, impulse);
    sweep->linear_speed = lane_add_product(sweep->linear_speed, batch->linear_coupling, impulse);
    sweep->pushed = lane_add(sweep->pushed, impulse);
}

FORCE_INLINE void finish_sweep(const contact_batch_t *batch, wtwists_t *v, const normal_sweep_t *sweep) {
    linear_push(&batch->frame.masses, v, wvec_scale(batch->frame.normal, sweep->pushed));
}

FORCE_INLINE void warm_batch(const group_view_t *view, const contact_batch_t *batch,
                             const plan_entry_t *entries, int points) {
    wtwists_t v = sides_gather(view->velocities, entries);
    normal_sweep_t sweep = {lane_zero(), lane_zero()};
    EACH(k, points) push_point(batch, &batch->points[k], &v, &sweep, batch->points[k].impulse);
    finish_sweep(batch, &v, &sweep);
    friction_warm(&batch->friction, &batch->frame, &v, points > 1);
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
    sweep->pushed = lane_times(change, (float)points);
    sweep->linear_speed = lane_add_product(sweep->linear_speed, batch->linear_coupling, sweep->pushed);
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

// A point with a gap may close it, and no more. One that overlaps is a soft spring. Friction waits for the
// relax pass: solving it here too steadied no stack.
FORCE_INLINE void solve_batch(const group_view_t *view, contact_batch_t *batch, const plan_entry_t *entries,
                              int points) {
    const softness_t soft = view->step.contact;
    lane_t pushes[MAX_POINTS];
    lane_t gives[MAX_POINTS];
    lane_t biases[MAX_POINTS];
    EACH(k, points) {
        const point_row_t *row = &batch->points[k];
        const mask_t apart = lane_is_positive(row->separation);
        const lane_t rate = lane_select(apart, lane_splat(view->step.inverse_h), lane_splat(soft.rate));
        pushes[k] = lane_max(lane_mul(row->separation, rate), lane_splat(-MAX_PUSH_OUT_SPEED));
        gives[k] = lane_select(apart, lane_zero(), lane_times(row->coupling, soft.give));
        biases[k] = lane_add_product(pushes[k], gives[k], row->impulse);
    }
    wtwists_t v = sides_gather(view->velocities, entries);
    normal_sweep_t sweep = {normal_speed(batch, &v), lane_zero()};
    if (points > 1) {
        const sum_row_t *sum = sum_row_of(batch, points);
        solve_sum(batch, &v, &sweep,
                  lane_select(lane_is_positive(least_separation(batch, points)), sum->mass, sum->soft_mass),
                  biases, points);
    }
    EACH(k, points) {
        point_row_t *row = &batch->points[k];
        const lane_t mass =
            lane_select(lane_is_positive(row->separation), row->mass, lane_times(row->mass, soft.gain));
        solve_point(batch, row, &v, &sweep, mass, lane_add_product(pushes[k], gives[k], row->impulse));
    }
    finish_sweep(batch, &v, &sweep);
    sides_scatter(view->velocities, entries, v);
}

FORCE_INLINE void measure_separations(const group_view_t *view, contact_batch_t *batch,
                                      const plan_entry_t *entries, int points) {
    const wtwists_t shifts = sides_gather(view->shifts, entries);
    const lane_t opening = normal_speed(batch, &shifts);
    EACH(k, points) {
        point_row_t *row = &batch->points[k];
        row->separation =
            lane_add(row->first_separation, lane_add(opening, levers_speed(&row->levers, &shifts)));
    }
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

// The points that came in fast and have been stopped.
FORCE_INLINE mask_t point_bounces(const contact_batch_t *batch, int k) {
    const point_row_t *row = &batch->points[k];
    const mask_t arrived = mask_or(lane_is_positive(row->impulse),
                                   lane_less(row->separation, lane_times(batch->outcome.margin, TOUCH_END)));
    return mask_and(
        mask_and(lane_is_positive(batch->outcome.bounce[k]), lane_is_positive(batch->step_impulse)), arrived);
}

FORCE_INLINE wtwist_t select_twist(mask_t mask, wtwist_t yes, wtwist_t no) {
    return (wtwist_t){wvec_select(mask, yes.linear, no.linear),
                      wangular_select(mask, yes.angular, no.angular)};
}

// A point leaves from its present separation s, so the square of its speed is 2 pull s less than at the
// surface. That keeps a ball's energy whatever depth the step found it at. The pass runs several times, so
// that a box that lands flat leaves flat, even from across a seam.
FORCE_INLINE void bounce_batch(const group_view_t *view, contact_batch_t *batch, const plan_entry_t *entries,
                               int points) {
    mask_t bounces[MAX_POINTS];
    mask_t any = point_bounces(batch, 0);
    EACH(k, points) {
        bounces[k] = point_bounces(batch, k);
        any = mask_or(any, bounces[k]);
    }
    if (!mask_bits(any)) return;
    const wtwists_t before = sides_gather(view->velocities, entries);
    wtwists_t v = before;
    normal_sweep_t sweep = {normal_speed(batch, &v), lane_zero()};
    lane_t *impulses = batch->outcome.bounce_impulses;
    for (int round = 0; round < (points > 1 ? BOUNCE_ROUNDS : 1); ++round) {
        EACH(k, points) {
            const point_row_t *row = &batch->points[k];
            const lane_t target_sq = lane_sub_product(batch->outcome.bounce[k],
                                                      lane_times(batch->outcome.pull, 2), row->separation);
            const lane_t speed = lane_add(sweep.linear_speed, levers_speed(&row->levers, &v));
            const lane_t target = lane_add(lane_sqrt(lane_max(target_sq, lane_zero())),
                                           lane_times(batch->outcome.pull, view->step.h / 2));
            const lane_t wanted = lane_mul(row->mass, lane_sub(target, speed));
            const lane_t change =
                lane_select(bounces[k], lane_max(wanted, lane_neg(impulses[k])), lane_zero());
            impulses[k] = lane_add(impulses[k], change);
            push_point(batch, row, &v, &sweep, change);
        }
    }
    finish_sweep(batch, &v, &sweep);
    batch->step_impulse = lane_select(any, lane_add(batch->step_impulse, sweep.pushed), batch->step_impulse);
    sides_scatter(view->velocities, entries,
                  (wtwists_t){select_twist(any, v.a, before.a), select_twist(any, v.b, before.b)});
}

static void warm(const group_view_t *view, const plan_run_t *run) {
    FOR_EACH_CONTACT_BATCH(warm_batch)
    if (group_rolls(view)) warm_rolling(view, run);
}

static void solve(const group_view_t *view, const plan_run_t *run) {
    FOR_EACH_CONTACT_BATCH(solve_batch)
}

static void relax(const group_view_t *view, const plan_run_t *run) {
    FOR_EACH_CONTACT_BATCH(relax_batch)
    if (group_rolls(view)) relax_rolling(view, run);
}

static void bounce(const group_view_t *view, const plan_run_t *run) {
    FOR_EACH_CONTACT_BATCH(bounce_batch)
}

static size_t batch_size(uint32_t kind) {
    return contact_batch_size((int)kind) + sizeof(rolling_batch_t);
}

const constraint_kernels_t contact_kernels_here = {
    batch_size,
    {[PASS_PREPARE] = prepare_contacts,
     [PASS_WARM] = warm,
     [PASS_SOLVE] = solve,
     [PASS_RELAX] = relax,
     [PASS_BOUNCE] = bounce,
     [PASS_STORE] = store_contacts},
};
