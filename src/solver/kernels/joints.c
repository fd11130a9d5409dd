// Plain joints, which have nothing but locks: ball (spherical), hinge (revolute) and fixed (weld).
// joint_locks.h has their C, J and K.
#include "solver/kernels/joint_lock_rows.h"

#define PLAIN(count) ((joint_variant_t){.rows = (count)})

FORCE_INLINE size_t locks_size(int rows) {
    return rows > DIM ? offsetof(locks_t, directions) : offsetof(locks_t, initial_frames);
}

// A hinge keeps a rough unwrapped angle. Each step corrects it from the frames, and adds how far they rotate.
FORCE_INLINE bool counts_revolutions(joint_variant_t variant) {
    return variant.rows == HINGE_ROWS;
}

// A large net's batches and records are beyond the nearer caches, and a batch is too long for the processor
// to look past. So each pass fetches ahead.
FORCE_INLINE void prefetch_next_batch(const locks_t *locks, joint_variant_t variant) {
    prefetch_item(locks, 1, locks_size(variant.rows));
}

FORCE_INLINE void prefetch_later_joints(const group_view_t *view, const plan_entry_t *entries) {
    EACH(i, LANES) {
        const uint32_t ahead = entries[PLAN_LOOK_AHEAD + i].index;
        prefetch_item(view->world.joints, ahead, sizeof(joint_t));
        prefetch_item(view->world.joint_edges, ahead, sizeof(graph_edge_t));
    }
}

FORCE_INLINE void prepare_plain_batch(const group_view_t *view, locks_t *locks, const plan_entry_t *entries,
                                      joint_variant_t variant) {
    const char *joints[LANES];
    lane_t cache[DOFS + 1];
    prefetch_next_batch(locks, variant);
    prefetch_later_joints(view, entries);
    POINT_AT(joints, view->world.joints, entries[i].index);
    lane_gather(joints, offsetof(joint_t, cache), cache, DOFS + 1);
    EACH(i, variant.rows) locks->impulses[i] = lane_times(cache[i], view->step.h);
    joint_pose_t pose;
    locks_load(view, locks, entries, joints, has_frames(variant), &pose);
    if (counts_revolutions(variant)) {
        locks->angle = lane_unwrap(rough_hinge_angle(&pose), cache[DOFS]);
        locks->spin_sum = wangular_zero();
    }
    locks_build_rows(locks, &pose, variant);
    if (view->strained) locks_mark_strain(view, locks, entries, variant.rows, NULL);
}

FORCE_INLINE void warm_start_plain_batch(const group_view_t *view, const locks_t *locks,
                                         const plan_entry_t *entries, joint_variant_t variant) {
    wtwists_t v = sides_gather(view->velocities, entries);
    apply_lock_impulses(locks, &v, locks->impulses, variant);
    sides_scatter(view->velocities, entries, v);
}

FORCE_INLINE void correct_plain_batch(const group_view_t *view, const locks_t *locks,
                                      const plan_entry_t *entries, joint_variant_t variant) {
    (void)variant;
    apply_spins_to_slots(view, entries, locks->corrections);
}

FORCE_INLINE void bear_plain_batch(const group_view_t *view, locks_t *locks, const plan_entry_t *entries,
                                   bool is_final, joint_variant_t variant) {
    if (!locks->can_break) return;
    const wtwist_t impulse = locks_impulse(locks, variant);
    locks_bear(view, locks, entries, &impulse, variant.rows, is_final);
}

FORCE_INLINE void solve_plain_batch(const group_view_t *view, locks_t *locks, const plan_entry_t *entries,
                                    joint_variant_t variant) {
    const softness_t soft = view->step.joint;
    prefetch_next_batch(locks, variant);
    wtwists_t v = sides_gather(view->velocities, entries);
    locks_solve(locks, &v, &soft, variant);
    sides_scatter(view->velocities, entries, v);
    bear_plain_batch(view, locks, entries, false, variant);
}

