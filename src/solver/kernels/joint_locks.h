// A joint's locks: its equality constraints, which are solved as one block. The linear rows come first. With
// the gap d = x_b + r_b - x_a - r_a, a ball, a hinge or a fixed joint has the point constraint, whose rows
// are along the world's axes e_i:
//
//     C_i = e_i . d,    J_i = (-e_i, -r_a x e_i, e_i, r_b x e_i).
//
// A joint that slides locks some of the axes e_i of a's frame. Those rotate with a, which adds d to its arm:
//
//     C_i = e_i . d - offset_i,    J_i = (-e_i, -(r_a + d) x e_i, e_i, r_b x e_i).
//
// An angular row has J_i = (0, -p_i, 0, p_i), and each dimension's joint_angles.h gives its C and its p. The
// block's K is the full matrix J M^-1 J^T, up to 6 by 6. The rows are derived as in Erin Catto's "Iterative
// Dynamics with Temporal Coherence" (GDC 2005), and softened as in his "Soft Constraints" (GDC 2011).
//
// Impulses at two anchors that are apart would leave the torque d x L, which slows a whirled body. So both
// act at one point of the gap, which conserves angular momentum. C is still measured at the anchors.
//
// Unlike a contact's, a joint's Jacobians and inertias are updated in every sub-step. Without that a taut
// chain would shake, and a precessing body gain energy.
#pragma once

#include "solver/kernels/block.h"
#include "solver/kernels/impacts.h"

#include DIM_HEADER(solver, joint_angles.h)
#include DIM_HEADER(solver, spin.h)

// What a joint kernel is specialised for. It is a constant wherever a function is inlined.
typedef struct joint_variant {
    int rows;
    bool slides;     // the linear rows are along a's frame, and each lane selects which rows it locks
    uint32_t driven; // the axes that it can drive
} joint_variant_t;

enum { HINGE_ROWS = DOFS - 1 };

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): simpler joints have only its first part
typedef struct locks {
    inverse_masses_t masses;
    winertia_t inverse_inertias[2];
    wvec_t initial_between, initial_arms[2]; // as the step began
    wvec_t arms[2];                          // to where the impulses act, which is b's anchor if it slides
    lane_t gap_share, max_gap;               // see meet_in_gap
    wangular_t corrections[2];               // to the spins of the next warm start
    wtwist_t total_impulse;                  // over the sub-steps so far
    lane_t angle;                            // see joint_cache_t
    wangular_t spin_sum;                     // w_b - w_a, summed over the sub-steps
    bool has_immobile_axis;                  // in some lane, neither body can move along some axis
    bool can_break;                          // in some lane
    lane_t errors[DOFS], impulses[DOFS];
    rotating_inertia_t rotating_inertias[2];
    lane_t factors[TRIANGLE(DOFS)]; // of K
    // A plain ball joint's batch ends here.
    wrot_t initial_frames[2];
    wangular_t axes[ANGULAR_DIM];
    // That of any plain joint ends here.
    wvec_t directions[DIM], offsets, linear_correction;
    mask_t is_locked[DOFS], camber;
} locks_t;

FORCE_INLINE bool has_frames(joint_variant_t variant) {
    return variant.rows > DIM || variant.driven & ANGULAR_AXES;
}

// ---- Multiplying by J^T and by J

FORCE_INLINE wvec_t locks_force(const locks_t *locks, const lane_t *impulses, joint_variant_t variant) {
    if (!variant.slides) return wvec_from(impulses);
    wvec_t sum = wvec_zero();
    if (variant.rows) EACH(i, DIM) sum = wvec_add_scaled(sum, locks->directions[i], impulses[i]);
    return sum;
}

// Returns `sum` plus the torque of the angular rows.
FORCE_INLINE wangular_t add_locks_torque(wangular_t sum, const locks_t *locks, const lane_t *impulses,
                                         joint_variant_t variant) {
    EACH(i, variant.rows - DIM) sum = wangular_add_scaled(sum, locks->axes[i], impulses[DIM + i]);
    return sum;
}

FORCE_INLINE wangular_t spin_from(const locks_t *locks, const lane_t *impulses, int side,
                                  joint_variant_t variant) {
    const wangular_t moment = wvec_cross(locks->arms[side], locks_force(locks, impulses, variant));
    return winertia_apply(locks->inverse_inertias[side], add_locks_torque(moment, locks, impulses, variant));
}

FORCE_INLINE void apply_lock_impulses(const locks_t *locks, wtwists_t *v, const lane_t *impulses,
                                      joint_variant_t variant) {
    apply_linear_impulse(&locks->masses, v, locks_force(locks, impulses, variant));
    apply_spins(v, spin_from(locks, impulses, 0, variant), spin_from(locks, impulses, 1, variant));
}

