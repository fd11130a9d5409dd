// Contacts that follow a turning body through the sub-steps. Fixed rows would be wrong for three kinds.
//
// - A slender body. A lever or an inertia that is a few degrees out of date would mistake a spin about its
//   length, which is fast and cheap, for a tumble. Its points follow its long axis, and not that spin.
// - Any other that bounces while it spins fast. Its levers stay, and its inertia turns.
// - A carrier, such as a turntable, a paddle or a deck. What rides on it would go straight on for the whole
//   step. The contact turns with it.
#include "solver/kernels/contact_rows.h"

#include DIM_HEADER(solver, spin.h)

#include <string.h>

// As chords. Below the first a load creeps by under 0.1 mm/s for each metre from the axis. Past the second,
// the face has gone.
#define LEAST_CARRIER_TURN 2e-4F
#define MOST_CARRIER_TURN 1.0F

typedef struct wswing {
    wvec_t axis, change;
    mask_t is_far;
} wswing_t;

FORCE_INLINE wswing_t side_swing(const group_view_t *view, const plan_entry_t *entries, int side) {
    if (DIM == 2) return (wswing_t){wvec_zero(), wvec_zero(), lane_is_positive(lane_zero())};
    const char *records[LANES];
    lane_t parts[2 * DIM + 1];
    POINT_AT(records, view->swings, entries[i].slot[side]);
    lane_gather(records, 0, parts, 2 * DIM + 1);
    return (wswing_t){wvec_from(parts), wvec_from(parts + DIM),
                      lane_is_positive(parts[FIELD(slot_swing_t, is_far)])};
}

FORCE_INLINE wrot_t side_turn(const group_view_t *view, const plan_entry_t *entries, int side) {
    const char *records[LANES];
    POINT_AT(records, view->turns, entries[i].slot[side]);
    return wrot_gather(records, 0);
}

FORCE_INLINE wvec_t swing_arm(const wswing_t *swing, wvec_t arm) {
    return wvec_add_scaled(arm, swing->change, wvec_dot(swing->axis, arm));
}

// What has become of the two bodies since the step began.
typedef struct progress {
    wswing_t swings[2];
    wrot_t turn_a;
    mask_t is_carried;
} progress_t;

// The arms come to end on the surfaces.
FORCE_INLINE void swing_patch(const progress_t *progress, patch_t *patch, int points) {
    for (int k = 0; k < points; ++k) {
        const wvec_t half_gap = wvec_scale(patch->normal, lane_times(patch->separations[k], 0.5F));
        const wvec_t on_b = wvec_add(patch->arms_b[k], half_gap);
        patch->arms_a[k] = swing_arm(&progress->swings[0], wvec_sub(patch->arms_a[k], half_gap));
        patch->arms_b[k] =
            wvec_select(progress->swings[1].is_far, swing_arm(&progress->swings[1], on_b), on_b);
        patch->separations[k] = lane_zero();
    }
}

// A velocity belongs to the middle of the sub-step that it was used in, so that is where friction matches it.
FORCE_INLINE void carry_patch(const group_view_t *view, const plan_entry_t *entries,
                              const progress_t *progress, wvec_t between, patch_t *patch, int points) {
    const mask_t is_carried = progress->is_carried;
    const wrot_t turn = progress->turn_a;
    for (int k = 0; k < points; ++k) {
        const wvec_t arm =
            wvec_select(progress->swings[1].is_far, patch->arms_b[k], wrot_apply(turn, patch->arms_b[k]));
        patch->arms_b[k] = wvec_select(is_carried, arm, patch->arms_b[k]);
        patch->arms_a[k] = wvec_select(is_carried, wvec_add(arm, between), patch->arms_a[k]);
    }
    patch->normal = wvec_select(is_carried, wrot_apply(turn, patch->normal), patch->normal);
    patch->surface_velocity =
        wvec_select(is_carried, wrot_apply(turn, patch->surface_velocity), patch->surface_velocity);
    const wtwists_t v = sides_gather(view->velocities, entries);
    const wvec_t lag = wvec_scale(linear_difference(&v), lane_splat(-view->step.h / 2));
    const wvec_t along = wvec_add_scaled(lag, patch->normal, lane_neg(wvec_dot(patch->normal, lag)));
    patch->friction_offset = wvec_select(is_carried, along, wvec_zero());
}

FORCE_INLINE wmass_t turned_mass(const group_view_t *view, const plan_entry_t *entries, int side) {
    wmass_t mass = side_mass(view, entries, side, NULL);
    turning_inertia_t inertia;
    keep_inertia(&inertia, mass.inverse_inertia);
    turn_inertia(&inertia, side_turn(view, entries, side), &mass.inverse_inertia);
    return mass;
}

