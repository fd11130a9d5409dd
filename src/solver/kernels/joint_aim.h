// The rows of a joint's locks.
#pragma once

#include "solver/kernels/joint_locks.h"

// Bodies' axis locks can leave a joint with rows that depend on each other, and an error that no impulse
// removes. The impulse would then grow without bound, so such rows are made a little harder to move. Warm
// starting makes up for that.
#define PADDING 0.02F

FORCE_INLINE mask_t can_move_along(const locks_t *locks, int axis) {
    return lane_is_positive(lane_add(locks->masses.a.at[axis], locks->masses.b.at[axis]));
}

FORCE_INLINE void pad_anchor_rows(const locks_t *locks, lane_t *coupling, joint_form_t form) {
    lane_t trace = lane_zero();
    mask_t moves_freely = can_move_along(locks, 0);
    EACH(i, DIM) {
        trace = lane_add(trace, coupling[triangle_at(i, i)]);
        moves_freely = mask_and(moves_freely, can_move_along(locks, i));
    }
    EACH(i, DIM) {
        lane_t *diagonal = &coupling[triangle_at(i, i)];
        *diagonal = lane_select(form.slides ? moves_freely : can_move_along(locks, i), *diagonal,
                                lane_add_product(*diagonal, trace, lane_splat(PADDING)));
    }
}

FORCE_INLINE void pad_turning_rows(const locks_t *locks, lane_t *coupling, joint_form_t form) {
    const winertia_t both = winertia_add(locks->inverse_inertias[0], locks->inverse_inertias[1]);
    lane_t least = both.at[0];
    lane_t most = both.at[0];
    EACH(i, ANGULAR_DIM) {
        least = lane_min(least, both.at[i]);
        most = lane_max(most, both.at[i]);
    }
    EACH(i, form.rows - DIM) {
        lane_t *diagonal = &coupling[triangle_at(DIM + i, DIM + i)];
        *diagonal = lane_select(lane_is_positive(least), *diagonal,
                                lane_add_product(*diagonal, most, lane_splat(PADDING)));
    }
}

FORCE_INLINE wangular_t row_lever(const locks_t *locks, int row, int side, joint_form_t form) {
    if (row >= DIM) return locks->axes[row - DIM];
    return form.slides ? wvec_cross(locks->arms[side], locks->directions[row])
                       : wvec_cross_axis(locks->arms[side], row);
}

// Column j of the coupling is the speeds that a unit impulse on row j gives.
FORCE_INLINE void factor_rows(locks_t *locks, joint_form_t form) {
    const wvec_t both_masses = wvec_add(locks->masses.a, locks->masses.b);
    lane_t coupling[TRIANGLE(DOFS)];
    EACH(j, form.rows) {
        wangular_t spins[2];
        EACH(side, 2)
        spins[side] = winertia_apply(locks->inverse_inertias[side], row_lever(locks, j, side, form));
        wtwist_t velocity = turning_velocity(locks, wangular_sub(wangular_zero(), spins[0]), spins[1]);
        if (j < DIM && form.slides)
            velocity.linear = wvec_add(velocity.linear, wvec_mul(both_masses, locks->directions[j]));
        if (j < DIM && !form.slides)
            velocity.linear.at[j] = lane_add(velocity.linear.at[j], both_masses.at[j]);
        lane_t speeds[DOFS];
        along_rows(locks, velocity, speeds, form);
        EACH(i, form.rows - j) coupling[triangle_at(j + i, j)] = speeds[j + i];
    }
    if (locks->is_hemmed) pad_anchor_rows(locks, coupling, form);
    if (form.rows > DIM) pad_turning_rows(locks, coupling, form);
    block_factor(coupling, form.rows);
    EACH(i, TRIANGLE(form.rows)) locks->factors[i] = coupling[i];
}

// A row that a lane does not lock is all zeros, and so gets no impulse.
FORCE_INLINE void aim_chosen_rows(locks_t *locks, const stance_t *stance) {
    EACH(i, DIM) {
        locks->directions[i] = wvec_select(locks->is_locked[i], wrot_axis(stance->frames[0], i), wvec_zero());
        locks->errors[i] = lane_sub(wvec_dot(locks->directions[i], stance->gap), locks->offsets.at[i]);
    }
    aim_turning_locks(stance, &locks->camber, locks->axes, &locks->errors[DIM]);
    EACH(i, ANGULAR_DIM) {
        locks->axes[i] = wangular_select(locks->is_locked[DIM + i], locks->axes[i], wangular_zero());
        locks->errors[DIM + i] = lane_select(locks->is_locked[DIM + i], locks->errors[DIM + i], lane_zero());
    }
}

FORCE_INLINE void build_lock_rows(locks_t *locks, const stance_t *stance, joint_form_t form) {
    if (form.slides) locks->arms[0] = wvec_add(locks->arms[0], stance->gap);
    if (!form.rows) return;
    if (form.slides) {
        aim_chosen_rows(locks, stance);
    } else {
        EACH(i, DIM) locks->errors[i] = stance->gap.at[i];
        if (form.rows == DOFS) aim_turning_locks(stance, NULL, locks->axes, &locks->errors[DIM]);
        if (form.rows > DIM && form.rows != DOFS) aim_hinge(stance, locks->axes, &locks->errors[DIM]);
    }
    factor_rows(locks, form);
}

FORCE_INLINE wvec_t gap_between_anchors(const locks_t *locks, wvec_t between) {
    return wvec_add(wvec_sub(between, locks->arms[0]), locks->arms[1]);
}

// Turns the arms and the inertias with the bodies.
FORCE_INLINE stance_t follow_bodies(const group_view_t *view, locks_t *locks, const plan_entry_t *entries,
                                    bool with_frames) {
    stance_t stance;
    EACH(side, 2) {
        const char *turns[LANES];
        POINT_AT(turns, view->turns, entries[i].slot[side]);
        const wrot_t turn = wrot_gather(turns, 0);
        turn_inertia(&locks->turning_inertias[side], turn, &locks->inverse_inertias[side]);
        locks->arms[side] = wrot_apply(turn, locks->first_arms[side]);
        stance.frames[side] = with_frames ? wrot_mul_rot(turn, locks->first_frames[side]) : turn;
    }
    const wtwists_t translations = sides_gather(view->translations, entries);
    stance.gap = gap_between_anchors(locks, wvec_add(locks->first_between, linear_difference(&translations)));
    return stance;
}

// Moves the locks on to where the bodies are.
FORCE_INLINE void locks_update(const group_view_t *view, locks_t *locks, const plan_entry_t *entries,
                               stance_t *stance, joint_form_t form) {
    if (has_frames(form)) {
        locks_follow_frames(view, locks, entries, stance);
        locks_build_rows(locks, stance, form);
    } else {
        *stance = follow_bodies(view, locks, entries, false);
        build_lock_rows(locks, stance, form);
    }
}
