// The solver's bodies, with one in each SIMD lane.
#pragma once

#include "solver/kernels/common.h"

#include DIM_HEADER(solver, spin.h)

typedef struct body_batch {
    wtwist_t velocity_step;             // what gravity and forces add in a sub-step
    lane_t linear_decay, angular_decay; // the factors by which damping scales the velocity
    wtwist_t unconstrained;             // the velocity that this sub-step would have had with no constraint
    wtwist_t translation;               // this and the rotation are since the step began
    wrot_t delta_rotation;
    gyroscope_t gyroscope;
} body_batch_t;

FORCE_INLINE body_batch_t *body_batch_at(const group_view_t *view, uint32_t batch) {
    return (body_batch_t *)view->body_batches + batch;
}

// Points `records` at the batch's slots in an array.
#define POINT_AT_SLOTS(records, array, batch)                                                                \
    POINT_AT(records, &(array)[FIRST_SLOT + (size_t)(batch)*LANES], i)

FORCE_INLINE void store_masses(const group_view_t *view, uint32_t index, const wmass_t *mass,
                               lane_t gravity_scale) {
    char *records[LANES];
    lane_t parts[DIM + INERTIA_SIZE + 2];
    EACH(i, DIM) parts[i] = mass->inverse_mass.at[i];
    EACH(i, INERTIA_SIZE) parts[DIM + i] = mass->inverse_inertia.at[i];
    parts[FIELD(slot_mass_t, gravity_scale)] = gravity_scale;
    const gyroscope_t *gyroscope = &body_batch_at(view, index)->gyroscope;
    parts[FIELD(slot_mass_t, spin_class)] =
        lane_select(is_gyroscopic(gyroscope),
                    lane_select(is_slender(gyroscope), lane_splat(2), lane_splat(1)), lane_zero());
    POINT_AT_SLOTS(records, view->masses, index);
    lane_scatter(records, 0, parts, (int)COUNT_OF(parts));
}