FORCE_INLINE wtwist_t locks_impulse(const locks_t *locks, joint_variant_t variant) {
    return (wtwist_t){locks_force(locks, locks->impulses, variant),
                      add_locks_torque(wangular_zero(), locks, locks->impulses, variant)};
}

FORCE_INLINE wangular_t spin_from_whole(const locks_t *locks, wtwist_t impulse, int side) {
    return winertia_apply(locks->inverse_inertias[side],
                          wangular_add(wvec_cross(locks->arms[side], impulse.linear), impulse.angular));
}

// Returns the velocities that an impulse at the anchor gives to the two bodies.
FORCE_INLINE wtwists_t response_to(const locks_t *locks, wtwist_t impulse) {
    return (wtwists_t){{wvec_mul(locks->masses.a, wvec_sub(wvec_zero(), impulse.linear)),
                        wangular_sub(wangular_zero(), spin_from_whole(locks, impulse, 0))},
                       {wvec_mul(locks->masses.b, impulse.linear), spin_from_whole(locks, impulse, 1)}};
}

// Returns b's velocity relative to a's at the anchor, from their spins alone.
FORCE_INLINE wtwist_t velocity_from_spins(const locks_t *locks, wangular_t spin_a, wangular_t spin_b) {
    return (wtwist_t){
        wvec_sub(wangular_cross(spin_b, locks->arms[1]), wangular_cross(spin_a, locks->arms[0])),
        wangular_sub(spin_b, spin_a)};
}

FORCE_INLINE wtwist_t anchor_velocity(const locks_t *locks, const wtwists_t *v) {
    wtwist_t velocity = velocity_from_spins(locks, v->a.angular, v->b.angular);
    velocity.linear = wvec_add(velocity.linear, linear_difference(v));
    return velocity;
}

// Projects a relative velocity, or an impulse, on to each row.
FORCE_INLINE void along_rows(const locks_t *locks, wtwist_t twist, lane_t *parts, joint_variant_t variant) {
    if (!variant.rows) return;
    EACH(i, DIM)
    parts[i] = variant.slides ? wvec_dot(locks->directions[i], twist.linear) : twist.linear.at[i];
    EACH(i, variant.rows - DIM) parts[DIM + i] = wangular_dot(locks->axes[i], twist.angular);
}

// ---- Solving

// Returns how many times too large a joint's errors are to close at their usual rate, or 1.
FORCE_INLINE lane_t distance_apart(const locks_t *locks, float rate, joint_variant_t variant) {
    const wvec_t gap = wvec_from(locks->errors);
    lane_t error_sq = lane_times(wvec_dot(gap, gap), 1 / (MAX_CLOSING_SPEED * MAX_CLOSING_SPEED));
    EACH(i, variant.rows - DIM) {
        const lane_t error = locks->errors[DIM + i];
        error_sq = lane_add_product(error_sq, error,
                                    lane_times(error, 1 / (MAX_ALIGNING_SPEED * MAX_ALIGNING_SPEED)));
    }
    return lane_max(lane_times(lane_sqrt(error_sq), rate), lane_splat(1));
}

// A softness_t for each lane.
typedef struct wsoftness {
    lane_t bias_rate, impulse_scale;
} wsoftness_t;

// A joint that has been pulled far apart closes at a bounded speed, so that it flings nothing. It also grows
// soft as its bodies spin, or joints that contradict each other would wind them up for ever.
FORCE_INLINE wsoftness_t softness_of_locks(const locks_t *locks, const wtwists_t *v, const softness_t *soft,
                                           joint_variant_t variant) {
    const lane_t one = lane_splat(1);
    const lane_t apart = distance_apart(locks, soft->bias_rate, variant);
    const mask_t is_far = lane_less(one, apart);
    if (!mask_bits(is_far))
        return (wsoftness_t){lane_splat(soft->bias_rate), lane_splat(soft->impulse_scale)};
    const lane_t spin_sq =
        lane_max(wangular_dot(v->a.angular, v->a.angular), wangular_dot(v->b.angular, v->b.angular));
    const lane_t fading =
        lane_times(lane_mul(spin_sq, lane_min(lane_sub(apart, one), one)), 1 / (FADING_SPIN * FADING_SPIN));
    const lane_t kept =
        lane_div(lane_splat(1 - soft->impulse_scale), lane_add(one, lane_times(fading, soft->impulse_scale)));
    return (wsoftness_t){lane_div(lane_splat(soft->bias_rate), lane_mul(apart, lane_add(one, fading))),
                         lane_select(is_far, lane_sub(one, kept), lane_splat(soft->impulse_scale))};
}

