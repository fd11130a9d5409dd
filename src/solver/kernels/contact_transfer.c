// Contacts into batches at the start of a step, and their forces out at the end.
#include "solver/kernels/contact_batch.h"
#include "solver/kernels/pair_motion.h"

// A contact's points as they are now.
typedef struct patch {
    wvec_t arms_b[MAX_POINTS];
    wvec_t between, drift;
} patch_t;

// Soft contacts let a column lean under its own load. Were the levers to follow that lean, the load would add
// to it, and a tall column would buckle. So a face on a dynamic body keeps its levers until they are this
// part of b's reach out of place. Its normal and its separations stay true.
#define STEADY_LEVER_ERROR 0.1F

FORCE_INLINE mask_t keeps_levers(const pair_motion_t *motion, const wmass_t *mass_a) {
    const lane_t chord = wrot_chord(wrot_mul_rot(motion->rotation_a, wrot_inverse(motion->old_rotation_a)));
    const lane_t error = lane_mul(chord, lane_max(wvec_length(motion->between), motion->reach_b));
    lane_t response = mass_a->inverse_inertia.at[0];
    EACH(i, ANGULAR_DIM - 1) response = lane_add(response, mass_a->inverse_inertia.at[i + 1]);
    return mask_and(lane_is_positive(response),
                    lane_less(error, lane_times(motion->reach_b, STEADY_LEVER_ERROR)));
}

// It notes any rolling resistance too, which comes in the same read.
FORCE_INLINE wvec_t read_drift(const group_view_t *view, const char *const *contacts) {
    _Static_assert(FIELD(contact_t, rolling) == FIELD(contact_t, drift) + DIM, "rolling follows drift");
    lane_t parts[DIM + 1];
    lane_gather(contacts, offsetof(contact_t, drift), parts, DIM + 1);
    if (mask_bits(lane_is_positive(parts[DIM])) && !group_rolls(view))
        atomic_store_explicit(view->rolls, true, memory_order_relaxed);
    return wvec_from(parts);
}

// A recycled point's separation has changed by the normal part of shift + turn x anchor.
FORCE_INLINE patch_t place_points(const group_view_t *view, contact_batch_t *batch,
                                  const plan_entry_t *entries, const char *const *contacts,
                                  wvec_t local_normal, const wmass_t *mass_a, int points) {
    uint32_t pairs[LANES];
    EACH(i, LANES) pairs[i] = entries[i].index;
    const pair_motion_t motion = measure_pairs(&view->world, pairs);
    const lane_t opening = wvec_dot(local_normal, motion.shift);
    const wvec_t tilt = wangular_cross(wrot_small_angle(motion.turn), local_normal);
    patch_t patch;
    patch.between = motion.between;
    wrot_t lever_rotation = motion.rotation_a;
    if (points >= DIM) {
        const mask_t keeps = keeps_levers(&motion, mass_a);
        lever_rotation = wrot_select(keeps, motion.old_rotation_a, motion.rotation_a);
        patch.between = wvec_select(keeps, wrot_apply(lever_rotation, motion.position), motion.between);
    }
    batch->frame.normal = wrot_apply(motion.rotation_a, local_normal);
    patch.drift = wrot_apply(motion.rotation_a, read_drift(view, contacts));
    EACH(k, points) {
        lane_t point[DIM + 1];
        lane_gather(contacts, offsetof(contact_t, points) + (size_t)k * sizeof(contact_point_t), point,
                    DIM + 1);
        patch.arms_b[k] = wrot_apply(lever_rotation, wvec_from(point));
        batch->points[k].separation =
            lane_sub(lane_add(point[DIM], opening), wvec_dot(tilt, wvec_from(point)));
        batch->points[k].first_separation = batch->points[k].separation;
    }
    return patch;
}

// The middle of the points, of which each counts for less the farther it is behind the deepest.
FORCE_INLINE wvec_t find_friction_arm(contact_batch_t *batch, const patch_t *patch, int points) {
    if (points == 1) return patch->arms_b[0];
    const lane_t least = least_separation(batch, points);
    const lane_t range = lane_times(batch->outcome.margin, 0.5F);
    wvec_t sum = wvec_zero();
    lane_t total = lane_zero();
    EACH(k, points) {
        const lane_t weight =
            lane_max(lane_sub(range, lane_sub(batch->points[k].separation, least)), lane_zero());
        sum = wvec_add_scaled(sum, patch->arms_b[k], weight);
        total = lane_add(total, weight);
    }
    const wvec_t middle = wvec_scale(sum, lane_inverse_or_zero(total));
    EACH(k, points) batch->points[k].twist_arm = wvec_length(wvec_sub(patch->arms_b[k], middle));
    return middle;
}

