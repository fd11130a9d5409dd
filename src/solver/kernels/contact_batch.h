// Contact constraints in SIMD lanes. All the manifolds of a batch have the same number of points.
//
// A point's Jacobian is fixed for the step, and its separation is the initial one plus J times the bodies'
// motion. So most sub-steps rotate nothing, and a rolling ball keeps its distance. contact_update.c rebuilds
// the Jacobians where that is not enough. A batch is made of lanes alone, so that one can be selected from
// another.
#pragma once

#include "solver/kernels/common.h"

#include DIM_HEADER(solver, friction.h)

#define ARRIVAL_GAP 4e-5F // m; a speculative point this near counts as touching

// The non-penetration constraint of one point. contacts.c has its C, J and K.
typedef struct point_row {
    angular_jacobian_t jacobian;
    lane_t coupling, mass; // K, and the effective mass 1 / K
    lane_t initial_separation, separation;
    lane_t impulse;
    lane_t twist_arm; // the distance from the friction anchor
} point_row_t;

// The sum of a manifold's normal rows, which applies an equal impulse at every point:
//
//     J = sum of J_i,    K = J M^-1 J^T.
//
// Solving the points one by one lets the first take too much, so a box that lands flat would leave with a
// spin. Solving this row first settles that case exactly, and helps the rest.
typedef struct sum_row {
    angular_jacobian_t jacobian;
    lane_t mass, soft_mass; // 1 / K, and 1 / (K + compliance (sum of K_i))
} sum_row_t;

// What the solve and relax passes do not need.
typedef struct contact_extras {
    lane_t margin, touching;
    lane_t restitution;
    lane_t gravity_along_normal;   // the acceleration with which gravity closes the gap
    lane_t is_carried, may_update; // 1 or 0
} contact_extras_t;

typedef struct contact_batch {
    contact_extras_t extras;
    contact_frame_t frame;
    lane_t linear_coupling; // of the normal with itself
    lane_t friction_coefficient;
    lane_t step_impulse;
    friction_t friction;
    point_row_t points[]; // and after several, their sum_row_t
} contact_batch_t;

// A run has one of these for each batch, after all its contact_batch_t.
typedef struct rolling_batch {
    lane_t length;
    wangular_t impulse;
} rolling_batch_t;

// A run has one of these for each batch, after all its rolling_batch_t.
typedef struct impact_batch {
    lane_t target_changes[MAX_POINTS]; // the speed that a point has to gain in an impact, or 0
    lane_t impulses[MAX_POINTS];
    lane_t time_left; // in the sub-step, after the impact
} impact_batch_t;

FORCE_INLINE size_t contact_batch_size(int points) {
    return sizeof(contact_batch_t) + (size_t)points * sizeof(point_row_t) +
           (points > 1 ? sizeof(sum_row_t) : 0);
}

FORCE_INLINE sum_row_t *sum_row_of(contact_batch_t *batch, int points) {
    ASSERT(points > 1);
    return (sum_row_t *)&batch->points[points];
}

FORCE_INLINE lane_t min_separation(const contact_batch_t *batch, int points) {
    lane_t least = batch->points[0].separation;
    EACH(k, points - 1) least = lane_min(least, batch->points[k + 1].separation);
    return least;
}

FORCE_INLINE lane_t normal_speed(const contact_batch_t *batch, const wtwists_t *v) {
    return wvec_dot(batch->frame.normal, linear_difference(v));
}

FORCE_INLINE void measure_separations(const group_view_t *view, contact_batch_t *batch,
                                      const plan_entry_t *entries, int points) {
    const wtwists_t translations = sides_gather(view->translations, entries);
    const lane_t opening = normal_speed(batch, &translations);
    for (int k = 0; k < points; ++k) {
        point_row_t *row = &batch->points[k];
        row->separation = lane_add(row->initial_separation,
                                   lane_add(opening, angular_speed(&row->jacobian, &translations)));
    }
}

