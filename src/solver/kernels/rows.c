// General constraint rows, which features such as grabs add for one step: see row_t.
//
//     C = error + J dx,    J = (-axis, -angular_a, axis, angular_b),    K = J M^-1 J^T
//
// Here dx is the bodies' motion since the step began, and J is fixed for the step. A row is a soft constraint
// with a target speed, after Erin Catto's "Soft Constraints" (GDC 2011). Its impulse is clamped to h times
// the limits on its force.
#include "solver/kernels/common.h"

typedef struct row_batch {
    wvec_t axis;
    inverse_masses_t masses;
    angular_jacobian_t jacobian;
    lane_t mass; // mass_scale / K
    lane_t bias_rate, impulse_scale;
    lane_t initial_error, error, speed;
    lane_t min_impulse, max_impulse, impulse;
} row_batch_t;

// Computes softness_t for each lane. Only the damper tends to the target speed, so that is scaled by the
// damper's fraction of the row, 2 z / (2 z + h w).
FORCE_INLINE void soften(row_batch_t *batch, const lane_t *row, float h) {
    const lane_t one = lane_splat(1);
    const lane_t w = lane_times(row[FIELD(row_t, frequency)], 2 * PI);
    const lane_t damper = lane_times(row[FIELD(row_t, damping_ratio)], 2);
    const lane_t damping = lane_add(damper, lane_times(w, h));
    const lane_t per_damping = lane_inverse_or_zero(damping);
    const mask_t is_spring = lane_is_positive(w);
    batch->bias_rate = lane_mul(w, per_damping);
    batch->impulse_scale =
        lane_select(is_spring, lane_div(one, lane_add_product(one, lane_times(w, h), damping)), lane_zero());
    batch->mass = lane_mul(batch->mass, lane_sub(one, batch->impulse_scale));
    batch->speed =
        lane_mul(row[FIELD(row_t, speed)], lane_select(is_spring, lane_mul(damper, per_damping), one));
}

FORCE_INLINE void prepare_row_batch(const group_view_t *view, row_batch_t *batch,
                                    const plan_entry_t *entries) {
    const char *records[LANES];
    lane_t row[FLOATS(row_t)];
    POINT_AT(records, view->world.rows, entries[i].index);
    lane_gather(records, 0, row, FLOATS(row_t));
    const wmass_t mass_a = side_mass(view, entries, 0, NULL);
    const wmass_t mass_b = side_mass(view, entries, 1, NULL);
    batch->axis = wvec_from(row);
    batch->masses = (inverse_masses_t){mass_a.inverse_mass, mass_b.inverse_mass};
    batch->jacobian = angular_jacobian_make(wangular_from(row + FIELD(row_t, angular_a)),
                                            wangular_from(row + FIELD(row_t, angular_b)), &mass_a, &mass_b);
    batch->mass = lane_inverse_or_zero(lane_add(linear_coupling(&batch->masses, batch->axis, batch->axis),
                                                angular_coupling(&batch->jacobian, &batch->jacobian)));
    soften(batch, row, view->step.h);
    batch->error = batch->initial_error = row[FIELD(row_t, error)];
    batch->min_impulse = lane_times(row[FIELD(row_t, min_force)], view->step.h);
    batch->max_impulse = lane_times(row[FIELD(row_t, max_force)], view->step.h);
    batch->impulse = lane_times(row[FIELD(row_t, force)], view->step.h);
}

FORCE_INLINE lane_t along_row(const row_batch_t *batch, const wtwists_t *v) {
    return lane_add(wvec_dot(batch->axis, linear_difference(v)), angular_speed(&batch->jacobian, v));
}

FORCE_INLINE void apply_row_impulse(const group_view_t *view, const row_batch_t *batch,
                                    const plan_entry_t *entries, wtwists_t v, lane_t impulse) {
    apply_linear_impulse(&batch->masses, &v, wvec_scale(batch->axis, impulse));
    apply_angular_impulse(&batch->jacobian, &v, impulse);
    sides_scatter(view->velocities, entries, v);
}

FORCE_INLINE void warm_start_row_batch(const group_view_t *view, const row_batch_t *batch,
                                       const plan_entry_t *entries) {
    apply_row_impulse(view, batch, entries, sides_gather(view->velocities, entries), batch->impulse);
}

FORCE_INLINE void solve_row_batch(const group_view_t *view, row_batch_t *batch, const plan_entry_t *entries) {
    const wtwists_t v = sides_gather(view->velocities, entries);
    const lane_t excess =
        lane_add_product(lane_sub(along_row(batch, &v), batch->speed), batch->bias_rate, batch->error);
    const lane_t kept = lane_sub_product(batch->impulse, batch->impulse_scale, batch->impulse);
    const lane_t impulse =
        lane_clamp(lane_sub_product(kept, batch->mass, excess), batch->min_impulse, batch->max_impulse);
    apply_row_impulse(view, batch, entries, v, lane_sub(impulse, batch->impulse));
    batch->impulse = impulse;
}

// The spring is physical, so relaxation must keep the velocity that it gave. This solves the same row again,
// and only then measures the new error.
FORCE_INLINE void relax_row_batch(const group_view_t *view, row_batch_t *batch, const plan_entry_t *entries) {
    solve_row_batch(view, batch, entries);
    const wtwists_t translations = sides_gather(view->translations, entries);
    batch->error = lane_add(batch->initial_error, along_row(batch, &translations));
}

FORCE_INLINE void store_row_batch(const group_view_t *view, const row_batch_t *batch,
                                  const plan_entry_t *entries) {
    float forces[LANES];
    lane_store(forces, lane_flush_tiny(lane_times(batch->impulse, view->step.inverse_h)));
    EACH(i, LANES) {
        if (entry_is_used(&entries[i])) view->world.rows[entries[i].index].force = forces[i];
    }
}

#define ROW_KERNEL(name, each)                                                                               \
    static void name(const group_view_t *view, const plan_run_t *run) {                                      \
        for (uint32_t index = 0; index < run->batch_count; ++index) {                                        \
            each(view, batch_memory(view, run, index, sizeof(row_batch_t)),                                  \
                 batch_entries(view, run, index));                                                           \
        }                                                                                                    \
    }

ROW_KERNEL(prepare_rows, prepare_row_batch)
ROW_KERNEL(warm_start_rows, warm_start_row_batch)
ROW_KERNEL(solve_rows, solve_row_batch)
ROW_KERNEL(relax_rows, relax_row_batch)
ROW_KERNEL(store_rows, store_row_batch)

static size_t row_batch_size(uint32_t kind) {
    (void)kind;
    return sizeof(row_batch_t);
}

const constraint_kernels_t row_kernels_here = {
    row_batch_size,
    {[PASS_PREPARE] = prepare_rows,
     [PASS_WARM_START] = warm_start_rows,
     [PASS_SOLVE] = solve_rows,
     [PASS_RELAX] = relax_rows,
     [PASS_STORE] = store_rows},
};
