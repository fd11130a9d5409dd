// The changes of velocity that a round of bouncing gathers, for the two bodies of each constraint in a batch.
#pragma once

#include "solver/kernels/common.h"

// m/s. A row that is this near its aim is left exactly as it is, which is how the passes come to an end.
#define REBOUND_TOLERANCE 1e-4F

typedef struct wrebounds {
    wtwists_t change;
    lane_t times_left[2];
} wrebounds_t;

FORCE_INLINE wrebounds_t rebounds_gather(const group_view_t *view, const plan_entry_t *entries) {
    wrebounds_t rebounds;
    EACH(side, 2) {
        const char *records[LANES];
        lane_t parts[DOFS + 1];
        POINT_AT(records, view->rebounds, entries[i].slot[side]);
        lane_gather(records, 0, parts, DOFS + 1);
        *(side ? &rebounds.change.b : &rebounds.change.a) =
            (wtwist_t){wvec_from(parts), wangular_from(parts + DIM)};
        rebounds.times_left[side] = parts[DOFS];
    }
    return rebounds;
}

FORCE_INLINE mask_t rebounds_have_come(const wrebounds_t *rebounds) {
    return lane_is_positive(lane_add(wtwist_size_sq(rebounds->change.a), wtwist_size_sq(rebounds->change.b)));
}

// The lanes that are `pushed` pass the time of the first impact on from one body to the other.
FORCE_INLINE void rebounds_scatter(const group_view_t *view, const plan_entry_t *entries,
                                   const wrebounds_t *rebounds, mask_t pushed, lane_t time_left) {
    forget_addresses();
    time_left = lane_max(time_left, lane_max(rebounds->times_left[0], rebounds->times_left[1]));
    EACH(side, 2) {
        const wtwist_t change = side ? rebounds->change.b : rebounds->change.a;
        lane_t parts[DOFS + 1];
        EACH(i, DIM) parts[i] = change.linear.at[i];
        EACH(i, ANGULAR_DIM) parts[DIM + i] = change.angular.at[i];
        parts[DOFS] = lane_select(pushed, time_left, rebounds->times_left[side]);
        slot_rebound_t nowhere;
        char *records[LANES];
        point_at_writable_slots(records, view->rebounds, sizeof nowhere, entries, side, &nowhere);
        lane_scatter(records, 0, parts, DOFS + 1);
    }
}
