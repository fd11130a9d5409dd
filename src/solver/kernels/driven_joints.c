// Joints with limits, motors or springs: ball, hinge, distance, slider (prismatic), wheel and configurable
// (6DOF). joint_locks.h has their locks, joint_axis.h their driven axes, and joint_drive_rows.h their drives.
//
// An axis acts through the locks: its impulse comes with the locks' reaction, which keeps their speeds as
// they are. For the axis's row J and the locks' rows J_L, let B = J_L M^-1 J^T. Then a unit impulse on the
// axis has
//
//     reaction = -K_L^-1 B,    K = J M^-1 J^T - B^T K_L^-1 B,
//
// which is a Schur complement. So an axis has the effective mass that it really moves, such as a door's about
// its hinge and not about its centre, and is exact in one iteration. The reaction stays a part of the axis's
// impulse. As a part of the locks', it would be softened, and a small body on a long arm would sag.
//
// A batch visits each axis and each drive that any of its lanes has. A drive's rows act through the locks
// too.
#include "solver/kernels/joint_axis.h"
#include "solver/kernels/joint_drive_rows.h"
#include "solver/kernels/joint_lock_rows.h"
#include "solver/kernels/joint_springs.h"

#define BALL ((joint_variant_t){DIM, false, BALL_AXES})
#define HINGE ((joint_variant_t){HINGE_ROWS, false, AXIS_BIT(ED_AXIS_ANGLE)})
#define DISTANCE ((joint_variant_t){0, true, AXIS_BIT(ED_AXIS_DISTANCE)})
#define CONFIGURABLE ((joint_variant_t){DOFS, true, ALL_AXES})

typedef struct driven_batch {
    locks_t locks;
    uint32_t axis_count, drive_count;
    uint32_t spring_count; // of the axes for which is_block_spring holds
    axis_batch_t axes[];   // followed by the drives
} driven_batch_t;

FORCE_INLINE drive_rows_t *first_drive_rows(driven_batch_t *batch) {
    return (drive_rows_t *)(batch->axes + batch->axis_count);
}

#define FOR_EACH_DRIVE(rows, batch)                                                                          \
    for (drive_rows_t * (rows) = first_drive_rows(batch);                                                    \
         (rows) < first_drive_rows(batch) + (batch)->drive_count; ++(rows))

#define FOR_EACH_AXIS(axis, batch)                                                                           \
    for (axis_batch_t * (axis) = (batch)->axes; (axis) < (batch)->axes + (batch)->axis_count; ++(axis))

static size_t driven_batch_size(uint32_t kind) {
    uint32_t axes = AXIS_BIT(0);
    if (kind == KIND_DRIVEN_BALL) axes = BALL_AXES;
    if (kind == KIND_SLIDER) axes = SLIDER_AXES;
    if (kind == KIND_CONFIGURABLE) axes = ALL_AXES;
    size_t drives = kind == KIND_SLIDER || kind == KIND_CONFIGURABLE ? DRIVE_COUNT : DRIVE_COUNT / 2;
    if (kind == KIND_DISTANCE) drives = 0;
    size_t size = sizeof(driven_batch_t) + drives * sizeof(drive_rows_t);
    for (; axes; axes &= axes - 1)
        size += sizeof(axis_batch_t);
    return size;
}

FORCE_INLINE bool is_angular(const axis_batch_t *axis, joint_variant_t variant) {
    return !variant.slides || axis_is_in(variant.driven & ANGULAR_AXES, axis->axis);
}

FORCE_INLINE lane_t axis_speed(const locks_t *locks, const axis_batch_t *axis, const wtwists_t *v,
                               joint_variant_t variant) {
    return is_angular(axis, variant)
               ? wangular_dot(axis->measure.along.angular, wangular_sub(v->b.angular, v->a.angular))
               : wvec_dot(axis->measure.along.linear, anchor_velocity(locks, v).linear);
}

// ---- All of a joint's impulses together

FORCE_INLINE wtwist_t whole_impulse(driven_batch_t *batch, joint_variant_t variant) {
    wtwist_t sum = locks_impulse(&batch->locks, variant);
    FOR_EACH_AXIS(axis, batch) {
        if (axis->is_idle) continue;
        const lane_t impulse = lane_add(lane_add(axis->impulses[0], axis->impulses[1]), axis->impulses[2]);
        sum = wtwist_add(sum, wtwist_scale(axis->unit, impulse));
    }
    FOR_EACH_DRIVE(rows, batch)
    sum = wtwist_add(sum, drive_rows_impulse(rows, drive_parts(&rows->drive, rows->drive.impulse)));
    return sum;
}

