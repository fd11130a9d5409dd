// Updates the Jacobians of contacts in each sub-step, for three kinds of body for which fixed ones would be
// wrong.
//
// - A slender body. An arm or an inertia that is a few degrees out of date would mistake a spin about its
//   length, which is fast and has little energy, for a tumble. Its points follow its long axis, and not that
//   spin.
// - Any other body that bounces while it spins fast. Its arms stay, and its inertia rotates.
// - A moving platform, such as a turntable, a paddle or a deck. What rides on it would go straight on for the
//   whole step. The contact rotates with the platform.
#include "solver/kernels/contact_rows.h"

#include DIM_HEADER(solver, spin.h)

#include <string.h>

// A platform's rotations, as chords. Below the first, a body on it creeps by under 0.1 mm/s for each metre
// from the axis. Past the second, the face has gone.
#define MIN_CARRIER_ROTATION 2e-4F
#define MAX_CARRIER_ROTATION 1.0F

FORCE_INLINE wrot_t side_rotation(const group_view_t *view, const plan_entry_t *entries, int side) {
    const char *records[LANES];
    POINT_AT(records, view->rotations, entries[i].slot[side]);
    return wrot_gather(records, 0);
}

FORCE_INLINE wvec_t tilt_arm(const wtilt_t *tilt, wvec_t arm) {
    return wvec_add_scaled(arm, tilt->change, wvec_dot(tilt->axis, arm));
}

// The two bodies' rotations since the step began.
typedef struct progress {
    wtilt_t tilts[2];
    wrot_t rotation_a;
    mask_t is_carried;
} progress_t;

// Tilts the arms with slender bodies' long axes, and makes them end on the surfaces.
FORCE_INLINE void tilt_patch(const progress_t *progress, patch_t *patch, int points) {
    for (int k = 0; k < points; ++k) {
        const wvec_t half_gap = wvec_scale(patch->normal, lane_times(patch->separations[k], 0.5F));
        const wvec_t on_b = wvec_add(patch->arms_b[k], half_gap);
        patch->arms_a[k] = tilt_arm(&progress->tilts[0], wvec_sub(patch->arms_a[k], half_gap));
        patch->arms_b[k] = wvec_select(progress->tilts[1].is_far, tilt_arm(&progress->tilts[1], on_b), on_b);
        patch->separations[k] = lane_zero();
    }
}

// Rotates a contact with its platform. A velocity belongs to the middle of the sub-step that it was used in,
// so that is where friction matches it.
FORCE_INLINE void carry_patch(const group_view_t *view, const plan_entry_t *entries,
                              const progress_t *progress, wvec_t between, patch_t *patch, int points) {
    const mask_t is_carried = progress->is_carried;
    const wrot_t rotation = progress->rotation_a;
    for (int k = 0; k < points; ++k) {
        const wvec_t arm =
            wvec_select(progress->tilts[1].is_far, patch->arms_b[k], wrot_apply(rotation, patch->arms_b[k]));
        patch->arms_b[k] = wvec_select(is_carried, arm, patch->arms_b[k]);
        patch->arms_a[k] = wvec_select(is_carried, wvec_add(arm, between), patch->arms_a[k]);
    }
    patch->normal = wvec_select(is_carried, wrot_apply(rotation, patch->normal), patch->normal);
    patch->surface_velocity =
        wvec_select(is_carried, wrot_apply(rotation, patch->surface_velocity), patch->surface_velocity);
    const wtwists_t v = sides_gather(view->velocities, entries);
    const wvec_t lag = wvec_scale(linear_difference(&v), lane_splat(-view->step.h / 2));
    const wvec_t along = wvec_add_scaled(lag, patch->normal, lane_neg(wvec_dot(patch->normal, lag)));
    patch->friction_offset = wvec_select(is_carried, along, wvec_zero());
}

FORCE_INLINE wmass_t rotated_mass(const group_view_t *view, const plan_entry_t *entries, int side) {
    wmass_t mass = side_mass(view, entries, side, NULL);
    rotating_inertia_t inertia;
    rotating_inertia_init(&inertia, mass.inverse_inertia);
    rotate_inertia(&inertia, side_rotation(view, entries, side), &mass.inverse_inertia);
    return mass;
}

