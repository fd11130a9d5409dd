// Joints with limits, motors or springs.
//
// An axis acts through the locks: its impulse comes with the impulses that keep their speeds as they are. So
// it feels the mass that it really moves, such as a door's about its hinge and not about its centre, and is
// exact in one pass. Those impulses stay the axis's own. As the locks', they would leak, and a small body on
// a long arm would sag.
//
// A batch visits each axis that any of its lanes drives.
#include "solver/kernels/joint_aim.h"
#include "solver/kernels/joint_axis.h"

#define BALL ((joint_form_t){DIM, false, BALL_AXES})
#define HINGE ((joint_form_t){HINGE_ROWS, false, AXIS_BIT(ED_AXIS_ANGLE)})
#define DISTANCE ((joint_form_t){0, true, AXIS_BIT(ED_AXIS_DISTANCE)})
#define CONFIGURABLE ((joint_form_t){DOFS, true, ALL_AXES})

typedef struct driven_batch {
    locks_t locks;
    uint32_t axis_count;
    axis_batch_t axes[];
} driven_batch_t;

#define FOR_EACH_AXIS(axis, batch)                                                                           \
    for (axis_batch_t * (axis) = (batch)->axes; (axis) < (batch)->axes + (batch)->axis_count; ++(axis))

static size_t batch_size(uint32_t kind) {
    uint32_t axes = AXIS_BIT(0);
    if (kind == KIND_DRIVEN_BALL) axes = BALL_AXES;
    if (kind == KIND_SLIDER) axes = SLIDER_AXES;
    if (kind == KIND_CONFIGURABLE) axes = ALL_AXES;
    size_t size = sizeof(driven_batch_t);
    for (; axes; axes &= axes - 1)
        size += sizeof(axis_batch_t);
    return size;
}

FORCE_INLINE bool turns(const axis_batch_t *axis, joint_form_t form) {
    return !form.slides || axis_is_in(form.driven & TURNING_AXES, axis->axis);
}

FORCE_INLINE lane_t axis_speed(const locks_t *locks, const axis_batch_t *axis, const wtwists_t *v,
                               joint_form_t form) {
    return turns(axis, form)
               ? wangular_dot(axis->measure.along.angular, wangular_sub(v->b.angular, v->a.angular))
               : wvec_dot(axis->measure.along.linear, anchor_velocity(locks, v).linear);
}

// ---- All of a joint's impulses together

FORCE_INLINE wtwist_t locks_impulse(const locks_t *locks, joint_form_t form) {
    return (wtwist_t){locks_force(locks, locks->impulses, form),
                      add_locks_torque(wangular_zero(), locks, locks->impulses, form)};
}

FORCE_INLINE wtwist_t whole_impulse(driven_batch_t *batch, joint_form_t form) {
    wtwist_t sum = locks_impulse(&batch->locks, form);
    FOR_EACH_AXIS(axis, batch) {
        if (axis->is_idle) continue;
        const lane_t impulse = lane_add(lane_add(axis->impulses[0], axis->impulses[1]), axis->impulses[2]);
        sum = wtwist_add(sum, wtwist_scale(axis->unit, impulse));
    }
    return sum;
}

FORCE_INLINE wangular_t spin_from_whole(const locks_t *locks, wtwist_t impulse, int side) {
    return winertia_apply(locks->inverse_inertias[side],
                          wangular_add(wvec_cross(locks->arms[side], impulse.linear), impulse.angular));
}

// ---- Aiming

// A lane that does not drive an axis gets a row of zeros for it.
static void measure_axes(driven_batch_t *batch, const stance_t *stance) {
    const wrot_t rotation = stance_rotation(stance);
    FOR_EACH_AXIS(axis, batch) {
        wtwist_t *along = &axis->measure.along;
        axis->last_position = axis->measure.position;
        if (axis_is_in(TURNING_AXES, axis->axis)) {
            measure_angle(stance, rotation, axis->axis, &axis->measure);
            along->angular = wangular_select(axis->is_driven, along->angular, wangular_zero());
        } else {
            measure_shift(stance, axis->axis, &axis->measure);
            along->linear = wvec_select(axis->is_driven, along->linear, wvec_zero());
        }
    }
}

FORCE_INLINE wtwists_t response_to(const locks_t *locks, wtwist_t impulse) {
    return (wtwists_t){{wvec_mul(locks->masses.a, wvec_sub(wvec_zero(), impulse.linear)),
                        wangular_sub(wangular_zero(), spin_from_whole(locks, impulse, 0))},
                       {wvec_mul(locks->masses.b, impulse.linear), spin_from_whole(locks, impulse, 1)}};
}

