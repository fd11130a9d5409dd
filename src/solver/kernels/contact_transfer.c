// Prepares contact constraints at the start of a step, and stores their forces for warm starting at its end.
// Loading also chooses between static friction and dynamic friction.
#include "solver/kernels/contact_rows.h"

// A figure that lies on its own limb pinches it as a nutcracker does, and shorter sub-steps would only
// stiffen the pinch. So a contact within a free tree counts this much towards a stress.
#define PINCH_WEIGHT 0.0625F

// The greatest K L that is stored, in m/s. Between bodies that cannot part it would grow until it overflowed.
#define MAX_STORED_SPEED 1e4F

// A speculative contact that is not to be recycled is the one that b will have where it arrives. By then b
// has moved along the surface, so r_a is moved there.
FORCE_INLINE void move_to_arrival(const group_view_t *view, const plan_entry_t *entries, patch_t *patch,
                                  int points) {
    lane_t gap = patch->separations[0];
    for (int k = 0; k < points - 1; ++k)
        gap = lane_min(gap, patch->separations[k + 1]);
    const mask_t is_speculative =
        mask_and(lane_at_most(patch->recycle_distance, lane_zero()), lane_is_positive(gap));
    if (!mask_bits(is_speculative)) return;
    const wtwists_t v = sides_gather(view->velocities, entries);
    const wvec_t velocity = linear_difference(&v);
    const lane_t closing = lane_neg(wvec_dot(patch->normal, velocity));
    const mask_t arrives =
        mask_and(is_speculative, lane_less(gap, lane_times(closing, 1.1F * view->step.time_step)));
    const wvec_t slide = wvec_scale(wvec_add_scaled(velocity, patch->normal, closing),
                                    lane_mul(gap, lane_inverse_or_zero(closing)));
    for (int k = 0; k < points; ++k)
        patch->arms_a[k] = wvec_select(arrives, wvec_add(patch->arms_a[k], slide), patch->arms_a[k]);
}

// Puts r_a along the normal for a ball whose centre is its body's, however stale the contact's anchor is.
FORCE_INLINE void center_on_ball(patch_t *patch) {
    const mask_t is_ball = lane_at_most(patch->reach_a, lane_zero());
    const wvec_t radial = wvec_scale(patch->normal, wvec_dot(patch->normal, patch->arms_a[0]));
    patch->arms_a[0] = wvec_select(is_ball, radial, patch->arms_a[0]);
}

// Chooses between static and dynamic friction. The slip speed is measured only if the static coefficient is
// the greater.
FORCE_INLINE void prepare_material(const group_view_t *view, contact_batch_t *batch,
                                   const plan_entry_t *entries, const lane_t *surface) {
    const lane_t static_coefficient = surface[FIELD(contact_surface_t, static_friction)];
    const lane_t dynamic_coefficient = surface[FIELD(contact_surface_t, dynamic_friction)];
    batch->extras.restitution = surface[FIELD(contact_surface_t, restitution)];
    if (mask_bits(lane_is_positive(batch->extras.restitution))) group_set(view, GROUP_HAS_RESTITUTION);
    batch->friction_coefficient = dynamic_coefficient;
    if (!mask_bits(lane_less(dynamic_coefficient, static_coefficient))) return;
    const wtwists_t v = sides_gather(view->velocities, entries);
    const mask_t at_rest =
        lane_less(friction_slip_sq(&batch->friction, &batch->frame, &v), lane_splat(SLIP_SPEED * SLIP_SPEED));
    batch->friction_coefficient =
        lane_select(mask_and(at_rest, lane_less(dynamic_coefficient, static_coefficient)), static_coefficient,
                    dynamic_coefficient);
}

static lane_t carried_lanes(const group_view_t *view, const plan_entry_t *entries) {
    float flags[LANES];
    EACH(i, LANES) flags[i] = view->world.pair_edges[entries[i].index].flags & PAIR_CARRIED ? 1.0F : 0.0F;
    return lane_assemble(flags);
}