// A point that closes at u from a separation s meets the surface at a speed whose square is u^2 + 2 pull s.
// A velocity belongs to the middle of the sub-step that it was used in, so u is half a sub-step later.
FORCE_INLINE void prepare_bounce(const group_view_t *view, contact_batch_t *batch, const wtwists_t *v,
                                 lane_t restitution, int points) {
    contact_outcome_t *outcome = &batch->outcome;
    EACH(k, points) outcome->bounce[k] = lane_zero();
    if (!mask_bits(lane_is_positive(restitution))) return;
    const lane_t linear = normal_speed(batch, v);
    uint32_t bouncing = 0;
    EACH(k, points) outcome->bounce_impulses[k] = lane_zero();
    EACH(k, points) {
        const lane_t speed = lane_add(linear, levers_speed(&batch->points[k].levers, v));
        const lane_t u = lane_sub(speed, lane_times(outcome->pull, view->step.h / 2));
        const lane_t impact_sq =
            lane_add_product(lane_mul(u, u), lane_times(outcome->pull, 2), batch->points[k].separation);
        const mask_t fast = lane_less(speed, lane_splat(-view->step.bounce_threshold));
        outcome->bounce[k] =
            lane_select(fast, lane_mul(lane_mul(restitution, restitution), impact_sq), lane_zero());
        bouncing |= mask_bits(lane_is_positive(outcome->bounce[k]));
    }
    if (bouncing) atomic_store_explicit(view->bounces, true, memory_order_relaxed);
}

// The two things that depend on how fast the bodies are, which most materials do without.
FORCE_INLINE void prepare_material(const group_view_t *view, contact_batch_t *batch,
                                   const plan_entry_t *entries, const lane_t *surface, int points) {
    const lane_t holding = surface[FIELD(contact_surface_t, static_friction)];
    const lane_t sliding = surface[FIELD(contact_surface_t, dynamic_friction)];
    const lane_t restitution = surface[FIELD(contact_surface_t, restitution)];
    batch->friction_coefficient = sliding;
    if (!mask_bits(mask_or(lane_less(sliding, holding), lane_is_positive(restitution)))) {
        EACH(k, points) batch->outcome.bounce[k] = lane_zero();
        return;
    }
    const wtwists_t v = sides_gather(view->velocities, entries);
    const mask_t at_rest =
        lane_less(friction_slip_sq(&batch->friction, &batch->frame, &v), lane_splat(SLIP_SPEED * SLIP_SPEED));
    batch->friction_coefficient =
        lane_select(mask_and(at_rest, lane_less(sliding, holding)), holding, sliding);
    prepare_bounce(view, batch, &v, restitution, points);
}

FORCE_INLINE void prepare_sum_row(const group_view_t *view, contact_batch_t *batch, int points) {
    levers_t sum = batch->points[0].levers;
    lane_t own_couplings = batch->points[0].coupling;
    EACH(k, points - 1) {
        const point_row_t *row = &batch->points[k + 1];
        sum = (levers_t){wangular_add(sum.a, row->levers.a), wangular_add(sum.b, row->levers.b),
                         wangular_add(sum.spin_a, row->levers.spin_a),
                         wangular_add(sum.spin_b, row->levers.spin_b)};
        own_couplings = lane_add(own_couplings, row->coupling);
    }
    const lane_t coupling =
        lane_add(lane_times(batch->linear_coupling, (float)(points * points)), levers_coupling(&sum, &sum));
    const lane_t give = lane_times(own_couplings, view->step.contact.give);
    *sum_row_of(batch, points) =
        (sum_row_t){sum, lane_inverse_or_zero(coupling), lane_inverse_or_zero(lane_add(coupling, give))};
}