// Solves the block as a soft constraint: see softness_t. For relaxation `soft` is null, and the impulse
// changes by -K^-1 J v.
FORCE_INLINE void locks_solve(locks_t *locks, wtwists_t *v, const softness_t *soft, joint_variant_t variant) {
    if (!variant.rows) return;
    lane_t changes[DOFS];
    along_rows(locks, anchor_velocity(locks, v), changes, variant);
    const wsoftness_t softness =
        soft ? softness_of_locks(locks, v, soft, variant) : (wsoftness_t){lane_zero(), lane_zero()};
    if (soft)
        EACH(i, variant.rows) changes[i] = lane_add_product(changes[i], locks->errors[i], softness.bias_rate);
    block_solve(locks->factors, changes, variant.rows);
    EACH(i, variant.rows) {
        changes[i] =
            soft ? lane_sub_product(lane_mul(changes[i], lane_sub(softness.impulse_scale, lane_splat(1))),
                                    locks->impulses[i], softness.impulse_scale)
                 : lane_neg(changes[i]);
        locks->impulses[i] = lane_add(locks->impulses[i], changes[i]);
    }
    apply_lock_impulses(locks, v, changes, variant);
}

// ---- Storing

// Stores the cache and the reaction force. `cache` is a joint_cache_t in lanes, of which `count` floats are
// stored.
FORCE_INLINE void store_lock_forces(const group_view_t *view, const locks_t *locks,
                                    const plan_entry_t *entries, lane_t *cache, int count,
                                    bool bears_torque) {
    joint_t dummy;
    dummy.cache = (joint_cache_t){0};
    char *joints[LANES];
    EACH(i, LANES)
    joints[i] = (char *)(entry_is_used(&entries[i]) ? &view->world.joints[entries[i].index] : &dummy);
    blend_forces(view, joints, offsetof(joint_t, cache), cache, count < DOFS ? count : DOFS);
    store_flushed(joints, offsetof(joint_t, cache), cache, count);
    const float per_step = view->step.inverse_h / (float)view->step.sub_steps;
    lane_t reaction[DOFS];
    EACH(i, DIM) reaction[i] = lane_times(locks->total_impulse.linear.at[i], per_step);
    EACH(i, ANGULAR_DIM) reaction[DIM + i] = lane_times(locks->total_impulse.angular.at[i], per_step);
    store_flushed(joints, offsetof(joint_t, reaction), reaction, bears_torque ? DOFS : DIM);
    if (view->step.measures_stress)
        add_stresses(view, entries, lane_times(wvec_length(wvec_from(reaction)), view->step.h), lane_zero(),
                     lane_zero());
}

// Calls `each(view, batch, entries, variant)` for every batch of a run.
#define JOINT_RUN(each, variant, size)                                                                       \
    for (uint32_t index = 0; index < run->batch_count; ++index)                                              \
    each(view, batch_memory(view, run, index, size), batch_entries(view, run, index), variant)

// ---- In joint_lock_passes.c

#define locks_load PATH_SYMBOL(locks_load)
#define locks_rotate_with_frames PATH_SYMBOL(locks_rotate_with_frames)
#define locks_build_rows PATH_SYMBOL(locks_build_rows)
#define locks_mark_strain PATH_SYMBOL(locks_mark_strain)
#define locks_solve_impacts PATH_SYMBOL(locks_solve_impacts)
#define locks_bear PATH_SYMBOL(locks_bear)
#define locks_store PATH_SYMBOL(locks_store)

// Gathers the bodies' masses and poses at the start of a step, and fills `pose`.
void locks_load(const group_view_t *view, locks_t *locks, const plan_entry_t *entries,
                const char *const *joints, bool with_frames, joint_pose_t *pose);

// Rotates the arms, the inertias and the frames with the bodies, and fills `pose`.
void locks_rotate_with_frames(const group_view_t *view, locks_t *locks, const plan_entry_t *entries,
                              joint_pose_t *pose);

// Computes the errors, the Jacobians and the factors of K at a pose.
void locks_build_rows(locks_t *locks, const joint_pose_t *pose, joint_variant_t variant);

// Marks the bodies of the joints that are far apart, for tree_energy.c. `limit_time` is the greatest
// time_to_reach_limit of their axes, or null.
void locks_mark_strain(const group_view_t *view, const locks_t *locks, const plan_entry_t *entries, int rows,
                       const lane_t *limit_time);

// Runs PASS_SOLVE_IMPACTS for batches of `size` bytes that start with their locks_t.
void locks_solve_impacts(const group_view_t *view, const plan_run_t *run, size_t size);

// Takes back the part of a sub-step's whole impulse that would break a joint, and returns the fraction that
// remains. That scales the locks' impulses, and the caller must scale any others. See bearable_share.
lane_t locks_bear(const group_view_t *view, locks_t *locks, const plan_entry_t *entries,
                  const wtwist_t *impulse, int rows, bool is_final);

// Stores a whole joint_cache_t, and the reaction force and torque.
void locks_store(const group_view_t *view, const locks_t *locks, const plan_entry_t *entries, lane_t *cache);
