// A joint's locks, which are solved as one block: first the rows that hold the anchors, then those that hold
// the frames' rotations.
//
// Unlike a contact's, a joint's levers and inertias follow the bodies in every sub-step. Without that a taut
// chain would shake, and a precessing body gain energy.
#pragma once

#include "solver/kernels/block.h"
#include "solver/kernels/rebound.h"

#include DIM_HEADER(solver, joint_angles.h)
#include DIM_HEADER(solver, spin.h)

// What a kernel is compiled for. It is always a constant.
typedef struct joint_form {
    int rows;
    bool slides; // the anchors may part: rows are along a's frame, and each lane has its own choice of them
    uint32_t driven; // the axes that it can drive
} joint_form_t;

enum { HINGE_ROWS = DOFS - 1 };

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): simpler joints have only its first part
typedef struct locks {
    inverse_masses_t masses;
    winertia_t inverse_inertias[2];
    wvec_t first_between, first_arms[2]; // as the step began
    wvec_t arms[2];                      // to b's anchor from both bodies, if it slides
    wangular_t owed[2];                  // the spins that the next warm start lacks
    wtwist_t carried;                    // all the impulses of the step so far
    lane_t angle;                        // see joint_cache_t
    wangular_t spun;                     // b's spin over a's, summed over the sub-steps
    bool is_hemmed;                      // in some lane, neither body can move along some axis
    lane_t errors[DOFS], impulses[DOFS];
    turning_inertia_t turning_inertias[2];
    lane_t factors[TRIANGLE(DOFS)];
    // A plain ball joint's batch ends here.
    wrot_t first_frames[2];
    wangular_t axes[ANGULAR_DIM];
    // That of any plain joint ends here.
    wvec_t directions[DIM], offsets, owed_push;
    mask_t is_locked[DOFS], camber;
} locks_t;

FORCE_INLINE bool has_frames(joint_form_t form) {
    return form.rows > DIM || form.driven & TURNING_AXES;
}

// ---- From rows to bodies, and back

FORCE_INLINE wvec_t locks_force(const locks_t *locks, const lane_t *impulses, joint_form_t form) {
    if (!form.slides) return wvec_from(impulses);
    wvec_t sum = wvec_zero();
    if (form.rows) EACH(i, DIM) sum = wvec_add_scaled(sum, locks->directions[i], impulses[i]);
    return sum;
}

// `sum`, plus the torque of the turning rows.
FORCE_INLINE wangular_t add_locks_torque(wangular_t sum, const locks_t *locks, const lane_t *impulses,
                                         joint_form_t form) {
    EACH(i, form.rows - DIM) sum = wangular_add_scaled(sum, locks->axes[i], impulses[DIM + i]);
    return sum;
}

FORCE_INLINE wangular_t spin_from(const locks_t *locks, const lane_t *impulses, int side, joint_form_t form) {
    const wangular_t moment = wvec_cross(locks->arms[side], locks_force(locks, impulses, form));
    return winertia_apply(locks->inverse_inertias[side], add_locks_torque(moment, locks, impulses, form));
}

FORCE_INLINE void turn_bodies(wtwists_t *v, wangular_t spin_a, wangular_t spin_b) {
    v->a.angular = wangular_sub(v->a.angular, spin_a);
    v->b.angular = wangular_add(v->b.angular, spin_b);
}

FORCE_INLINE void locks_push(const locks_t *locks, wtwists_t *v, const lane_t *impulses, joint_form_t form) {
    linear_push(&locks->masses, v, locks_force(locks, impulses, form));
    turn_bodies(v, spin_from(locks, impulses, 0, form), spin_from(locks, impulses, 1, form));
}

// b's velocity over a's at the anchor, from their spins alone.
FORCE_INLINE wtwist_t turning_velocity(const locks_t *locks, wangular_t spin_a, wangular_t spin_b) {
    return (wtwist_t){
        wvec_sub(wangular_cross(spin_b, locks->arms[1]), wangular_cross(spin_a, locks->arms[0])),
        wangular_sub(spin_b, spin_a)};
}

FORCE_INLINE wtwist_t anchor_velocity(const locks_t *locks, const wtwists_t *v) {
    wtwist_t velocity = turning_velocity(locks, v->a.angular, v->b.angular);
    velocity.linear = wvec_add(velocity.linear, linear_difference(v));
    return velocity;
}

// Each row's part of a velocity, or of an impulse.
FORCE_INLINE void along_rows(const locks_t *locks, wtwist_t twist, lane_t *parts, joint_form_t form) {
    if (!form.rows) return;
    EACH(i, DIM)
    parts[i] = form.slides ? wvec_dot(locks->directions[i], twist.linear) : twist.linear.at[i];
    EACH(i, form.rows - DIM) parts[DIM + i] = wangular_dot(locks->axes[i], twist.angular);
}