// Separations and impulses stay as they are.
FORCE_INLINE void renew_rows(const group_view_t *view, contact_batch_t *batch, const plan_entry_t *entries,
                             const progress_t *progress, int points) {
    const char *contacts[LANES];
    lane_t normal[DIM];
    EACH(i, LANES) contacts[i] = (const char *)contact_at(view, &entries[i]);
    lane_gather(contacts, offsetof(contact_t, surface), normal, DIM);
    friction_setup_t setup;
    setup.mass_a = turned_mass(view, entries, 0);
    setup.mass_b = turned_mass(view, entries, 1);
    friction_save(&batch->friction, setup.impulses, points > 1);
    const wvec_t local_normal = wvec_from(normal);
    patch_t patch;
    place_points(view, entries, contacts, &local_normal, &setup.mass_a, &patch, points);
    const wtwists_t translations = sides_gather(view->translations, entries);
    const wvec_t between =
        wvec_add(wvec_sub(patch.arms_a[0], patch.arms_b[0]), linear_difference(&translations));
    swing_patch(progress, &patch, points);
    if (mask_bits(progress->is_carried)) carry_patch(view, entries, progress, between, &patch, points);
    aim_rows(view, batch, &patch, &setup, points);
    const lane_t opening = normal_speed(batch, &translations);
    for (int k = 0; k < points; ++k) {
        point_row_t *row = &batch->points[k];
        row->first_separation =
            lane_sub(row->separation, lane_add(opening, levers_speed(&row->levers, &translations)));
    }
}

// The bodies will repeat the last sub-step's impulses along the old rows, so the difference is owed to them.
FORCE_INLINE void owe_difference(const group_view_t *view, const plan_entry_t *entries, mask_t follows,
                                 const wtwists_t *before, const wtwists_t *after) {
    const wtwists_t owed = sides_gather(view->owed, entries);
    sides_scatter(
        view->owed, entries,
        (wtwists_t){wtwist_select(follows, wtwist_add(owed.a, wtwist_sub(after->a, before->a)), owed.a),
                    wtwist_select(follows, wtwist_add(owed.b, wtwist_sub(after->b, before->b)), owed.b)});
}

// Whether a point bears a load, or could in the next sub-step. It measures the separations.
FORCE_INLINE mask_t is_in_play(const group_view_t *view, contact_batch_t *batch, const plan_entry_t *entries,
                               int points) {
    lane_t before[MAX_POINTS];
    for (int k = 0; k < points; ++k)
        before[k] = batch->points[k].separation;
    update_separations(view, batch, entries, points);
    lane_t most = lane_splat(-FLT_MAX);
    for (int k = 0; k < points; ++k) {
        const point_row_t *row = &batch->points[k];
        const lane_t closing = lane_max(lane_sub(before[k], row->separation), lane_zero());
        most = lane_max(most, lane_sub(lane_times(closing, 2), row->separation));
        most = lane_select(lane_is_positive(row->impulse), lane_splat(1), most);
    }
    return lane_at_most(lane_zero(), most);
}

FORCE_INLINE bool spares_any(const plan_entry_t *entries, mask_t follows) {
    const uint32_t spared = ~mask_bits(follows) & ((1U << LANES) - 1);
    return spared && entry_is_used(&entries[lowest_bit(spared)]); // the unused lanes come last
}

FORCE_INLINE void renew_lanes(const group_view_t *view, contact_batch_t *batch, const plan_entry_t *entries,
                              const progress_t *progress, mask_t follows, int points) {
    lane_t *const parts = (lane_t *)batch;
    const size_t count = spares_any(entries, follows) ? contact_batch_size(points) / sizeof(lane_t) : 0;
    lane_t old[(sizeof(contact_batch_t) + MAX_POINTS * sizeof(point_row_t) + sizeof(sum_row_t)) /
               sizeof(lane_t)];
    if (count) memcpy(old, parts, contact_batch_size(points));
    wtwists_t before;
    wtwists_t after;
    warm_start_change(batch, &before, points);
    renew_rows(view, batch, entries, progress, points);
    warm_start_change(batch, &after, points);
    owe_difference(view, entries, follows, &before, &after);
    for (size_t i = 0; i < count; ++i)
        parts[i] = lane_select(follows, parts[i], old[i]);
}

FORCE_INLINE void follow_batch(const group_view_t *view, contact_batch_t *batch, const plan_entry_t *entries,
                               int points) {
    if (!mask_bits(lane_is_positive(batch->outcome.may_follow))) return;
    progress_t progress;
    progress.swings[0] = side_swing(view, entries, 0);
    progress.swings[1] = side_swing(view, entries, 1);
    progress.is_carried = lane_is_positive(batch->outcome.is_carried);
    progress.turn_a = wrot_identity();
    if (mask_bits(progress.is_carried)) {
        progress.turn_a = side_turn(view, entries, 0);
        const lane_t chord = lane_mul(wrot_chord(progress.turn_a), batch->outcome.is_carried);
        progress.is_carried = mask_and(lane_less(lane_splat(LEAST_CARRIER_TURN), chord),
                                       lane_less(chord, lane_splat(MOST_CARRIER_TURN)));
    }
    mask_t follows =
        mask_and(lane_is_positive(batch->outcome.may_follow),
                 mask_or(progress.is_carried, mask_or(progress.swings[0].is_far, progress.swings[1].is_far)));
    if (!mask_bits(follows)) return;
    follows = mask_and(follows, mask_or(progress.is_carried, is_in_play(view, batch, entries, points)));
    if (mask_bits(follows)) renew_lanes(view, batch, entries, &progress, follows, points);
}

void follow_contacts(const group_view_t *view, const plan_run_t *run) {
    GENERAL_CONTACT_RUN(follow_batch)
}
