// Rolling resistance: a torque against b's rotation relative to a, up to a length times the normal force. It
// is a velocity constraint, bounded as friction is in Erin Catto's "Iterative Dynamics with Temporal
// Coherence" (GDC 2005).
//
//     dC/dt = w_b - w_a,    J = (0, -1, 0, 1),    K = I_a^-1 + I_b^-1,    |L| <= length (sum of normal L).
//
// Few materials have it, so it has loops of its own, which only a group with such a contact runs. Its records
// lie after a run's batches, where they take no room in the cache.
#include "solver/kernels/block.h"
#include "solver/kernels/contact_batch.h"

typedef struct inverse_inertias {
    winertia_t a, b;
} inverse_inertias_t;

FORCE_INLINE rolling_batch_t *rolling_batches(const group_view_t *view, const plan_run_t *run) {
    return batch_memory(view, run, run->batch_count, contact_batch_size((int)run->kind));
}

FORCE_INLINE lane_t total_normal_impulse(const group_view_t *view, const plan_run_t *run, uint32_t index) {
    const contact_batch_t *contact = batch_memory(view, run, index, contact_batch_size((int)run->kind));
    lane_t sum = lane_zero();
    for (uint32_t k = 0; k < run->kind; ++k)
        sum = lane_add(sum, contact->points[k].impulse);
    return sum;
}

FORCE_INLINE inverse_inertias_t inertias_of(const group_view_t *view, const plan_entry_t *entries) {
    return (inverse_inertias_t){side_mass(view, entries, 0, NULL).inverse_inertia,
                                side_mass(view, entries, 1, NULL).inverse_inertia};
}

FORCE_INLINE void apply_rolling_impulse(wtwists_t *v, const inverse_inertias_t *inertias, mask_t resists,
                                        wangular_t impulse) {
    v->a.angular = wangular_select(resists, wangular_sub(v->a.angular, winertia_apply(inertias->a, impulse)),
                                   v->a.angular);
    v->b.angular = wangular_select(resists, wangular_add(v->b.angular, winertia_apply(inertias->b, impulse)),
                                   v->b.angular);
}

void warm_start_rolling(const group_view_t *view, const plan_run_t *run) {
    for (uint32_t index = 0; index < run->batch_count; ++index) {
        rolling_batch_t *batch = &rolling_batches(view, run)[index];
        const plan_entry_t *entries = batch_entries(view, run, index);
        const char *contacts[LANES];
        EACH(i, LANES) contacts[i] = (const char *)contact_of_entry(view, &entries[i]);
        batch->length = lane_gather_one(contacts, offsetof(contact_t, rolling));
        const mask_t resists = lane_is_positive(batch->length);
        if (!mask_bits(resists)) continue;
        EACH(i, ANGULAR_DIM) {
            const size_t offset = offsetof(contact_t, rolling_torque) + (size_t)i * sizeof(float);
            batch->impulse.at[i] = lane_times(lane_gather_one(contacts, offset), view->step.h);
        }
        batch->impulse = wangular_select(lane_is_positive(total_normal_impulse(view, run, index)),
                                         batch->impulse, wangular_zero());
        const inverse_inertias_t inertias = inertias_of(view, entries);
        wtwists_t v = sides_gather(view->velocities, entries);
        apply_rolling_impulse(&v, &inertias, resists, batch->impulse);
        sides_scatter(view->velocities, entries, v);
    }
}

// Returns the new accumulated impulse, as for sliding friction in 3D. That is the one that stops the spin, if
// it is within the limit. Otherwise it is a step with the one inertia 1 / trace K for all axes, which
// converges exactly against the spin.
FORCE_INLINE wangular_t resisting_impulse(wangular_t impulse, wangular_t spin, winertia_t both,
                                          lane_t limit) {
    lane_t coupling[TRIANGLE(ANGULAR_DIM)];
    lane_t trace = lane_zero();
    EACH(i, ANGULAR_DIM) {
        EACH(j, i + 1) coupling[triangle_at(i, j)] = both.at[inertia_part(i, j)];
        trace = lane_add(trace, both.at[i]);
    }
    wangular_t stop = spin;
    block_factor(coupling, ANGULAR_DIM);
    block_solve(coupling, stop.at, ANGULAR_DIM);
    const wangular_t stick = wangular_sub(impulse, stop);
    const wangular_t slip = wangular_sub(impulse, wangular_scale(spin, lane_inverse_or_zero(trace)));
    const lane_t length = lane_sqrt(wangular_dot(slip, slip));
    const lane_t scale = lane_div(limit, lane_max(length, lane_max(limit, lane_splat(TINY))));
    return wangular_select(lane_less(wangular_dot(stick, stick), lane_mul(limit, limit)), stick,
                           wangular_scale(slip, scale));
}

void relax_rolling(const group_view_t *view, const plan_run_t *run) {
    for (uint32_t index = 0; index < run->batch_count; ++index) {
        rolling_batch_t *batch = &rolling_batches(view, run)[index];
        const mask_t resists = lane_is_positive(batch->length);
        if (!mask_bits(resists)) continue;
        const lane_t limit = lane_mul(total_normal_impulse(view, run, index), batch->length);
        const plan_entry_t *entries = batch_entries(view, run, index);
        const inverse_inertias_t inertias = inertias_of(view, entries);
        wtwists_t v = sides_gather(view->velocities, entries);
        const wangular_t impulse = resisting_impulse(batch->impulse, wangular_sub(v.b.angular, v.a.angular),
                                                     winertia_add(inertias.a, inertias.b), limit);
        apply_rolling_impulse(&v, &inertias, resists, wangular_sub(impulse, batch->impulse));
        batch->impulse = impulse;
        sides_scatter(view->velocities, entries, v);
    }
}

void store_rolling(const group_view_t *view, const plan_run_t *run) {
    for (uint32_t index = 0; index < run->batch_count; ++index) {
        const rolling_batch_t *batch = &rolling_batches(view, run)[index];
        const plan_entry_t *entries = batch_entries(view, run, index);
        const uint32_t resisting = mask_bits(lane_is_positive(batch->length));
        if (!resisting) continue;
        EACH(i, ANGULAR_DIM) {
            float torques[LANES];
            lane_store(torques, lane_flush_tiny(lane_times(batch->impulse.at[i], view->step.inverse_h)));
            for (uint32_t lanes = resisting; lanes; lanes &= lanes - 1) {
                const uint32_t lane = lowest_bit(lanes);
                if (entry_is_used(&entries[lane]))
                    contact_of_entry(view, &entries[lane])->rolling_torque[i] = torques[lane];
            }
        }
    }
}