// The velocity at the anchor that a unit impulse along an axis gives, with no locks.
FORCE_INLINE wtwist_t free_velocity(const locks_t *locks, const axis_batch_t *axis, joint_form_t form) {
    const wtwist_t along = axis->measure.along;
    if (turns(axis, form)) {
        const wangular_t spin_a = winertia_apply(locks->inverse_inertias[0], along.angular);
        return turning_velocity(locks, wangular_sub(wangular_zero(), spin_a),
                                winertia_apply(locks->inverse_inertias[1], along.angular));
    }
    const wtwists_t response = response_to(locks, (wtwist_t){along.linear, wangular_zero()});
    return anchor_velocity(locks, &response);
}

// If the locks leave an axis no freedom, all that remains of its inverse mass is rounding. Hence the floor.
FORCE_INLINE void aim_axis_as(const locks_t *locks, axis_batch_t *axis, joint_form_t form) {
    const wtwist_t along = axis->measure.along;
    wtwist_t unit = turns(axis, form) ? (wtwist_t){wvec_zero(), along.angular}
                                      : (wtwist_t){along.linear, wangular_zero()};
    lane_t least = lane_zero();
    if (form.rows) {
        const wtwist_t velocity = free_velocity(locks, axis, form);
        least = lane_times(turns(axis, form) ? wangular_dot(along.angular, velocity.angular)
                                             : wvec_dot(along.linear, velocity.linear),
                           4e-6F);
        lane_t answer[DOFS];
        along_rows(locks, velocity, answer, form);
        block_solve(locks->factors, answer, form.rows);
        EACH(i, form.rows) answer[i] = lane_neg(answer[i]);
        const wvec_t force = locks_force(locks, answer, form);
        unit = (wtwist_t){form.slides ? wvec_add(unit.linear, force) : force,
                          add_locks_torque(unit.angular, locks, answer, form)};
    }
    axis->unit = unit;
    axis->response = response_to(locks, unit);
    axis->inverse_mass = lane_max(axis_speed(locks, axis, &axis->response, form), least);
    axis->mass = lane_inverse_or_zero(axis->inverse_mass);
}

// Not inlined: several passes of each variant need it.
static void aim_axis(const locks_t *locks, axis_batch_t *axis, joint_form_t form) {
    if (!form.rows) {
        aim_axis_as(locks, axis, DISTANCE);
    } else if (form.slides) {
        aim_axis_as(locks, axis, CONFIGURABLE);
    } else if ((int)HINGE_ROWS > DIM && form.rows == HINGE_ROWS) {
        aim_axis_as(locks, axis, HINGE);
    } else {
        aim_axis_as(locks, axis, BALL);
    }
}

static lane_t solve_axis(const group_view_t *view, axis_batch_t *axis, lane_t speed) {
    const axis_pass_t pass = {view->step.h, view->step.inverse_h, view->step.joint, false};
    return axis_solve(axis, &pass, speed);
}

static lane_t relax_axis(const group_view_t *view, axis_batch_t *axis, lane_t speed) {
    const axis_pass_t pass = {view->step.h, view->step.inverse_h, view->step.joint, true};
    return axis_solve(axis, &pass, speed);
}

FORCE_INLINE void aim(driven_batch_t *batch, const stance_t *stance, joint_form_t form) {

    measure_axes(batch, stance);
    FOR_EACH_AXIS(axis, batch) {
        axis->is_idle = axis_may_idle(axis);
        if (!axis->is_idle) aim_axis(&batch->locks, axis, form);
    }
}

// ---- Preparing

static void load_axes(const group_view_t *view, driven_batch_t *batch, const plan_entry_t *entries) {
    const joint_axis_t idle = idle_axis();
    const joint_axis_t *all = view->world.joint_axes;
    uint32_t driven[LANES];
    uint32_t next[LANES];
    uint32_t wanted = 0;
    EACH(i, LANES) {
        const joint_setup_t *setup = &view->world.joints[entries[i].index].setup;
        driven[i] = entry_is_used(&entries[i]) ? setup->driven : 0;
        next[i] = setup->first_axis;
        wanted |= driven[i];
    }
    for (batch->axis_count = 0; wanted; wanted &= wanted - 1) {
        axis_batch_t *axis = &batch->axes[batch->axis_count++];
        const char *records[LANES];
        float flags[LANES];
        axis->axis = lowest_bit(wanted);
        for (int i = 0; i < LANES; ++i) {
            const bool drives = axis_is_in(driven[i], axis->axis);
            while (drives && all[next[i]].axis != axis->axis)
                next[i] = all[next[i]].next;
            axis->records[i] = drives ? next[i] : NO_INDEX;
            records[i] = (const char *)(drives ? &all[next[i]] : &idle);
            flags[i] = drives ? 1.0F : 0.0F;
        }
        axis->is_driven = lane_is_positive(lane_load(flags));
        axis_load(axis, records, view->step.h);
    }
}