// One iteration over a manifold's normal rows. They share their linear part, so the linear speed along the
// normal is kept as one number, and the bodies get the total linear impulse once.
typedef struct normal_pass {
    lane_t linear_speed;
    lane_t total_impulse;
} normal_pass_t;

FORCE_INLINE void apply_point_impulse(const contact_batch_t *batch, const point_row_t *row, wtwists_t *v,
                                      normal_pass_t *pass, lane_t impulse) {
    apply_angular_impulse(&row->jacobian, v, impulse);
    pass->linear_speed = lane_add_product(pass->linear_speed, batch->linear_coupling, impulse);
    pass->total_impulse = lane_add(pass->total_impulse, impulse);
}

FORCE_INLINE void finish_normal_pass(const contact_batch_t *batch, wtwists_t *v, const normal_pass_t *pass) {
    apply_linear_impulse(&batch->frame.masses, v, wvec_scale(batch->frame.normal, pass->total_impulse));
}

// Applies all of a batch's normal and friction impulses, as for warm starting.
FORCE_INLINE void apply_contact_impulses(const contact_batch_t *batch, wtwists_t *v, int points) {
    normal_pass_t pass = {lane_zero(), lane_zero()};
    for (int k = 0; k < points; ++k)
        apply_point_impulse(batch, &batch->points[k], v, &pass, batch->points[k].impulse);
    finish_normal_pass(batch, v, &pass);
    friction_apply(&batch->friction, &batch->frame, v, points > 1);
}

// ---- Loops over a run. Each calls `each(view, batch, entries, points)` for the run's batches.

#define CONTACT_RUN(each, points, backwards)                                                                 \
    for (uint32_t count = 0; (points) <= MAX_POINTS && count < run->batch_count; ++count) {                  \
        const uint32_t index = (backwards) ? run->batch_count - 1 - count : count;                           \
        each(view, batch_memory(view, run, index, contact_batch_size(points)),                               \
             batch_entries(view, run, index), points);                                                       \
    }

// Compiles `each` for every number of points, which only the passes of every sub-step repay.
#define SPECIALIZED_CONTACT_RUN(each, backwards)                                                             \
    switch (run->kind) {                                                                                     \
    case 1: CONTACT_RUN(each, 1, backwards) break;                                                           \
    case 2: CONTACT_RUN(each, 2, backwards) break;                                                           \
    case 3: CONTACT_RUN(each, 3, backwards) break;                                                           \
    default: CONTACT_RUN(each, 4, backwards) break;                                                          \
    }

// Compiles `each` once, with `points` as a variable.
#define GENERAL_CONTACT_RUN(each) CONTACT_RUN(each, (int)run->kind, false)

// For code that is compiled once for a single point and once for several. It tells the compiler the range,
// which in 2D is one number.
FORCE_INLINE int several_points(int points) {
    ASSERT(points >= 2 && points <= MAX_POINTS);
    return points > MAX_POINTS ? MAX_POINTS : points < 2 ? 2 : points;
}

#define prepare_contacts PATH_SYMBOL(prepare_contacts)
#define store_contacts PATH_SYMBOL(store_contacts)
#define warm_start_rolling PATH_SYMBOL(warm_start_rolling)
#define relax_rolling PATH_SYMBOL(relax_rolling)
#define store_rolling PATH_SYMBOL(store_rolling)
#define update_contacts PATH_SYMBOL(update_contacts)
#define cold_start_contacts PATH_SYMBOL(cold_start_contacts)
#define find_contact_impacts PATH_SYMBOL(find_contact_impacts)
#define solve_contact_impacts PATH_SYMBOL(solve_contact_impacts)
#define solve_impact_friction PATH_SYMBOL(solve_impact_friction)
constraint_kernel_fn prepare_contacts, store_contacts, warm_start_rolling, relax_rolling, store_rolling,
    update_contacts, cold_start_contacts, find_contact_impacts, solve_contact_impacts, solve_impact_friction;