// ---- Building the axes' rows

// Returns the relative velocity at the anchor that a unit impulse gives, with no locks.
FORCE_INLINE wtwist_t free_velocity(const locks_t *locks, wtwist_t along, bool angular) {
    if (angular) {
        const wangular_t spin_a = winertia_apply(locks->inverse_inertias[0], along.angular);
        return velocity_from_spins(locks, wangular_sub(wangular_zero(), spin_a),
                                   winertia_apply(locks->inverse_inertias[1], along.angular));
    }
    const wtwists_t response = response_to(locks, (wtwist_t){along.linear, wangular_zero()});
    return anchor_velocity(locks, &response);
}

// Returns a unit impulse along one half of `along`, with the locks' reaction. If the locks leave it no
// freedom, all that remains of its K is rounding, so this also gives a floor for K.
FORCE_INLINE wtwist_t unit_with_reaction(const locks_t *locks, wtwist_t along, bool angular, lane_t *least,
                                         joint_variant_t variant) {
    const wtwist_t unit =
        angular ? (wtwist_t){wvec_zero(), along.angular} : (wtwist_t){along.linear, wangular_zero()};
    *least = lane_zero();
    if (!variant.rows) return unit;
    const wtwist_t velocity = free_velocity(locks, along, angular);
    *least = lane_times(angular ? wangular_dot(along.angular, velocity.angular)
                                : wvec_dot(along.linear, velocity.linear),
                        4e-6F);
    lane_t reaction[DOFS];
    along_rows(locks, velocity, reaction, variant);
    block_solve(locks->factors, reaction, variant.rows);
    EACH(i, variant.rows) reaction[i] = lane_neg(reaction[i]);
    const wvec_t force = locks_force(locks, reaction, variant);
    return (wtwist_t){variant.slides ? wvec_add(unit.linear, force) : force,
                      add_locks_torque(unit.angular, locks, reaction, variant)};
}

// Finds the locks' reaction and the axis's K.
FORCE_INLINE void build_axis_row_for(const locks_t *locks, axis_batch_t *axis, joint_variant_t variant) {
    lane_t least;
    axis->unit = unit_with_reaction(locks, axis->measure.along, is_angular(axis, variant), &least, variant);
    axis->response = response_to(locks, axis->unit);
    axis->inverse_mass = lane_max(axis_speed(locks, axis, &axis->response, variant), least);
    axis->mass = lane_inverse_or_zero(axis->inverse_mass);
}