FORCE_INLINE mask_t lanes_locking(const char *const *joints, uint32_t lock) {
    float flags[LANES];
    EACH(i, LANES) flags[i] = ((const joint_t *)joints[i])->setup.locks & lock ? 1.0F : 0.0F;
    return lane_is_positive(lane_load(flags));
}

static void load_choice_of_locks(locks_t *locks, const char *const *joints) {
    lane_gather(joints, offsetof(joint_t, setup.offsets), locks->offsets.at, DIM);
    for (int row = 0; row < DOFS; ++row) {
        const uint32_t lock = AXIS_BIT(row < DIM ? row : FIRST_TWIST_AXIS + row - DIM);
        locks->is_locked[row] = lanes_locking(joints, row == DIM ? lock | CAMBER_LOCK : lock);
    }
    locks->camber = lanes_locking(joints, CAMBER_LOCK);
}

// Chosen rows may change, or flip with a quaternion's sign. So what is kept of them is a force and a torque.
FORCE_INLINE void prepare_batch(const group_view_t *view, driven_batch_t *batch, const plan_entry_t *entries,
                                joint_form_t form) {
    locks_t *locks = &batch->locks;
    const char *joints[LANES];
    POINT_AT(joints, view->world.joints, entries[i].index);
    load_axes(view, batch, entries);
    if (form.slides && form.rows) load_choice_of_locks(locks, joints);
    stance_t stance;
    locks_load(view, locks, entries, joints, has_frames(form), &stance);
    locks_build_rows(locks, &stance, form);
    aim(batch, &stance, form);
    lane_t forces[DOFS];
    lane_gather(joints, offsetof(joint_t, cache), forces, DOFS);
    if (form.slides)
        along_rows(locks, (wtwist_t){wvec_from(forces), wangular_from(forces + DIM)}, forces, form);
    EACH(i, form.rows) locks->impulses[i] = lane_times(forces[i], view->step.h);
}

// ---- The sub-steps

// An axis that only other lanes drive adds zeros, which can change the sign of a zero. This makes all +0.
FORCE_INLINE void scatter_evenly(const group_view_t *view, const plan_entry_t *entries, wtwists_t v) {
    sides_scatter(view->velocities, entries,
                  (wtwists_t){wtwist_add(v.a, wtwist_zero()), wtwist_add(v.b, wtwist_zero())});
}

FORCE_INLINE void warm_batch(const group_view_t *view, driven_batch_t *batch, const plan_entry_t *entries,
                             joint_form_t form) {
    const locks_t *locks = &batch->locks;
    const wtwist_t impulse = whole_impulse(batch, form);
    wtwists_t v = sides_gather(view->velocities, entries);
    linear_push(&locks->masses, &v, impulse.linear);
    turn_bodies(&v, spin_from_whole(locks, impulse, 0), spin_from_whole(locks, impulse, 1));
    scatter_evenly(view, entries, v);
}

FORCE_INLINE void rewarm_batch(const group_view_t *view, const driven_batch_t *batch,
                               const plan_entry_t *entries, joint_form_t form) {
    const locks_t *locks = &batch->locks;
    wtwists_t v = sides_gather(view->velocities, entries);
    if (form.slides) linear_push(&locks->masses, &v, locks->owed_push);
    turn_bodies(&v, locks->owed[0], locks->owed[1]);
    scatter_evenly(view, entries, v);
}

FORCE_INLINE void solve_rows(const group_view_t *view, driven_batch_t *batch, const plan_entry_t *entries,
                             bool relaxes, joint_form_t form) {
    const axis_pass_t pass = {view->step.h, view->step.inverse_h, view->step.joint, relaxes};
    locks_t *locks = &batch->locks;
    wtwists_t v = sides_gather(view->velocities, entries);
    locks_solve(locks, &v, relaxes ? NULL : &pass.soft, form);
    FOR_EACH_AXIS(axis, batch) {
        const lane_t speed = axis_speed(locks, axis, &v, form);
        if (axis->is_idle) {
            if (axis_stays_clear(axis, &pass, speed)) continue;
            axis->is_idle = false;
            aim_axis(locks, axis, form);
        }
        const lane_t change = relaxes ? relax_axis(view, axis, speed) : solve_axis(view, axis, speed);
        v.a = wtwist_add(v.a, wtwist_scale(axis->response.a, change));
        v.b = wtwist_add(v.b, wtwist_scale(axis->response.b, change));
    }
    scatter_evenly(view, entries, v);
}