// Marks the contacts that contact_update.c may have to update. A gyroscopic body that is not slender needs
// that only with restitution: an inelastic contact takes more energy than a stale inertia can give.
FORCE_INLINE void prepare_updating(const group_view_t *view, contact_batch_t *batch,
                                   const plan_entry_t *entries, lane_t spin_class) {
    uint32_t any_flags = 0;
    EACH(i, LANES) any_flags |= view->world.pair_edges[entries[i].index].flags;
    batch->extras.is_carried = any_flags & PAIR_CARRIED ? carried_lanes(view, entries) : lane_zero();
    const lane_t least = lane_select(lane_is_positive(batch->extras.restitution), lane_zero(), lane_splat(1));
    batch->extras.may_update =
        lane_add(batch->extras.is_carried, lane_max(lane_sub(spin_class, least), lane_zero()));
    if (mask_bits(lane_is_positive(batch->extras.may_update))) group_set(view, GROUP_UPDATES_CONTACTS);
}

FORCE_INLINE void prepare_contact_batch(const group_view_t *view, contact_batch_t *batch,
                                        const plan_entry_t *entries, int points) {
    EACH(i, LANES) {
        const uint32_t ahead = entries[PLAN_LOOK_AHEAD + i].index;
        prefetch_item(view->world.contacts,
                      view->world.contact_indices[ahead < view->world.pair_count ? ahead : 0],
                      sizeof(contact_t));
        prefetch_item(view->world.pair_poses, ahead, sizeof(pair_pose_t));
        prefetch_item(view->world.pair_edges, ahead, sizeof(graph_edge_t));
    }
    const char *contacts[LANES];
    EACH(i, LANES) contacts[i] = (const char *)contact_of_entry(view, &entries[i]);
    lane_t surface[FLOATS(contact_surface_t)];
    lane_gather(contacts, offsetof(contact_t, surface), surface, FLOATS(contact_surface_t));
    batch->extras.margin = surface[FIELD(contact_surface_t, margin)];
    batch->extras.touching = surface[FIELD(contact_surface_t, touching)];

    friction_setup_t setup;
    wtraits_t traits[2];
    setup.mass_a = side_mass(view, entries, 0, &traits[0]);
    setup.mass_b = side_mass(view, entries, 1, &traits[1]);
    const wvec_t normal = wvec_from(surface);
    patch_t patch;
    load_patch(view, entries, contacts, &normal, &setup.mass_a, &patch, points);
    move_to_arrival(view, entries, &patch, points);
    if (points == 1) center_on_ball(&patch);
    if (mask_bits(lane_is_positive(patch.rolling))) group_set(view, GROUP_HAS_ROLLING_RESISTANCE);
    batch->extras.gravity_along_normal = lane_mul(lane_sub(traits[0].gravity_scale, traits[1].gravity_scale),
                                                  wvec_dot(wvec_splat(view->step.gravity), patch.normal));
    batch->step_impulse = lane_zero();

    lane_t forces[MAX_POINTS + FRICTION_SIZE];
    lane_gather(contacts, offsetof(contact_t, forces), forces, MAX_POINTS + FRICTION_SIZE);
    for (int k = 0; k < points; ++k) {
        point_row_t *row = &batch->points[k];
        row->initial_separation = row->separation = patch.separations[k];
        row->impulse = lane_times(forces[k], view->step.h);
    }
    EACH(i, FRICTION_SIZE) setup.impulses[i] = lane_times(forces[MAX_POINTS + i], view->step.h);
    build_contact_rows(view, batch, &patch, &setup, points);
    prepare_material(view, batch, entries, surface);
    prepare_updating(view, batch, entries, lane_max(traits[0].spin_class, traits[1].spin_class));
}

FORCE_INLINE void report_touch_changes(const group_view_t *view, const contact_batch_t *batch,
                                       const plan_entry_t *entries, int points) {
    const mask_t touched = lane_is_positive(batch->extras.touching);
    const lane_t reach =
        lane_mul(batch->extras.margin, lane_select(touched, lane_splat(TOUCH_END), lane_splat(TOUCH_BEGIN)));
    const mask_t touches =
        mask_or(lane_is_positive(batch->step_impulse), lane_at_most(min_separation(batch, points), reach));
    for (uint32_t lanes = mask_bits(touched) ^ mask_bits(touches); lanes; lanes &= lanes - 1) {
        const plan_entry_t *entry = &entries[lowest_bit(lanes)];
        if (entry_is_used(entry)) flags_raise(view->world.touch_changed, entry->index);
    }
}