// The passes share this one compiled copy of each variant.
static void build_axis_row(const locks_t *locks, axis_batch_t *axis, joint_variant_t variant) {
    if (!variant.rows) {
        build_axis_row_for(locks, axis, DISTANCE);
    } else if (variant.slides) {
        build_axis_row_for(locks, axis, CONFIGURABLE);
    } else if ((int)HINGE_ROWS > DIM && variant.rows == HINGE_ROWS) {
        build_axis_row_for(locks, axis, HINGE);
    } else {
        build_axis_row_for(locks, axis, BALL);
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

FORCE_INLINE void build_axis_rows(driven_batch_t *batch, const joint_pose_t *pose, joint_variant_t variant) {
    const wrot_t rotation = relative_rotation(pose);
    FOR_EACH_AXIS(axis, batch) {
        axis_measure(axis, pose, &rotation);
        axis->is_idle = axis_may_idle(axis);
        if (!axis->is_idle) build_axis_row(&batch->locks, axis, variant);
    }
}

// ---- The drives' rows

// Finds the locks' reaction and the column of K for each of a drive's directions.
FORCE_INLINE void build_drive_rows_for(const locks_t *locks, drive_rows_t *rows, joint_variant_t variant) {
    const drive_batch_t *drive = &rows->drive;
    const bool angular = !variant.slides || drive_is_angular(drive->drive);
    for (int j = 0; j < DIM; ++j) {
        lane_t least = lane_zero();
        wvec_t column = wvec_zero();
        rows->units[j] = wtwist_zero();
        if (mask_bits(lane_is_positive(wvec_dot(drive->directions[j], drive->directions[j])))) {
            rows->units[j] =
                unit_with_reaction(locks, drive_twist(drive, drive->directions[j]), angular, &least, variant);
            const wtwists_t response = response_to(locks, rows->units[j]);
            column = drive_parts(drive, drive_half(drive, anchor_velocity(locks, &response)));
        }
        for (int i = j; i < DIM; ++i)
            rows->coupling[triangle_at(i, j)] =
                i == j ? lane_add(lane_max(column.at[i], lane_zero()), least) : column.at[i];
    }
}

static void build_drive_rows(driven_batch_t *batch, const joint_pose_t *pose, float h,
                             joint_variant_t variant) {
    FOR_EACH_DRIVE(rows, batch) {
        rows->last_error = rows->drive.error;
        drive_measure(&rows->drive, pose, h);
        if (variant.slides) {
            build_drive_rows_for(&batch->locks, rows, CONFIGURABLE);
        } else if ((int)HINGE_ROWS > DIM && variant.rows == HINGE_ROWS) {
            build_drive_rows_for(&batch->locks, rows, HINGE);
        } else {
            build_drive_rows_for(&batch->locks, rows, BALL);
        }
    }
}

static void solve_drives(driven_batch_t *batch, wtwists_t *v, float h, bool relaxes) {
    const locks_t *locks = &batch->locks;
    FOR_EACH_DRIVE(rows, batch) {
        const wvec_t change =
            drive_rows_solve(rows, drive_half(&rows->drive, anchor_velocity(locks, v)), h, relaxes);
        const wtwists_t response = response_to(locks, drive_rows_impulse(rows, change));
        *v = (wtwists_t){wtwist_add(v->a, response.a), wtwist_add(v->b, response.b)};
    }
}

// ---- Preparing

static void load_axes(const group_view_t *view, driven_batch_t *batch, const plan_entry_t *entries) {
    uint32_t wanted = 0;
    EACH(i, LANES)
    wanted |= entry_is_used(&entries[i]) ? view->world.joints[entries[i].index].setup.driven : 0;
    batch->spring_count = 0;
    for (batch->axis_count = 0; wanted; wanted &= wanted - 1) {
        axis_batch_t *axis = &batch->axes[batch->axis_count++];
        axis_load_from_joints(view, axis, entries, lowest_bit(wanted));
        batch->spring_count += is_block_spring(axis);
    }
}

static void load_lock_selection(locks_t *locks, const char *const *joints) {
    lane_gather(joints, offsetof(joint_t, setup.offsets), locks->offsets.at, DIM);
    load_locked_rows(joints, locks->is_locked, &locks->camber);
}

static void load_drives(const group_view_t *view, driven_batch_t *batch, const plan_entry_t *entries,
                        const joint_pose_t *pose) {
    const locks_t *locks = &batch->locks;
    batch->drive_count = 0;
    for (uint32_t wanted = drives_of_batch(view, entries); wanted; wanted &= wanted - 1) {
        const drive_bodies_t bodies = {
            {{locks->masses.a, locks->inverse_inertias[0]}, {locks->masses.b, locks->inverse_inertias[1]}},
            {locks->arms[0], locks->arms[1]}};
        drive_batch_t *drive = &first_drive_rows(batch)[batch->drive_count++].drive;
        drive_load(view, drive, entries, lowest_bit(wanted));
        drive_weigh(drive, pose, &bodies);
        soften_spring(&drive->stiffness, &drive->damping, drive->inverse_mass, view->step.h);
        drive->error = wvec_zero();
    }
}

static void mark_strain(const group_view_t *view, driven_batch_t *batch, const plan_entry_t *entries,
                        int rows) {
    lane_t limit_time = lane_zero();
    FOR_EACH_AXIS(axis, batch) limit_time = lane_max(time_to_reach_limit(axis), limit_time);
    locks_mark_strain(view, &batch->locks, entries, rows, &limit_time);
}

// A sliding joint's rows may change, or flip with a quaternion's sign. So its cache is a force and a torque
// in the world's axes.
FORCE_INLINE void prepare_driven_batch(const group_view_t *view, driven_batch_t *batch,
                                       const plan_entry_t *entries, joint_variant_t variant) {
    locks_t *locks = &batch->locks;
    const char *joints[LANES];
    POINT_AT(joints, view->world.joints, entries[i].index);
    load_axes(view, batch, entries);
    FOR_EACH_AXIS(axis, batch) ASSERT(axis_is_in(variant.driven, axis->axis));
    if (variant.slides && variant.rows) load_lock_selection(locks, joints);
    joint_pose_t pose;
    locks_load(view, locks, entries, joints, has_frames(variant), &pose);
    locks_build_rows(locks, &pose, variant);
    build_axis_rows(batch, &pose, variant);
    if (view->strained) mark_strain(view, batch, entries, variant.rows);
    load_drives(view, batch, entries, &pose);
    if (batch->drive_count) build_drive_rows(batch, &pose, view->step.h, variant);
    lane_t forces[DOFS];
    lane_gather(joints, offsetof(joint_t, cache), forces, DOFS);
    if (variant.slides)
        along_rows(locks, (wtwist_t){wvec_from(forces), wangular_from(forces + DIM)}, forces, variant);
    EACH(i, variant.rows) locks->impulses[i] = lane_times(forces[i], view->step.h);
}

// ---- The sub-steps

// An axis that only other lanes drive adds zeros, which can change the sign of a zero. This makes all +0.
FORCE_INLINE void scatter_without_negative_zeros(const group_view_t *view, const plan_entry_t *entries,
                                                 wtwists_t v) {
    sides_scatter(view->velocities, entries,
                  (wtwists_t){wtwist_add(v.a, wtwist_zero()), wtwist_add(v.b, wtwist_zero())});
}

FORCE_INLINE void warm_start_driven_batch(const group_view_t *view, driven_batch_t *batch,
                                          const plan_entry_t *entries, joint_variant_t variant) {
    const locks_t *locks = &batch->locks;
    const wtwist_t impulse = whole_impulse(batch, variant);
    wtwists_t v = sides_gather(view->velocities, entries);
    apply_linear_impulse(&locks->masses, &v, impulse.linear);
    apply_spins(&v, spin_from_whole(locks, impulse, 0), spin_from_whole(locks, impulse, 1));
    scatter_without_negative_zeros(view, entries, v);
}

FORCE_INLINE void correct_driven_batch(const group_view_t *view, const driven_batch_t *batch,
                                       const plan_entry_t *entries, joint_variant_t variant) {
    (void)variant;
    const locks_t *locks = &batch->locks;
    wtwists_t v = sides_gather(view->velocities, entries);
    apply_linear_impulse(&locks->masses, &v, locks->linear_correction);
    apply_spins(&v, locks->corrections[0], locks->corrections[1]);
    scatter_without_negative_zeros(view, entries, v);
}

// Scales all of a joint's impulses to what it can bear.
static void bear_driven_batch(const group_view_t *view, driven_batch_t *batch, const plan_entry_t *entries,
                              wtwist_t whole, int lock_rows, bool is_final) {
    const lane_t share = locks_bear(view, &batch->locks, entries, &whole, lock_rows, is_final);
    FOR_EACH_AXIS(axis, batch) {
        EACH(row, AXIS_ROWS) axis->impulses[row] = lane_mul(axis->impulses[row], share);
    }
    FOR_EACH_DRIVE(rows, batch) rows->drive.impulse = wvec_scale(rows->drive.impulse, share);
}

FORCE_INLINE void solve_driven_rows(const group_view_t *view, driven_batch_t *batch,
                                    const plan_entry_t *entries, bool relaxes, joint_variant_t variant) {
    const axis_pass_t pass = {view->step.h, view->step.inverse_h, view->step.joint, relaxes};
    locks_t *locks = &batch->locks;
    wtwists_t v = sides_gather(view->velocities, entries);
    locks_solve(locks, &v, relaxes ? NULL : &pass.soft, variant);
    if (batch->drive_count) solve_drives(batch, &v, pass.h, relaxes);
    if (batch->spring_count > 1) solve_spring_block(locks, batch->axes, batch->axis_count, &pass, &v);
    FOR_EACH_AXIS(axis, batch) {
        const lane_t speed = axis_speed(locks, axis, &v, variant);
        if (axis->is_idle) {
            if (axis_stays_clear(axis, &pass, speed)) continue;
            axis->is_idle = false;
            build_axis_row(locks, axis, variant);
        }
        const lane_t change = relaxes ? relax_axis(view, axis, speed) : solve_axis(view, axis, speed);
        v.a = wtwist_add(v.a, wtwist_scale(axis->response.a, change));
        v.b = wtwist_add(v.b, wtwist_scale(axis->response.b, change));
    }
    scatter_without_negative_zeros(view, entries, v);
    if (locks->can_break)
        bear_driven_batch(view, batch, entries, whole_impulse(batch, variant), variant.rows, relaxes);
}

FORCE_INLINE void solve_driven_batch(const group_view_t *view, driven_batch_t *batch,
                                     const plan_entry_t *entries, joint_variant_t variant) {
    solve_driven_rows(view, batch, entries, false, variant);
}

// The bodies' warm start repeats the last sub-step's impulses along the old Jacobians, so this records the
// difference that the new ones make. The force changes too, since an axis's reaction turns with the joint.
FORCE_INLINE void relax_driven_batch(const group_view_t *view, driven_batch_t *batch,
                                     const plan_entry_t *entries, joint_variant_t variant) {
    locks_t *locks = &batch->locks;
    const wtwist_t before = whole_impulse(batch, variant);
    const wtwist_t of_locks = locks_impulse(locks, variant);
    EACH(side, 2) locks->corrections[side] = spin_from_whole(locks, before, side);
    joint_pose_t pose;
    locks_update(view, locks, entries, &pose, variant);
    build_axis_rows(batch, &pose, variant);
    if (batch->drive_count) build_drive_rows(batch, &pose, view->step.h, variant);
    if (variant.slides) along_rows(locks, of_locks, locks->impulses, variant);
    const wtwist_t after = whole_impulse(batch, variant);
    EACH(side, 2)
    locks->corrections[side] = wangular_sub(spin_from_whole(locks, after, side), locks->corrections[side]);
    locks->linear_correction = wvec_sub(after.linear, before.linear);
    // What this sub-step has given so far was along the old Jacobians.
    locks->total_impulse = wtwist_add(locks->total_impulse, wtwist_sub(before, after));
    solve_driven_rows(view, batch, entries, true, variant);
    locks->total_impulse = wtwist_add(locks->total_impulse, whole_impulse(batch, variant));
}

// ---- Storing

FORCE_INLINE void store_driven_batch(const group_view_t *view, driven_batch_t *batch,
                                     const plan_entry_t *entries, joint_variant_t variant) {
    const locks_t *locks = &batch->locks;
    const wtwist_t whole = locks_impulse(locks, variant);
    lane_t forces[DOFS + 1];
    forces[DOFS] = lane_zero();
    EACH(i, DOFS) {
        const lane_t of_row = i < variant.rows ? locks->impulses[i] : lane_zero();
        const lane_t of_whole = i < DIM ? whole.linear.at[i] : whole.angular.at[i - DIM];
        forces[i] = lane_times(variant.slides ? of_whole : of_row, view->step.inverse_h);
    }
    locks_store(view, locks, entries, forces);
    FOR_EACH_AXIS(axis, batch) axis_store(view, axis, entries);
    FOR_EACH_DRIVE(rows, batch) drive_store(view, &rows->drive, entries);
}

#define DRIVEN_KERNEL(name, each)                                                                            \
    static void name(const group_view_t *view, const plan_run_t *run) {                                      \
        const size_t size = driven_batch_size(run->kind);                                                    \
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

DRIVEN_KERNEL(prepare_driven_joints, prepare_driven_batch)
DRIVEN_KERNEL(warm_start_driven_joints, warm_start_driven_batch)
DRIVEN_KERNEL(solve_driven_joints, solve_driven_batch)
DRIVEN_KERNEL(relax_driven_joints, relax_driven_batch)
DRIVEN_KERNEL(correct_driven_joints, correct_driven_batch)
DRIVEN_KERNEL(store_driven_joints, store_driven_batch)

static void solve_driven_impacts(const group_view_t *view, const plan_run_t *run) {
    locks_solve_impacts(view, run, driven_batch_size(run->kind));
}

const constraint_kernels_t driven_joint_kernels_here = {
    driven_batch_size,
    {[PASS_PREPARE] = prepare_driven_joints,
     [PASS_SOLVE_IMPACTS] = solve_driven_impacts,
     [PASS_WARM_START] = warm_start_driven_joints,
     [PASS_SOLVE] = solve_driven_joints,
     [PASS_RELAX] = relax_driven_joints,
     [PASS_CORRECT_WARM_START] = correct_driven_joints,
     [PASS_STORE] = store_driven_joints},
};
