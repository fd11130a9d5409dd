// The changes of velocity from a round of impacts, for the two bodies of each constraint in a batch.
// contact_restitution.c has the method.
#pragma once

#include "solver/kernels/common.h"

// In m/s. A row that is this near its target is left exactly as it is, which is how the iterations come to an
// end.
#define IMPACT_TOLERANCE 1e-4F

typedef struct wimpacts {
    wtwists_t change;
    lane_t times_left[2];
} wimpacts_t;

FORCE_INLINE wimpacts_t impacts_gather(const group_view_t *view, const plan_entry_t *entries) {
    wimpacts_t impacts;
    EACH(side, 2) {
        const char *records[LANES];
        lane_t parts[DOFS + 1];
        POINT_AT(records, view->impacts, entries[i].slot[side]);
        lane_gather(records, 0, parts, DOFS + 1);
        *(side ? &impacts.change.b : &impacts.change.a) =
            (wtwist_t){wvec_from(parts), wangular_from(parts + DIM)};
        impacts.times_left[side] = parts[DOFS];
    }
    return impacts;
}

FORCE_INLINE mask_t impacts_have_arrived(const wimpacts_t *impacts) {
    return lane_is_positive(lane_add(wtwist_size_sq(impacts->change.a), wtwist_size_sq(impacts->change.b)));
}

FORCE_INLINE void impacts_scatter_side(const group_view_t *view, const plan_entry_t *entries, int side,
                                       wtwist_t change, lane_t time_left) {
    lane_t parts[DOFS + 1];
    EACH(i, DIM) parts[i] = change.linear.at[i];
    EACH(i, ANGULAR_DIM) parts[DIM + i] = change.angular.at[i];
    parts[DOFS] = time_left;
    slot_impact_t dummy;
    char *records[LANES];
    REPEAT(i, LANES, records[i] = writable_slot(view->impacts, sizeof dummy, entries[i].slot[side], &dummy));
    lane_scatter(records, 0, parts, DOFS + 1);
}

// Stores the changes. The lanes in `pushed` pass the time of the earliest impact from one body to the other.
FORCE_INLINE void impacts_scatter(const group_view_t *view, const plan_entry_t *entries,
                                  const wimpacts_t *impacts, mask_t pushed, lane_t time_left) {
    forget_addresses();
    time_left = lane_max(time_left, lane_max(impacts->times_left[0], impacts->times_left[1]));
    EACH(side, 2)
    impacts_scatter_side(view, entries, side, side ? impacts->change.b : impacts->change.a,
                         lane_select(pushed, time_left, impacts->times_left[side]));
}