// ---- Solving

// The part of its spring that a joint may use, so that one that has been pulled far apart flings nothing. It
// scales the leak as it does the pull, so the force that the joint can bear stays the same.
FORCE_INLINE lane_t spring_share(const locks_t *locks, float rate, joint_form_t form) {
    const wvec_t gap = wvec_from(locks->errors);
    lane_t haste_sq = lane_times(wvec_dot(gap, gap), 1 / (MAX_CLOSING_SPEED * MAX_CLOSING_SPEED));
    EACH(i, form.rows - DIM) {
        const lane_t error = locks->errors[DIM + i];
        haste_sq = lane_add_product(haste_sq, error,
                                    lane_times(error, 1 / (MAX_ALIGNING_SPEED * MAX_ALIGNING_SPEED)));
    }
    return lane_div(lane_splat(1), lane_max(lane_times(lane_sqrt(haste_sq), rate), lane_splat(1)));
}

// Rigid, and with no regard to the errors, if `soft` is null.
FORCE_INLINE void locks_solve(locks_t *locks, wtwists_t *v, const softness_t *soft, joint_form_t form) {
    if (!form.rows) return;
    lane_t changes[DOFS];
    along_rows(locks, anchor_velocity(locks, v), changes, form);
    const lane_t share = soft ? spring_share(locks, soft->bias_rate, form) : lane_zero();
    if (soft) EACH(i, form.rows)
    changes[i] = lane_add_product(changes[i], locks->errors[i], lane_times(share, soft->bias_rate));
    block_solve(locks->factors, changes, form.rows);
    EACH(i, form.rows) {
        changes[i] = soft ? lane_sub_product(lane_times(changes[i], -soft->mass_scale), locks->impulses[i],
                                             lane_times(share, soft->impulse_scale))
                          : lane_neg(changes[i]);
        locks->impulses[i] = lane_add(locks->impulses[i], changes[i]);
    }
    locks_push(locks, v, changes, form);
}

// ---- Storing

FORCE_INLINE void store_flushed(char *const *records, size_t offset, lane_t *values, int count) {
    EACH(i, count) values[i] = lane_flush_tiny(values[i]);
    lane_scatter(records, offset, values, count);
}

// `memory` is a joint_cache_t in lanes, of which `count` floats matter.
FORCE_INLINE void store_lock_forces(const group_view_t *view, const locks_t *locks,
                                    const plan_entry_t *entries, lane_t *cache, int count,
                                    bool bears_torque) {
    joint_t nowhere;
    nowhere.cache = (joint_cache_t){0};
    char *joints[LANES];
    EACH(i, LANES)
    joints[i] = (char *)(entry_is_used(&entries[i]) ? &view->world.joints[entries[i].index] : &nowhere);
    learn_forces(view, joints, offsetof(joint_t, cache), cache, count < DOFS ? count : DOFS);
    store_flushed(joints, offsetof(joint_t, cache), cache, count);
    const float per_step = view->step.inverse_h / (float)view->step.sub_steps;
    lane_t reaction[DOFS];
    EACH(i, DIM) reaction[i] = lane_times(locks->carried.linear.at[i], per_step);
    EACH(i, ANGULAR_DIM) reaction[DIM + i] = lane_times(locks->carried.angular.at[i], per_step);
    store_flushed(joints, offsetof(joint_t, reaction), reaction, bears_torque ? DOFS : DIM);
    if (view->step.measures_stress)
        add_burdens(view, entries, lane_times(wvec_length(wvec_from(reaction)), view->step.h), lane_zero(),
                    lane_zero());
}

// Calls `each(view, batch, entries, form)` for every batch of a run.
#define JOINT_RUN(each, form, size)                                                                          \
    for (uint32_t index = 0; index < run->batch_count; ++index)                                              \
    each(view, batch_memory(view, run, index, size), batch_entries(view, run, index), form)

// ---- In joint_locks.c

#define locks_load PATH_SYMBOL(locks_load)
#define locks_follow_frames PATH_SYMBOL(locks_follow_frames)
#define locks_build_rows PATH_SYMBOL(locks_build_rows)
#define locks_rebound PATH_SYMBOL(locks_rebound)
#define locks_store PATH_SYMBOL(locks_store)

void locks_load(const group_view_t *view, locks_t *locks, const plan_entry_t *entries,
                const char *const *joints, bool with_frames, stance_t *stance);

void locks_follow_frames(const group_view_t *view, locks_t *locks, const plan_entry_t *entries,
                         stance_t *stance);

void locks_build_rows(locks_t *locks, const stance_t *stance, joint_form_t form);

void locks_rebound(const group_view_t *view, const plan_run_t *run, size_t size);

void locks_store(const group_view_t *view, const locks_t *locks, const plan_entry_t *entries, lane_t *cache);
