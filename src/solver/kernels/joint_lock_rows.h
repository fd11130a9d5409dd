// Builds the errors C, the Jacobians J and the factors of K for a joint's locks. joint_locks.h has the
// formulas.
#pragma once

#include "solver/kernels/joint_locks.h"

#define LOCKS(count, sliding) ((joint_variant_t){.rows = (count), .slides = (sliding)})

// Bodies' axis locks can leave a joint with redundant rows, and an error that no impulse removes. The impulse
// would then grow without bound, so K's diagonal is raised for such rows. Warm starting makes up for that.
#define REGULARIZATION 0.02F

FORCE_INLINE mask_t can_move_along(const locks_t *locks, int axis) {
    return lane_is_positive(lane_add(locks->masses.a.at[axis], locks->masses.b.at[axis]));
}

FORCE_INLINE void regularize_linear_rows(const locks_t *locks, lane_t *coupling, joint_variant_t variant) {
    lane_t trace = lane_zero();
    mask_t moves_freely = can_move_along(locks, 0);
    EACH(i, DIM) {
        trace = lane_add(trace, coupling[triangle_at(i, i)]);
        moves_freely = mask_and(moves_freely, can_move_along(locks, i));
    }
    EACH(i, DIM) {
        lane_t *diagonal = &coupling[triangle_at(i, i)];
        *diagonal = lane_select(variant.slides ? moves_freely : can_move_along(locks, i), *diagonal,
                                lane_add_product(*diagonal, trace, lane_splat(REGULARIZATION)));
    }
}

FORCE_INLINE void regularize_angular_rows(const locks_t *locks, lane_t *coupling, joint_variant_t variant) {
    const winertia_t both = winertia_add(locks->inverse_inertias[0], locks->inverse_inertias[1]);
    lane_t least = both.at[0];
    lane_t most = both.at[0];
    EACH(i, ANGULAR_DIM) {
        least = lane_min(least, both.at[i]);
        most = lane_max(most, both.at[i]);
    }
    EACH(i, variant.rows - DIM) {
        lane_t *diagonal = &coupling[triangle_at(DIM + i, DIM + i)];
        *diagonal = lane_select(lane_is_positive(least), *diagonal,
                                lane_add_product(*diagonal, most, lane_splat(REGULARIZATION)));
    }
}

FORCE_INLINE wangular_t row_angular_jacobian(const locks_t *locks, int row, int side,
                                             joint_variant_t variant) {
    if (row >= DIM) return locks->axes[row - DIM];
    return variant.slides ? wvec_cross(locks->arms[side], locks->directions[row])
                          : wvec_cross_axis(locks->arms[side], row);
}

// Computes K and factors it. Its column j is the speeds that a unit impulse on row j gives.
FORCE_INLINE void factor_rows(locks_t *locks, joint_variant_t variant) {
    const wvec_t both_masses = wvec_add(locks->masses.a, locks->masses.b);
    lane_t coupling[TRIANGLE(DOFS)];
    EACH(j, variant.rows) {
        wangular_t spins[2];
        EACH(side, 2)
        spins[side] =
            winertia_apply(locks->inverse_inertias[side], row_angular_jacobian(locks, j, side, variant));
        wtwist_t velocity = velocity_from_spins(locks, wangular_sub(wangular_zero(), spins[0]), spins[1]);
        if (j < DIM && variant.slides)
            velocity.linear = wvec_add(velocity.linear, wvec_mul(both_masses, locks->directions[j]));
        if (j < DIM && !variant.slides)
            velocity.linear.at[j] = lane_add(velocity.linear.at[j], both_masses.at[j]);
        lane_t speeds[DOFS];
        along_rows(locks, velocity, speeds, variant);
        EACH(i, variant.rows - j) coupling[triangle_at(j + i, j)] = speeds[j + i];
    }
    if (locks->has_immobile_axis) regularize_linear_rows(locks, coupling, variant);
    if (variant.rows > DIM) regularize_angular_rows(locks, coupling, variant);
    block_factor(coupling, variant.rows);
    EACH(i, TRIANGLE(variant.rows)) locks->factors[i] = coupling[i];
}