FORCE_INLINE void prepare_batch(const group_view_t *view, contact_batch_t *batch, const plan_entry_t *entries,
                                int points) {
    EACH(i, LANES) {
        const uint32_t ahead = entries[PLAN_LOOK_AHEAD + i].index;
        prefetch_item(view->world.contacts,
                      view->world.contact_indices[ahead < view->world.pair_count ? ahead : 0],
                      sizeof(contact_t));
        prefetch_item(view->world.pair_poses, ahead, sizeof(pair_pose_t));
        prefetch_item(view->world.pair_links, ahead, sizeof(link_t));
    }
    const char *contacts[LANES];
    EACH(i, LANES) contacts[i] = (const char *)contact_at(view, &entries[i]);
    lane_t surface[FLOATS(contact_surface_t)];
    lane_gather(contacts, offsetof(contact_t, surface), surface, FLOATS(contact_surface_t));
    batch->outcome.margin = surface[FIELD(contact_surface_t, margin)];
    batch->outcome.touching = surface[FIELD(contact_surface_t, touching)];

    friction_setup_t setup;
    lane_t gravity_scales[2];
    setup.mass_a = side_mass(view, entries, 0, &gravity_scales[0]);
    setup.mass_b = side_mass(view, entries, 1, &gravity_scales[1]);
    const patch_t patch =
        place_points(view, batch, entries, contacts, wvec_from(surface), &setup.mass_a, points);
    const wvec_t normal = batch->frame.normal;
    batch->outcome.pull = lane_mul(lane_sub(gravity_scales[0], gravity_scales[1]),
                                   wvec_dot(wvec_splat(view->step.gravity), normal));
    batch->frame.masses = (inverse_masses_t){setup.mass_a.inverse_mass, setup.mass_b.inverse_mass};
    batch->linear_coupling = linear_coupling(&batch->frame.masses, normal, normal);
    batch->step_impulse = lane_zero();

    lane_t forces[MAX_POINTS + FRICTION_SIZE];
    lane_gather(contacts, offsetof(contact_t, forces), forces, MAX_POINTS + FRICTION_SIZE);
    const wangular_t between_lever = wvec_cross(patch.between, normal);
    EACH(k, points) {
        point_row_t *row = &batch->points[k];
        const wangular_t lever_b = wvec_cross(patch.arms_b[k], normal);
        row->levers =
            make_levers(wangular_add(lever_b, between_lever), lever_b, &setup.mass_a, &setup.mass_b);
        row->coupling = lane_add(batch->linear_coupling, levers_coupling(&row->levers, &row->levers));
        row->mass = lane_inverse_or_zero(row->coupling);
        row->impulse = lane_times(forces[k], view->step.h);
    }
    if (points > 1) prepare_sum_row(view, batch, points);
    setup.arm_b = find_friction_arm(batch, &patch, points);
    setup.drift = patch.drift;
    setup.arm_a = wvec_add(setup.arm_b, patch.between);
    EACH(i, FRICTION_SIZE) setup.impulses[i] = lane_times(forces[MAX_POINTS + i], view->step.h);
    friction_prepare(&batch->friction, &batch->frame, &setup, points > 1);
    prepare_material(view, batch, entries, surface, points);
}

FORCE_INLINE void report_touch_changes(const group_view_t *view, const contact_batch_t *batch,
                                       const plan_entry_t *entries, int points) {
    const mask_t touched = lane_is_positive(batch->outcome.touching);
    const lane_t reach =
        lane_mul(batch->outcome.margin, lane_select(touched, lane_splat(TOUCH_END), lane_splat(TOUCH_BEGIN)));
    const mask_t touches =
        mask_or(lane_is_positive(batch->step_impulse), lane_at_most(least_separation(batch, points), reach));
    for (uint32_t lanes = mask_bits(touched) ^ mask_bits(touches); lanes; lanes &= lanes - 1) {
        const plan_entry_t *entry = &entries[lowest_bit(lanes)];
        if (entry_is_used(entry)) flags_raise(view->world.touch_changed, entry->index);
    }
}

FORCE_INLINE void store_batch(const group_view_t *view, const contact_batch_t *batch,
                              const plan_entry_t *entries, int points) {
    lane_t forces[MAX_POINTS + FRICTION_SIZE + 1];
    EACH(k, MAX_POINTS) forces[k] = k < points ? batch->points[k].impulse : lane_zero();
    friction_save(&batch->friction, &forces[MAX_POINTS], points > 1);
    EACH(i, MAX_POINTS + FRICTION_SIZE)
    forces[i] = lane_flush_tiny(lane_times(forces[i], view->step.inverse_h));
    forces[FIELD(contact_forces_t, step_impulse)] = batch->step_impulse;

    contact_forces_t nowhere;
    char *records[LANES];
    EACH(i, LANES)
    records[i] = (char *)(entry_is_used(&entries[i]) ? &contact_at(view, &entries[i])->forces : &nowhere);
    lane_scatter(records, 0, forces, (int)COUNT_OF(forces));
    report_touch_changes(view, batch, entries, points);
}

void prepare_contacts(const group_view_t *view, const plan_run_t *run) {
    FOR_EACH_CONTACT_BATCH(prepare_batch)
}

void store_contacts(const group_view_t *view, const plan_run_t *run) {
    FOR_EACH_CONTACT_BATCH(store_batch)
    if (group_rolls(view)) store_rolling(view, run);
}