// The bodies' warm start repeats the last sub-step's impulses along the old Jacobians, so this records the
// difference that the new ones make. This sub-step's impulse so far was along the old ones, which the total
// allows for.
FORCE_INLINE void relax_plain_batch(const group_view_t *view, locks_t *locks, const plan_entry_t *entries,
                                    joint_variant_t variant) {
    wangular_t applied[2];
    prefetch_next_batch(locks, variant);
    EACH(side, 2) applied[side] = spin_from(locks, locks->impulses, side, variant);
    const wangular_t old_torque = add_locks_torque(wangular_zero(), locks, locks->impulses, variant);
    joint_pose_t pose;
    locks_update(view, locks, entries, &pose, variant);
    if (variant.rows > DIM) {
        const wangular_t new_torque = add_locks_torque(wangular_zero(), locks, locks->impulses, variant);
        locks->total_impulse.angular =
            wangular_add(locks->total_impulse.angular, wangular_sub(old_torque, new_torque));
    }
    EACH(side, 2)
    locks->corrections[side] = wangular_sub(spin_from(locks, locks->impulses, side, variant), applied[side]);
    wtwists_t v = sides_gather(view->velocities, entries);
    locks_solve(locks, &v, NULL, variant);
    if (counts_revolutions(variant))
        locks->spin_sum = wangular_add(locks->spin_sum, wangular_sub(v.b.angular, v.a.angular));
    sides_scatter(view->velocities, entries, v);
    bear_plain_batch(view, locks, entries, true, variant);
    locks->total_impulse.linear = wvec_add(locks->total_impulse.linear, wvec_from(locks->impulses));
    locks->total_impulse.angular =
        add_locks_torque(locks->total_impulse.angular, locks, locks->impulses, variant);
}

FORCE_INLINE void store_plain_batch(const group_view_t *view, const locks_t *locks,
                                    const plan_entry_t *entries, joint_variant_t variant) {
    lane_t cache[DOFS + 1];
    prefetch_next_batch(locks, variant);
    prefetch_later_joints(view, entries);
    EACH(i, DOFS)
    cache[i] = i < variant.rows ? lane_times(locks->impulses[i], view->step.inverse_h) : lane_zero();
    cache[DOFS] = lane_zero();
    if (counts_revolutions(variant)) {
        const wrot_t frame = has_frames(variant) ? locks->initial_frames[0] : wrot_identity();
        cache[DOFS] = lane_add(locks->angle, lane_times(about_hinge(frame, locks->spin_sum), view->step.h));
    }
    if (variant.rows > DIM) {
        locks_store(view, locks, entries, cache);
    } else {
        store_lock_forces(view, locks, entries, cache, counts_revolutions(variant) ? DOFS + 1 : variant.rows,
                          false);
    }
}

#define JOINT_KERNEL(name, each)                                                                             \
    static void name(const group_view_t *view, const plan_run_t *run) {                                      \
        if (run->kind == KIND_FIXED) {                                                                       \
            JOINT_RUN(each, PLAIN(DOFS), locks_size(DOFS));                                                  \
        } else if ((int)HINGE_ROWS > DIM && run->kind == KIND_HINGE) {                                       \
            JOINT_RUN(each, PLAIN(HINGE_ROWS), locks_size(HINGE_ROWS));                                      \
        } else {                                                                                             \
            JOINT_RUN(each, PLAIN(DIM), locks_size(DIM));                                                    \
        }                                                                                                    \
    }

JOINT_KERNEL(prepare_plain_joints, prepare_plain_batch)
JOINT_KERNEL(warm_start_plain_joints, warm_start_plain_batch)
JOINT_KERNEL(solve_plain_joints, solve_plain_batch)
JOINT_KERNEL(relax_plain_joints, relax_plain_batch)
JOINT_KERNEL(correct_plain_joints, correct_plain_batch)
JOINT_KERNEL(store_plain_joints, store_plain_batch)

static size_t plain_batch_size(uint32_t kind) {
    return locks_size(kind == KIND_BALL ? DIM : DOFS);
}

static void solve_plain_impacts(const group_view_t *view, const plan_run_t *run) {
    locks_solve_impacts(view, run, plain_batch_size(run->kind));
}

const constraint_kernels_t joint_kernels_here = {
    plain_batch_size,
    {[PASS_PREPARE] = prepare_plain_joints,
     [PASS_SOLVE_IMPACTS] = solve_plain_impacts,
     [PASS_WARM_START] = warm_start_plain_joints,
     [PASS_SOLVE] = solve_plain_joints,
     [PASS_RELAX] = relax_plain_joints,
     [PASS_CORRECT_WARM_START] = correct_plain_joints,
     [PASS_STORE] = store_plain_joints},
};
