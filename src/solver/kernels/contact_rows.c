// The arms, Jacobians and effective masses of contact constraints. contacts.c has the formulas.
#include "solver/kernels/contact_rows.h"

#include "solver/kernels/pair_motion.h"

// Soft contacts let a column lean under its own weight. If the arms followed that lean, the weight would add
// to it, and a tall column would buckle. So a face on a dynamic body keeps its arms until their error is this
// fraction of b's reach. Its normal and its separations stay true.
#define MAX_ARM_ERROR 0.1F

#define LEAST_COUPLING 1e-5F // as a fraction of a row's K with no axis locks

FORCE_INLINE mask_t keeps_arms(const pair_motion_t *motion, const wmass_t *mass_a) {
    const lane_t chord = wrot_chord(wrot_mul_rot(motion->rotation_a, wrot_inverse(motion->old_rotation_a)));
    const lane_t error = lane_mul(chord, lane_max(wvec_length(motion->between), motion->reach_b));
    lane_t response = mass_a->inverse_inertia.at[0];
    EACH(i, ANGULAR_DIM - 1) response = lane_add(response, mass_a->inverse_inertia.at[i + 1]);
    return mask_and(lane_is_positive(response), lane_less(error, lane_times(motion->reach_b, MAX_ARM_ERROR)));
}

// A recycled point's separation has changed by n . (translation + rotation x anchor).
void load_patch(const group_view_t *view, const plan_entry_t *entries, const char *const *contacts,
                const wvec_t *normal, const wmass_t *mass_a, patch_t *restrict patch, int points) {
    ASSERT(points >= 1 && points <= MAX_POINTS);
    _Static_assert(FIELD(contact_t, rolling) == FIELD(contact_t, surface_velocity) + DIM,
                   "rolling follows surface_velocity");
    const wvec_t local_normal = *normal;
    uint32_t pairs[LANES];
    EACH(i, LANES) pairs[i] = entries[i].index;
    const pair_motion_t motion = measure_pairs(&view->world, pairs);
    const lane_t opening = wvec_dot(local_normal, motion.translation);
    const wvec_t tilt = wangular_cross(wrot_small_angle(motion.delta_rotation), local_normal);
    wvec_t between = motion.between;
    wrot_t arm_rotation = motion.rotation_a;
    if (points >= DIM) {
        const mask_t keeps = keeps_arms(&motion, mass_a);
        arm_rotation = wrot_select(keeps, motion.old_rotation_a, motion.rotation_a);
        between = wvec_select(keeps, wrot_apply(arm_rotation, motion.position), motion.between);
    }
    lane_t parts[DIM + 1];
    lane_gather(contacts, offsetof(contact_t, surface_velocity), parts, DIM + 1);
    patch->normal = wrot_apply(motion.rotation_a, local_normal);
    patch->surface_velocity = wrot_apply(motion.rotation_a, wvec_from(parts));
    patch->friction_offset = wvec_zero();
    patch->rolling = parts[DIM];
    patch->recycle_distance = motion.recycle_distance;
    patch->reach_a = motion.reach_a;
    for (int k = 0; k < points; ++k) {
        lane_gather(contacts, offsetof(contact_t, points) + (size_t)k * sizeof(contact_point_t), parts,
                    DIM + 1);
        patch->arms_b[k] = wrot_apply(arm_rotation, wvec_from(parts));
        patch->arms_a[k] = wvec_add(patch->arms_b[k], between);
        patch->separations[k] = lane_sub(lane_add(parts[DIM], opening), wvec_dot(tilt, wvec_from(parts)));
    }
}

// Finds the friction anchor: a mean of the points, in which each counts for less the farther it is behind the
// deepest. Across a gap, each body has the anchor on its own surface, where it will be when the gap has
// closed.
FORCE_INLINE void place_friction(contact_batch_t *batch, const patch_t *patch, friction_setup_t *setup,
                                 int points) {
    lane_t gap = patch->separations[0];
    setup->arm_a = patch->arms_a[0];
    setup->arm_b = patch->arms_b[0];
    if (points > 1) {
        lane_t least = batch->points[0].separation;
        for (int k = 1; k < points; ++k)
            least = lane_min(least, batch->points[k].separation);
        const lane_t last = lane_add(least, lane_times(batch->extras.margin, 0.5F));
        lane_t total = gap = lane_zero();
        setup->arm_a = setup->arm_b = wvec_zero();
        for (int k = 0; k < points; ++k) {
            const lane_t weight = lane_max(lane_sub(last, batch->points[k].separation), lane_splat(1e-12F));
            setup->arm_a = wvec_add_scaled(setup->arm_a, patch->arms_a[k], weight);
            setup->arm_b = wvec_add_scaled(setup->arm_b, patch->arms_b[k], weight);
            gap = lane_add_product(gap, patch->separations[k], weight);
            total = lane_add(total, weight);
        }
        const lane_t share = lane_div(lane_splat(1), total);
        setup->arm_a = wvec_scale(setup->arm_a, share);
        setup->arm_b = wvec_scale(setup->arm_b, share);
        gap = lane_mul(gap, share);
        for (int k = 0; k < points; ++k)
            batch->points[k].twist_arm = wvec_length(wvec_sub(patch->arms_b[k], setup->arm_b));
    }
    const wvec_t half_gap = wvec_scale(patch->normal, lane_times(lane_max(gap, lane_zero()), 0.5F));
    setup->arm_a = wvec_sub(wvec_add(setup->arm_a, patch->friction_offset), half_gap);
    setup->arm_b = wvec_add(setup->arm_b, half_gap);
}