// Rebuilds the Jacobians and effective masses. Separations and impulses stay as they are.
FORCE_INLINE void rebuild_rows(const group_view_t *view, contact_batch_t *batch, const plan_entry_t *entries,
                               const progress_t *progress, int points) {
    const char *contacts[LANES];
    lane_t normal[DIM];
    EACH(i, LANES) contacts[i] = (const char *)contact_of_entry(view, &entries[i]);
    lane_gather(contacts, offsetof(contact_t, surface), normal, DIM);
    friction_setup_t setup;
    setup.mass_a = rotated_mass(view, entries, 0);
    setup.mass_b = rotated_mass(view, entries, 1);
    friction_save(&batch->friction, setup.impulses, points > 1);
    const wvec_t local_normal = wvec_from(normal);
    patch_t patch;
    load_patch(view, entries, contacts, &local_normal, &setup.mass_a, &patch, points);
    const wtwists_t translations = sides_gather(view->translations, entries);
    const wvec_t between =
        wvec_add(wvec_sub(patch.arms_a[0], patch.arms_b[0]), linear_difference(&translations));
    tilt_patch(progress, &patch, points);
    if (mask_bits(progress->is_carried)) carry_patch(view, entries, progress, between, &patch, points);
    build_contact_rows(view, batch, &patch, &setup, points);
    const lane_t opening = normal_speed(batch, &translations);
    for (int k = 0; k < points; ++k) {
        point_row_t *row = &batch->points[k];
        row->initial_separation =
            lane_sub(row->separation, lane_add(opening, angular_speed(&row->jacobian, &translations)));
    }
}

// The bodies' warm start repeats the last sub-step's impulses along the old Jacobians. This records the
// difference that the new ones make.
FORCE_INLINE void add_warm_start_correction(const group_view_t *view, const plan_entry_t *entries,
                                            mask_t updates, const wtwists_t *before, const wtwists_t *after) {
    const wtwists_t corrections = sides_gather(view->corrections, entries);
    sides_scatter(
        view->corrections, entries,
        (wtwists_t){
            wtwist_select(updates, wtwist_add(corrections.a, wtwist_sub(after->a, before->a)), corrections.a),
            wtwist_select(updates, wtwist_add(corrections.b, wtwist_sub(after->b, before->b)),
                          corrections.b)});
}

// Returns the lanes in which a point has an impulse, or could in the next sub-step. It measures the
// separations.
FORCE_INLINE mask_t is_active(const group_view_t *view, contact_batch_t *batch, const plan_entry_t *entries,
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

FORCE_INLINE bool keeps_any_lane(const plan_entry_t *entries, mask_t updates) {
    const uint32_t kept = ~mask_bits(updates) & ((1U << LANES) - 1);
    return kept && entry_is_used(&entries[lowest_bit(kept)]); // the unused lanes come last
}

// Rebuilds the whole batch, and then restores the lanes that are not in `updates`.
FORCE_INLINE void rebuild_lanes(const group_view_t *view, contact_batch_t *batch, const plan_entry_t *entries,
                                const progress_t *progress, mask_t updates, int points) {
    lane_t *const parts = (lane_t *)batch;
    const size_t count = keeps_any_lane(entries, updates) ? contact_batch_size(points) / sizeof(lane_t) : 0;
    lane_t old[(sizeof(contact_batch_t) + MAX_POINTS * sizeof(point_row_t) + sizeof(sum_row_t)) /
               sizeof(lane_t)];
    if (count) memcpy(old, parts, contact_batch_size(points));
    wtwists_t before;
    wtwists_t after;
    warm_start_change(batch, &before, points);
    rebuild_rows(view, batch, entries, progress, points);
    warm_start_change(batch, &after, points);
    add_warm_start_correction(view, entries, updates, &before, &after);
    for (size_t i = 0; i < count; ++i)
        parts[i] = lane_select(updates, parts[i], old[i]);
}

FORCE_INLINE void update_contact_batch(const group_view_t *view, contact_batch_t *batch,
                                       const plan_entry_t *entries, int points) {
    if (!mask_bits(lane_is_positive(batch->extras.may_update))) return;
    progress_t progress;
    progress.tilts[0] = side_tilt(view, entries, 0);
    progress.tilts[1] = side_tilt(view, entries, 1);
    progress.is_carried = lane_is_positive(batch->extras.is_carried);
    progress.rotation_a = wrot_identity();
    if (mask_bits(progress.is_carried)) {
        progress.rotation_a = side_rotation(view, entries, 0);
        const lane_t chord = lane_mul(wrot_chord(progress.rotation_a), batch->extras.is_carried);
        progress.is_carried = mask_and(lane_less(lane_splat(MIN_CARRIER_ROTATION), chord),
                                       lane_less(chord, lane_splat(MAX_CARRIER_ROTATION)));
    }
    mask_t updates =
        mask_and(lane_is_positive(batch->extras.may_update),
                 mask_or(progress.is_carried, mask_or(progress.tilts[0].is_far, progress.tilts[1].is_far)));
    if (!mask_bits(updates)) return;
    updates = mask_and(updates, mask_or(progress.is_carried, is_active(view, batch, entries, points)));
    if (mask_bits(updates)) rebuild_lanes(view, batch, entries, &progress, updates, points);
}

void update_contacts(const group_view_t *view, const plan_run_t *run) {
    GENERAL_CONTACT_RUN(update_contact_batch)
}
