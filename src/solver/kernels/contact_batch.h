// A batch of contacts that have the same number of points.
//
// Levers are fixed for the step, and a point's separation follows from them: it is its value at the start
// plus the row applied to the bodies' shifts. So sub-steps rotate nothing, and a rolling ball keeps its
// distance.
#pragma once

#include "solver/kernels/common.h"

#include DIM_HEADER(solver, friction.h)

typedef struct point_row {
    levers_t levers;
    lane_t coupling, mass; // each is the inverse of the other
    lane_t first_separation, separation;
    lane_t impulse;
    lane_t twist_arm; // from where friction acts
} point_row_t;

// The sum of a manifold's rows. Solving the points one by one lets the first take too much, so a box that
// lands flat would leave with a spin. An equal push on all of them first settles that case exactly, and helps
// the rest.
typedef struct sum_row {
    levers_t levers;
    lane_t mass, soft_mass;
} sum_row_t;

// What only the last two passes need.
typedef struct contact_outcome {
    lane_t margin, touching;
    lane_t pull;               // the acceleration with which gravity closes the gap
    lane_t bounce[MAX_POINTS]; // the square of the speed with which a point should leave the surface, or 0
    lane_t bounce_impulses[MAX_POINTS]; // set only if some lane has restitution
} contact_outcome_t;

typedef struct contact_batch {
    contact_outcome_t outcome;
    contact_frame_t frame;
    lane_t linear_coupling; // of the normal with itself
    lane_t friction_coefficient;
    lane_t step_impulse;
    friction_t friction;
    point_row_t points[]; // and after several, their sum_row_t
} contact_batch_t;

// A run has one for each batch, after them all.
typedef struct rolling_batch {
    lane_t length;
    wangular_t impulse;
} rolling_batch_t;

FORCE_INLINE contact_t *contact_at(const group_view_t *view, const plan_entry_t *entry) {
    return &view->world.contacts[view->world.contact_indices[entry->index]];
}

FORCE_INLINE bool group_rolls(const group_view_t *view) {
    return atomic_load_explicit(view->rolls, memory_order_relaxed);
}

FORCE_INLINE size_t contact_batch_size(int points) {
    return sizeof(contact_batch_t) + (size_t)points * sizeof(point_row_t) +
           (points > 1 ? sizeof(sum_row_t) : 0);
}

FORCE_INLINE sum_row_t *sum_row_of(contact_batch_t *batch, int points) {
    return (sum_row_t *)&batch->points[points];
}

FORCE_INLINE lane_t least_separation(const contact_batch_t *batch, int points) {
    lane_t least = batch->points[0].separation;
    EACH(k, points - 1) least = lane_min(least, batch->points[k + 1].separation);
    return least;
}

FORCE_INLINE lane_t normal_speed(const contact_batch_t *batch, const wtwists_t *v) {
    return wvec_dot(batch->frame.normal, linear_difference(v));
}

#define CONTACT_RUN(each, points)                                                                            \
    for (uint32_t index = 0; (points) <= MAX_POINTS && index < run->batch_count; ++index) {                  \
        each(view, batch_memory(view, run, index, contact_batch_size(points)),                               \
             batch_entries(view, run, index), points);                                                       \
    }

// Calls `each(view, batch, entries, points)` for the run's batches, with `points` as a constant.
#define FOR_EACH_CONTACT_BATCH(each)                                                                         \
    switch (run->kind) {                                                                                     \
    case 1: CONTACT_RUN(each, 1) break;                                                                      \
    case 2: CONTACT_RUN(each, 2) break;                                                                      \
    case 3: CONTACT_RUN(each, 3) break;                                                                      \
    default: CONTACT_RUN(each, 4) break;                                                                     \
    }

#define prepare_contacts PATH_SYMBOL(prepare_contacts)
#define store_contacts PATH_SYMBOL(store_contacts)
#define warm_rolling PATH_SYMBOL(warm_rolling)
#define relax_rolling PATH_SYMBOL(relax_rolling)
#define store_rolling PATH_SYMBOL(store_rolling)
constraint_kernel_fn prepare_contacts, store_contacts, warm_rolling, relax_rolling, store_rolling;