FORCE_INLINE void prepare_sum_row(const group_view_t *view, contact_batch_t *batch, int points) {
    angular_jacobian_t sum = batch->points[0].jacobian;
    lane_t own_couplings = batch->points[0].coupling;
    for (int k = 0; k < points - 1; ++k) {
        const point_row_t *row = &batch->points[k + 1];
        sum = (angular_jacobian_t){wangular_add(sum.a, row->jacobian.a), wangular_add(sum.b, row->jacobian.b),
                                   wangular_add(sum.response_a, row->jacobian.response_a),
                                   wangular_add(sum.response_b, row->jacobian.response_b)};
        own_couplings = lane_add(own_couplings, row->coupling);
    }
    const lane_t coupling =
        lane_add(lane_times(batch->linear_coupling, (float)(points * points)), angular_coupling(&sum, &sum));
    const lane_t compliance = lane_times(own_couplings, view->step.contact.compliance);
    *sum_row_of(batch, points) = (sum_row_t){sum, lane_inverse_or_zero(coupling),
                                             lane_inverse_or_zero(lane_add(coupling, compliance))};
}

// Returns about the K that a point would have with no axis locks, for one of its bodies.
static lane_t unlocked_coupling(const wmass_t *mass, wvec_t arm) {
    lane_t sum = lane_zero();
    EACH(i, ANGULAR_DIM) sum = lane_add(sum, mass->inverse_inertia.at[i]);
    sum = lane_mul(sum, wvec_dot(arm, arm));
    EACH(i, DIM) sum = lane_add(sum, mass->inverse_mass.at[i]);
    return sum;
}

// Axis locks may leave a row almost no way to move, as when a wheel that is held in place is pushed towards
// its centre. Meeting that row would take a vast speed, so it gets no impulse.
static void drop_locked_rows(contact_batch_t *batch, const patch_t *patch, const friction_setup_t *setup,
                             mask_t is_locked, int points) {
    lane_t least = lane_zero();
    for (int k = 0; k < points; ++k) {
        point_row_t *row = &batch->points[k];
        least = lane_times(lane_add(unlocked_coupling(&setup->mass_a, patch->arms_a[k]),
                                    unlocked_coupling(&setup->mass_b, patch->arms_b[k])),
                           LEAST_COUPLING);
        const mask_t is_dropped = mask_and(is_locked, lane_less(row->coupling, least));
        row->coupling = lane_select(is_dropped, lane_zero(), row->coupling);
        row->mass = lane_select(is_dropped, lane_zero(), row->mass);
        row->impulse = lane_select(is_dropped, lane_zero(), row->impulse);
    }
    if (points == 1) return;
    sum_row_t *sum = sum_row_of(batch, points);
    const mask_t is_dropped = mask_and(is_locked, lane_less(lane_splat(1), lane_mul(sum->mass, least)));
    sum->mass = lane_select(is_dropped, lane_zero(), sum->mass);
    sum->soft_mass = lane_select(is_dropped, lane_zero(), sum->soft_mass);
}

FORCE_INLINE mask_t has_locked_normal(const contact_batch_t *batch) {
    const wvec_t masses = wvec_add(batch->frame.masses.a, batch->frame.masses.b);
    lane_t sum = masses.at[0];
    EACH(i, DIM - 1) sum = lane_add(sum, masses.at[i + 1]);
    return lane_at_most(batch->linear_coupling, lane_times(sum, LEAST_COUPLING));
}

FORCE_INLINE void build_contact_rows_for(const group_view_t *view, contact_batch_t *batch,
                                         const patch_t *patch, friction_setup_t *setup, int points) {
    const wvec_t normal = patch->normal;
    batch->frame = (contact_frame_t){normal, {setup->mass_a.inverse_mass, setup->mass_b.inverse_mass}};
    batch->linear_coupling = linear_coupling(&batch->frame.masses, normal, normal);
    for (int k = 0; k < points; ++k) {
        point_row_t *row = &batch->points[k];
        row->jacobian =
            angular_jacobian_make(wvec_cross(patch->arms_a[k], normal), wvec_cross(patch->arms_b[k], normal),
                                  &setup->mass_a, &setup->mass_b);
        row->coupling = lane_add(batch->linear_coupling, angular_coupling(&row->jacobian, &row->jacobian));
        row->mass = lane_inverse_or_zero(row->coupling);
    }
    if (points > 1) prepare_sum_row(view, batch, points);
    const mask_t is_locked = has_locked_normal(batch);
    if (mask_bits(is_locked)) drop_locked_rows(batch, patch, setup, is_locked, points);
    place_friction(batch, patch, setup, points);
    setup->surface_velocity = patch->surface_velocity;
    friction_prepare(&batch->friction, &batch->frame, setup, points > 1);
}

void warm_start_change(const contact_batch_t *batch, wtwists_t *change, int points) {
    wtwists_t v = {wtwist_zero(), wtwist_zero()};
    apply_contact_impulses(batch, &v, points);
    *change = v;
}

void update_separations(const group_view_t *view, contact_batch_t *batch, const plan_entry_t *entries,
                        int points) {
    measure_separations(view, batch, entries, points);
}

void build_contact_rows(const group_view_t *view, contact_batch_t *batch, const patch_t *patch,
                        friction_setup_t *setup, int points) {
    if (points == 1) {
        build_contact_rows_for(view, batch, patch, setup, 1);
    } else {
        build_contact_rows_for(view, batch, patch, setup, several_points(points));
    }
}
