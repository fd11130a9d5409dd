// Drops stale warm starts. The cached forces of a resting body nearly cancel. Forces that would change its
// velocity by much are left over from an impact, or from a weight that has gone. The iterations take back
// only most of that, and the rest would throw the body. So its contacts start from zero impulse.
#include "solver/kernels/contact_rows.h"

// A jointed body's contacts may be balancing its joints, so they start cold only if a body is thrown.
static bool is_jointed(const group_view_t *view, const plan_entry_t *entry) {
    const uint32_t *bodies = view->world.pair_edges[entry->index].body;
    return (entry->slot[0] != STILL_SLOT && view->world.joint_lists[bodies[0]].count) ||
           (entry->slot[1] != STILL_SLOT && view->world.joint_lists[bodies[1]].count);
}

FORCE_INLINE void cold_start_batch(const group_view_t *view, contact_batch_t *batch,
                                   const plan_entry_t *entries, int points) {
    float cold_starts[LANES];
    EACH(i, LANES) {
        cold_starts[i] = view->cold_starts[entries[i].slot[0]] + view->cold_starts[entries[i].slot[1]];
        if (cold_starts[i] > 0 && cold_starts[i] < BODY_IS_THROWN && is_jointed(view, &entries[i]))
            cold_starts[i] = 0;
    }
    const mask_t starts_cold = lane_is_positive(lane_load(cold_starts));
    if (!mask_bits(starts_cold)) return;
    wtwists_t applied;
    warm_start_change(batch, &applied, points);
    const wtwists_t v = sides_gather(view->velocities, entries);
    sides_scatter(view->velocities, entries,
                  (wtwists_t){wtwist_select(starts_cold, wtwist_sub(v.a, applied.a), v.a),
                              wtwist_select(starts_cold, wtwist_sub(v.b, applied.b), v.b)});
    for (int k = 0; k < points; ++k)
        batch->points[k].impulse = lane_select(starts_cold, lane_zero(), batch->points[k].impulse);
    friction_clear_lanes(&batch->friction, starts_cold);
}

void cold_start_contacts(const group_view_t *view, const plan_run_t *run) {
    GENERAL_CONTACT_RUN(cold_start_batch)
}