FORCE_INLINE void solve_batch(const group_view_t *view, driven_batch_t *batch, const plan_entry_t *entries,
                              joint_form_t form) {
    solve_rows(view, batch, entries, false, form);
}

// The bodies will repeat the last sub-step's impulses along the old rows, so the difference is owed to them.
FORCE_INLINE void relax_batch(const group_view_t *view, driven_batch_t *batch, const plan_entry_t *entries,
                              joint_form_t form) {
    locks_t *locks = &batch->locks;
    const wtwist_t before = whole_impulse(batch, form);
    const wtwist_t of_locks = locks_impulse(locks, form);
    EACH(side, 2) locks->owed[side] = spin_from_whole(locks, before, side);
    stance_t stance;
    locks_update(view, locks, entries, &stance, form);
    aim(batch, &stance, form);
    if (form.slides) along_rows(locks, of_locks, locks->impulses, form);
    const wtwist_t after = whole_impulse(batch, form);
    EACH(side, 2) locks->owed[side] = wangular_sub(spin_from_whole(locks, after, side), locks->owed[side]);
    if (form.slides) locks->owed_push = wvec_sub(after.linear, before.linear);
    solve_rows(view, batch, entries, true, form);
    locks->carried = wtwist_add(locks->carried, whole_impulse(batch, form));
}

// ---- Storing

static void store_axes(const group_view_t *view, driven_batch_t *batch, const plan_entry_t *entries) {
    joint_axis_t nowhere;
    nowhere.cache = (axis_cache_t){0};
    FOR_EACH_AXIS(axis, batch) {
        char *records[LANES];
        lane_t cache[FLOATS(axis_cache_t)];
        EACH(i, LANES) {
            const bool is_kept = axis->records[i] != NO_INDEX && entry_is_used(&entries[i]);
            records[i] = (char *)(is_kept ? &view->world.joint_axes[axis->records[i]] : &nowhere);
        }
        EACH(row, AXIS_ROWS) cache[row] = lane_times(axis->impulses[row], view->step.inverse_h);
        learn_forces(view, records, offsetof(joint_axis_t, cache), cache, AXIS_ROWS);
        cache[FIELD(axis_cache_t, position)] = axis->measure.position;
        store_flushed(records, offsetof(joint_axis_t, cache), cache, FLOATS(axis_cache_t));
    }
}

FORCE_INLINE void store_batch(const group_view_t *view, driven_batch_t *batch, const plan_entry_t *entries,
                              joint_form_t form) {
    const locks_t *locks = &batch->locks;
    const wtwist_t whole = locks_impulse(locks, form);
    lane_t forces[DOFS + 1];
    forces[DOFS] = lane_zero();
    EACH(i, DOFS) {
        const lane_t of_row = i < form.rows ? locks->impulses[i] : lane_zero();
        const lane_t of_whole = i < DIM ? whole.linear.at[i] : whole.angular.at[i - DIM];
        forces[i] = lane_times(form.slides ? of_whole : of_row, view->step.inverse_h);
    }
    locks_store(view, locks, entries, forces);
    store_axes(view, batch, entries);
}

#define DRIVEN_KERNEL(name, each)                                                                            \
    static void name(const group_view_t *view, const plan_run_t *run) {                                      \
        const size_t size = batch_size(run->kind);                                                           \
        if (run->kind == KIND_DRIVEN_BALL) {                                                                 \
            JOINT_RUN(each, BALL, size);                                                                     \
        } else if ((int)HINGE_ROWS > DIM && run->kind == KIND_DRIVEN_HINGE) {                                \
            JOINT_RUN(each, HINGE, size);                                                                    \
        } else if (run->kind == KIND_DISTANCE) {                                                             \
            JOINT_RUN(each, DISTANCE, size);                                                                 \
        } else {                                                                                             \
            JOINT_RUN(each, CONFIGURABLE, size);                                                             \
        }                                                                                                    \
    }

DRIVEN_KERNEL(prepare, prepare_batch)
DRIVEN_KERNEL(warm, warm_batch)
DRIVEN_KERNEL(solve, solve_batch)
DRIVEN_KERNEL(relax, relax_batch)
DRIVEN_KERNEL(rewarm, rewarm_batch)
DRIVEN_KERNEL(store, store_batch)

static void rebound(const group_view_t *view, const plan_run_t *run) {
    locks_rebound(view, run, batch_size(run->kind));
}

const constraint_kernels_t driven_joint_kernels_here = {
    batch_size,
    {[PASS_PREPARE] = prepare,
     [PASS_REBOUND] = rebound,
     [PASS_WARM] = warm,
     [PASS_SOLVE] = solve,
     [PASS_RELAX] = relax,
     [PASS_REWARM] = rewarm,
     [PASS_STORE] = store},
};