// Builds the rows of a joint that slides. A row that a lane does not lock is all zeros, and so gets no
// impulse.
FORCE_INLINE void build_selected_rows(locks_t *locks, const joint_pose_t *pose) {
    EACH(i, DIM) {
        locks->directions[i] = wvec_select(locks->is_locked[i], wrot_axis(pose->frames[0], i), wvec_zero());
        locks->errors[i] = lane_sub(wvec_dot(locks->directions[i], pose->gap), locks->offsets.at[i]);
    }
    angular_lock_rows(pose, &locks->is_locked[DIM], &locks->camber, locks->axes, &locks->errors[DIM]);
    EACH(i, ANGULAR_DIM) {
        locks->axes[i] = wangular_select(locks->is_locked[DIM + i], locks->axes[i], wangular_zero());
        locks->errors[DIM + i] = lane_select(locks->is_locked[DIM + i], locks->errors[DIM + i], lane_zero());
    }
}

// Moves the ends of both arms to one point of the gap. A joint that is pulled far apart moves them only by a
// part of their lengths, since it would otherwise turn its bodies in place of closing.
FORCE_INLINE void meet_in_gap(locks_t *locks, wvec_t gap) {
    EACH(i, DIM) {
        const lane_t part = lane_clamp(gap.at[i], lane_neg(locks->max_gap), locks->max_gap);
        const lane_t of_a = lane_mul(part, locks->gap_share);
        locks->arms[0].at[i] = lane_add(locks->arms[0].at[i], of_a);
        locks->arms[1].at[i] = lane_add(locks->arms[1].at[i], lane_sub(of_a, part));
    }
}

FORCE_INLINE void build_lock_rows(locks_t *locks, const joint_pose_t *pose, joint_variant_t variant) {
    if (variant.slides) locks->arms[0] = wvec_add(locks->arms[0], pose->gap);
    if (!variant.rows) return;
    if (variant.slides) {
        build_selected_rows(locks, pose);
    } else {
        meet_in_gap(locks, pose->gap);
        EACH(i, DIM) locks->errors[i] = pose->gap.at[i];
        if (variant.rows == DOFS) angular_lock_rows(pose, NULL, NULL, locks->axes, &locks->errors[DIM]);
        if (variant.rows > DIM && variant.rows != DOFS)
            hinge_lock_rows(pose, locks->axes, &locks->errors[DIM]);
    }
    factor_rows(locks, variant);
}

FORCE_INLINE wvec_t gap_between_anchors(const locks_t *locks, wvec_t between) {
    return wvec_add(wvec_sub(between, locks->arms[0]), locks->arms[1]);
}

// Rotates the arms and the inertias with the bodies, and returns the joint's pose.
FORCE_INLINE joint_pose_t rotate_with_bodies(const group_view_t *view, locks_t *locks,
                                             const plan_entry_t *entries, bool with_frames) {
    joint_pose_t pose;
    EACH(side, 2) {
        const char *rotations[LANES];
        POINT_AT(rotations, view->rotations, entries[i].slot[side]);
        const wrot_t rotation = wrot_gather(rotations, 0);
        rotate_inertia(&locks->rotating_inertias[side], rotation, &locks->inverse_inertias[side]);
        locks->arms[side] = wrot_apply(rotation, locks->initial_arms[side]);
        pose.frames[side] = with_frames ? wrot_mul_rot(rotation, locks->initial_frames[side]) : rotation;
    }
    const wtwists_t translations = sides_gather(view->translations, entries);
    pose.gap = gap_between_anchors(locks, wvec_add(locks->initial_between, linear_difference(&translations)));
    return pose;
}

// Rebuilds the locks for the bodies' present poses. A joint with no frames is so cheap that a call would
// show, so that case is inlined.
FORCE_INLINE void locks_update(const group_view_t *view, locks_t *locks, const plan_entry_t *entries,
                               joint_pose_t *pose, joint_variant_t variant) {
    if (has_frames(variant)) {
        locks_rotate_with_frames(view, locks, entries, pose);
        locks_build_rows(locks, pose, variant);
        return;
    }
    ASSERT(variant.rows == (variant.slides ? 0 : DIM));
    *pose = rotate_with_bodies(view, locks, entries, false);
    if (variant.slides) {
        build_lock_rows(locks, pose, LOCKS(0, true));
    } else {
        build_lock_rows(locks, pose, LOCKS(DIM, false));
    }
}
