// Plain joints, which have nothing but locks: ball, hinge and fixed.
#include "solver/kernels/joint_aim.h"

#define PLAIN(count) ((joint_form_t){.rows = (count)})

FORCE_INLINE size_t size_for(int rows) {
    return rows > DIM ? offsetof(locks_t, directions) : offsetof(locks_t, first_frames);
}

// A hinge keeps a rough count of its angle. Each step corrects it from the frames, and adds how far they
// turn.
FORCE_INLINE bool counts_turns(joint_form_t form) {
    return form.rows == HINGE_ROWS;
}

FORCE_INLINE void prepare_batch(const group_view_t *view, locks_t *locks, const plan_entry_t *entries,
                                joint_form_t form) {
    const char *joints[LANES];
    lane_t cache[DOFS + 1];
    POINT_AT(joints, view->world.joints, entries[i].index);
    lane_gather(joints, offsetof(joint_t, cache), cache, DOFS + 1);
    EACH(i, form.rows) locks->impulses[i] = lane_times(cache[i], view->step.h);
    stance_t stance;
    locks_load(view, locks, entries, joints, has_frames(form), &stance);
    if (counts_turns(form)) {
        locks->angle = lane_unwrap(rough_hinge_angle(&stance), cache[DOFS]);
        locks->spun = wangular_zero();
    }
    locks_build_rows(locks, &stance, form);
}

FORCE_INLINE void warm_batch(const group_view_t *view, const locks_t *locks, const plan_entry_t *entries,
                             joint_form_t form) {
    wtwists_t v = sides_gather(view->velocities, entries);
    locks_push(locks, &v, locks->impulses, form);
    sides_scatter(view->velocities, entries, v);
}

// Where a spin is one number, it is quicker to change it in place than to move whole velocities into lanes.
FORCE_INLINE void turn_in_place(const group_view_t *view, const locks_t *locks, const plan_entry_t *entries) {
    EACH(side, 2) {
        float owed[LANES];
        lane_store(owed, side ? locks->owed[1].at[0] : lane_neg(locks->owed[0].at[0]));
        EACH(i, LANES) {
            const uint32_t slot = entries[i].slot[side];
            angular_t *spin = &view->velocities[slot].angular;
            if (slot != STILL_SLOT) *spin = angular_add(*spin, angular_splat(owed[i]));
        }
    }
}

FORCE_INLINE void rewarm_batch(const group_view_t *view, const locks_t *locks, const plan_entry_t *entries,
                               joint_form_t form) {
    (void)form;
    if (ANGULAR_DIM == 1) {
        turn_in_place(view, locks, entries);
        return;
    }
    wtwists_t v = sides_gather(view->velocities, entries);
    turn_bodies(&v, locks->owed[0], locks->owed[1]);
    sides_scatter(view->velocities, entries, v);
}

FORCE_INLINE void solve_batch(const group_view_t *view, locks_t *locks, const plan_entry_t *entries,
                              joint_form_t form) {
    const softness_t soft = view->step.joint;
    wtwists_t v = sides_gather(view->velocities, entries);
    locks_solve(locks, &v, &soft, form);
    sides_scatter(view->velocities, entries, v);
}

// The bodies will repeat the last sub-step's impulses through the old levers, so the difference is owed to
// them.
FORCE_INLINE void relax_batch(const group_view_t *view, locks_t *locks, const plan_entry_t *entries,
                              joint_form_t form) {
    wangular_t applied[2];
    EACH(side, 2) applied[side] = spin_from(locks, locks->impulses, side, form);
    stance_t stance;
    locks_update(view, locks, entries, &stance, form);
    EACH(side, 2)
    locks->owed[side] = wangular_sub(spin_from(locks, locks->impulses, side, form), applied[side]);
    wtwists_t v = sides_gather(view->velocities, entries);
    locks_solve(locks, &v, NULL, form);
    if (counts_turns(form)) locks->spun = wangular_add(locks->spun, wangular_sub(v.b.angular, v.a.angular));
    locks->carried.linear = wvec_add(locks->carried.linear, wvec_from(locks->impulses));
    locks->carried.angular = add_locks_torque(locks->carried.angular, locks, locks->impulses, form);
    sides_scatter(view->velocities, entries, v);
}

FORCE_INLINE void store_batch(const group_view_t *view, const locks_t *locks, const plan_entry_t *entries,
                              joint_form_t form) {
    lane_t cache[DOFS + 1];
    EACH(i, DOFS)
    cache[i] = i < form.rows ? lane_times(locks->impulses[i], view->step.inverse_h) : lane_zero();
    cache[DOFS] = lane_zero();
    if (counts_turns(form)) {
        const wrot_t frame = has_frames(form) ? locks->first_frames[0] : wrot_identity();
        cache[DOFS] = lane_add(locks->angle, lane_times(about_hinge(frame, locks->spun), view->step.h));
    }
    if (form.rows > DIM) {
        locks_store(view, locks, entries, cache);
    } else {
        store_lock_forces(view, locks, entries, cache, counts_turns(form) ? DOFS + 1 : form.rows, false);
    }
}

#define JOINT_KERNEL(name, each)                                                                             \
    static void name(const group_view_t *view, const plan_run_t *run) {                                      \
        if (run->kind == KIND_FIXED) {                                                                       \
            JOINT_RUN(each, PLAIN(DOFS), size_for(DOFS));                                                    \
        } else if ((int)HINGE_ROWS > DIM && run->kind == KIND_HINGE) {                                       \
            JOINT_RUN(each, PLAIN(HINGE_ROWS), size_for(HINGE_ROWS));                                        \
        } else {                                                                                             \
            JOINT_RUN(each, PLAIN(DIM), size_for(DIM));                                                      \
        }                                                                                                    \
    }

JOINT_KERNEL(prepare, prepare_batch)
JOINT_KERNEL(warm, warm_batch)
JOINT_KERNEL(solve, solve_batch)
JOINT_KERNEL(relax, relax_batch)
JOINT_KERNEL(rewarm, rewarm_batch)
JOINT_KERNEL(store, store_batch)

static size_t batch_size(uint32_t kind) {
    return size_for(kind == KIND_BALL ? DIM : DOFS);
}

static void rebound(const group_view_t *view, const plan_run_t *run) {
    locks_rebound(view, run, batch_size(run->kind));
}

const constraint_kernels_t joint_kernels_here = {
    batch_size,
    {[PASS_PREPARE] = prepare,
     [PASS_REBOUND] = rebound,
     [PASS_WARM] = warm,
     [PASS_SOLVE] = solve,
     [PASS_RELAX] = relax,
     [PASS_REWARM] = rewarm,
     [PASS_STORE] = store},
};