FORCE_INLINE mask_t is_within_free_tree(const group_view_t *view, const plan_entry_t *entries) {
    float flags[LANES];
    EACH(i, LANES) {
        const uint32_t tree = view->stresses[entries[i].slot[0]].free_tree;
        flags[i] = tree && tree == view->stresses[entries[i].slot[1]].free_tree ? 1.0F : 0.0F;
    }
    return lane_is_positive(lane_assemble(flags));
}

FORCE_INLINE void report_stresses(const group_view_t *view, const contact_batch_t *batch,
                                  const plan_entry_t *entries, int points) {
    lane_t normal_impulse = batch->points[0].impulse;
    EACH(k, points - 1) normal_impulse = lane_add(normal_impulse, batch->points[k + 1].impulse);
    const wvec_t normal = batch->frame.normal;
    const lane_t share_a = lane_mul(wvec_dot(normal, wvec_mul(batch->frame.masses.a, normal)),
                                    lane_inverse_or_zero(batch->linear_coupling));
    mask_t presses = lane_is_positive(normal_impulse);
    if (view->trees) {
        const mask_t is_pinch = is_within_free_tree(view, entries);
        presses = lane_is_positive(lane_select(is_pinch, lane_zero(), normal_impulse));
        normal_impulse = lane_select(is_pinch, lane_times(normal_impulse, PINCH_WEIGHT), normal_impulse);
    }
    add_stresses(view, entries, normal_impulse, lane_select(presses, share_a, lane_zero()),
                 lane_select(presses, lane_sub(lane_splat(1), share_a), lane_zero()));
}

// Returns the fraction of its impulses that a contact keeps for the next step.
FORCE_INLINE lane_t kept_share(const contact_batch_t *batch, int points) {
    const lane_t most = lane_splat(MAX_STORED_SPEED);
    lane_t speed = most;
    EACH(k, points) speed = lane_max(lane_mul(batch->points[k].impulse, batch->points[k].coupling), speed);
    return lane_div(most, speed);
}

FORCE_INLINE void store_contact_batch(const group_view_t *view, const contact_batch_t *batch,
                                      const plan_entry_t *entries, int points) {
    lane_t forces[MAX_POINTS + FRICTION_SIZE + 1];
    EACH(k, MAX_POINTS) forces[k] = k < points ? batch->points[k].impulse : lane_zero();
    friction_save(&batch->friction, &forces[MAX_POINTS], points > 1);
    const lane_t scale = lane_times(kept_share(batch, points), view->step.inverse_h);
    EACH(i, MAX_POINTS + FRICTION_SIZE) forces[i] = lane_mul(forces[i], scale);

    contact_forces_t dummy = {0};
    char *records[LANES];
    EACH(i, LANES)
    records[i] = (char *)(entry_is_used(&entries[i]) ? &contact_of_entry(view, &entries[i])->forces : &dummy);
    blend_forces(view, records, 0, forces, MAX_POINTS + FRICTION_SIZE);
    EACH(i, MAX_POINTS + FRICTION_SIZE) forces[i] = lane_flush_tiny(forces[i]);
    forces[FIELD(contact_forces_t, step_impulse)] = batch->step_impulse;
    lane_scatter(records, 0, forces, (int)COUNT_OF(forces));
    report_touch_changes(view, batch, entries, points);
    if (view->step.measures_stress) report_stresses(view, batch, entries, points);
}

void prepare_contacts(const group_view_t *view, const plan_run_t *run) {
    GENERAL_CONTACT_RUN(prepare_contact_batch)
}

void store_contacts(const group_view_t *view, const plan_run_t *run) {
    SPECIALIZED_CONTACT_RUN(store_contact_batch, false)
    if (group_has(view, GROUP_HAS_ROLLING_RESISTANCE)) store_rolling(view, run);
}
