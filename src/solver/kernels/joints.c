// Ball and hinge joints. A joint's rows are solved together: first one along each of the world's axes, which
// hold the anchors together, and then a hinge's.
//
// Unlike a contact's, a joint's levers and inertias follow the bodies in every sub-step. Without that a taut
// chain would shake, and a precessing body gain energy.
#include "solver/kernels/block.h"

#include DIM_HEADER(solver, hinge.h)
#include DIM_HEADER(solver, spin.h)

enum { HINGE_ROWS = MAX_JOINT_ROWS - DIM };

typedef struct joint_batch {
    inverse_masses_t masses;
    winertia_t inverse_inertias[2];
    wvec_t first_between, first_arms[2]; // as the step began
    wvec_t arms[2];
    lane_t errors[MAX_JOINT_ROWS], impulses[MAX_JOINT_ROWS];
    wangular_t owed[2]; // the spins that the next warm start lacks
    turning_inertia_t turning_inertias[2];
    lane_t factors[TRIANGLE(MAX_JOINT_ROWS)];
    // A ball joint's batch ends here.
    wrot_t first_frames[2];
    wangular_t axes[2];
} joint_batch_t;

FORCE_INLINE size_t size_for(int rows) {
    return rows > DIM ? sizeof(joint_batch_t) : offsetof(joint_batch_t, first_frames);
}

FORCE_INLINE wangular_t angular_impulse(const joint_batch_t *batch, const lane_t *impulses, int side,
                                        int rows) {
    wangular_t sum = wvec_cross(batch->arms[side], wvec_from(impulses));
    EACH(i, rows - DIM) sum = wangular_add_scaled(sum, batch->axes[i], impulses[DIM + i]);
    return sum;
}

FORCE_INLINE wangular_t spin_from(const joint_batch_t *batch, const lane_t *impulses, int side, int rows) {
    return winertia_apply(batch->inverse_inertias[side], angular_impulse(batch, impulses, side, rows));
}

FORCE_INLINE void turn_bodies(wtwists_t *v, wangular_t spin_a, wangular_t spin_b) {
    v->a.angular = wangular_sub(v->a.angular, spin_a);
    v->b.angular = wangular_add(v->b.angular, spin_b);
}

// Each row's speed, from the bodies' spins alone.
FORCE_INLINE void turning_speeds(const joint_batch_t *batch, wangular_t spin_a, wangular_t spin_b,
                                 lane_t *speeds, int rows) {
    const wvec_t anchors =
        wvec_sub(wangular_cross(spin_b, batch->arms[1]), wangular_cross(spin_a, batch->arms[0]));
    EACH(i, DIM) speeds[i] = anchors.at[i];
    EACH(i, rows - DIM) speeds[DIM + i] = wangular_dot(batch->axes[i], wangular_sub(spin_b, spin_a));
}

// Locks can leave a joint with rows that depend on each other, and an error that no impulse removes. The
// impulse would then grow without bound, so such rows are made a little harder to move. Warm starting makes
// up for that.
FORCE_INLINE void pad_locked_rows(const joint_batch_t *batch, lane_t *coupling, int rows) {
    const lane_t share = lane_splat(0.02F);
    lane_t trace = lane_zero();
    EACH(i, DIM) trace = lane_add(trace, coupling[triangle_at(i, i)]);
    EACH(i, DIM) {
        const mask_t is_free = lane_is_positive(lane_add(batch->masses.a.at[i], batch->masses.b.at[i]));
        lane_t *diagonal = &coupling[triangle_at(i, i)];
        *diagonal = lane_select(is_free, *diagonal, lane_add_product(*diagonal, trace, share));
    }
    if (rows == DIM) return;
    const winertia_t both = winertia_add(batch->inverse_inertias[0], batch->inverse_inertias[1]);
    lane_t least = both.at[0];
    lane_t most = both.at[0];
    EACH(i, ANGULAR_DIM) {
        least = lane_min(least, both.at[i]);
        most = lane_max(most, both.at[i]);
    }
    EACH(i, rows - DIM) {
        lane_t *diagonal = &coupling[triangle_at(DIM + i, DIM + i)];
        *diagonal = lane_select(lane_is_positive(least), *diagonal, lane_add_product(*diagonal, most, share));
    }
}

// Column j of the coupling is the speeds that a unit impulse on row j gives.
FORCE_INLINE void factor_rows(joint_batch_t *batch, int rows) {
    lane_t coupling[TRIANGLE(MAX_JOINT_ROWS)];
    EACH(j, rows) {
        wangular_t spins[2];
        EACH(side, 2) {
            const wangular_t lever = j < DIM ? wvec_cross_axis(batch->arms[side], j) : batch->axes[j - DIM];
            spins[side] = winertia_apply(batch->inverse_inertias[side], lever);
        }
        lane_t speeds[MAX_JOINT_ROWS];
        turning_speeds(batch, wangular_sub(wangular_zero(), spins[0]), spins[1], speeds, rows);
        if (j < DIM) speeds[j] = lane_add(speeds[j], lane_add(batch->masses.a.at[j], batch->masses.b.at[j]));
        EACH(i, rows - j) coupling[triangle_at(j + i, j)] = speeds[j + i];
    }
    pad_locked_rows(batch, coupling, rows);
    block_factor(coupling, rows);
    EACH(i, TRIANGLE(rows)) batch->factors[i] = coupling[i];
}

FORCE_INLINE void aim(joint_batch_t *batch, wvec_t between, const wrot_t *frames, int rows) {
    const wvec_t gap = wvec_add(wvec_sub(between, batch->arms[0]), batch->arms[1]);
    EACH(i, DIM) batch->errors[i] = gap.at[i];
    if (rows > DIM) aim_hinge(frames[0], frames[1], batch->axes, &batch->errors[rows - HINGE_ROWS]);
    factor_rows(batch, rows);
}

FORCE_INLINE void prepare_batch(const group_view_t *view, joint_batch_t *batch, const plan_entry_t *entries,
                                int rows) {
    const solver_arrays_t *world = &view->world;
    const char *joints[LANES];
    const char *places[2][LANES];
    lane_t frames[FLOATS(joint_frames_t)];
    POINT_AT(joints, world->joints, entries[i].index);
    lane_gather(joints, offsetof(joint_t, frames), frames, FLOATS(joint_frames_t));
    lane_gather(joints, offsetof(joint_t, forces), batch->impulses, rows);
    EACH(i, rows) batch->impulses[i] = lane_times(batch->impulses[i], view->step.h);
    EACH(side, 2) {
        EACH(i, LANES) {
            const uint32_t body = world->joint_links[entries[i].index].body[side];
            places[side][i] = (const char *)(body == WORLD_BODY ? &world->joints[entries[i].index].world_place
                                                                : &world->places[body]);
        }
        const wmass_t mass = side_mass(view, entries, side, NULL);
        *(side ? &batch->masses.b : &batch->masses.a) = mass.inverse_mass;
        batch->inverse_inertias[side] = mass.inverse_inertia;
        keep_inertia(&batch->turning_inertias[side], mass.inverse_inertia);
        const wrot_t rotation = wrot_gather(places[side], offsetof(body_place_t, rotation));
        batch->arms[side] = batch->first_arms[side] =
            wrot_apply(rotation, wvec_from(&frames[(size_t)side * DIM]));
        const wrot_t frame = wrot_from(&frames[FIELD(joint_frames_t, rotations) + (size_t)side * ROT_SIZE]);
        if (rows > DIM) batch->first_frames[side] = wrot_mul_rot(rotation, frame);
    }
    batch->first_between = wvec_gather_difference(places[0], places[1], offsetof(body_place_t, center));
    aim(batch, batch->first_between, batch->first_frames, rows);
}

FORCE_INLINE void push(const joint_batch_t *batch, wtwists_t *v, const lane_t *impulses, int rows) {
    linear_push(&batch->masses, v, wvec_from(impulses));
    turn_bodies(v, spin_from(batch, impulses, 0, rows), spin_from(batch, impulses, 1, rows));
}

FORCE_INLINE void warm_batch(const group_view_t *view, const joint_batch_t *batch,
                             const plan_entry_t *entries, int rows) {
    wtwists_t v = sides_gather(view->velocities, entries);
    push(batch, &v, batch->impulses, rows);
    sides_scatter(view->velocities, entries, v);
}

FORCE_INLINE void rewarm_batch(const group_view_t *view, const joint_batch_t *batch,
                               const plan_entry_t *entries, int rows) {
    (void)rows;
    wtwists_t v = sides_gather(view->velocities, entries);
    turn_bodies(&v, batch->owed[0], batch->owed[1]);
    sides_scatter(view->velocities, entries, v);
}

// The part of its spring that a joint may use, so that one that has been pulled far apart flings nothing. It
// scales the leak as it does the pull, so the force that the joint can bear stays the same.
FORCE_INLINE lane_t spring_share(const joint_batch_t *batch, float rate, int rows) {
    const wvec_t gap = wvec_from(batch->errors);
    lane_t haste_sq = lane_times(wvec_dot(gap, gap), 1 / (MAX_CLOSING_SPEED * MAX_CLOSING_SPEED));
    EACH(i, rows - DIM)
    haste_sq =
        lane_add_product(haste_sq, batch->errors[DIM + i],
                         lane_times(batch->errors[DIM + i], 1 / (MAX_ALIGNING_SPEED * MAX_ALIGNING_SPEED)));
    return lane_div(lane_splat(1), lane_max(lane_times(lane_sqrt(haste_sq), rate), lane_splat(1)));
}

// Rigid, and with no regard to the errors, if `soft` is null.
FORCE_INLINE void solve_rows(const group_view_t *view, joint_batch_t *batch, const plan_entry_t *entries,
                             const softness_t *soft, int rows) {
    wtwists_t v = sides_gather(view->velocities, entries);
    lane_t changes[MAX_JOINT_ROWS];
    turning_speeds(batch, v.a.angular, v.b.angular, changes, rows);
    const wvec_t linear = linear_difference(&v);
    EACH(i, DIM) changes[i] = lane_add(changes[i], linear.at[i]);
    const lane_t share = soft ? spring_share(batch, soft->rate, rows) : lane_zero();
    if (soft) EACH(i, rows)
    changes[i] = lane_add_product(changes[i], batch->errors[i], lane_times(share, soft->rate));
    block_solve(batch->factors, changes, rows);
    EACH(i, rows) {
        changes[i] = soft ? lane_sub_product(lane_times(changes[i], -soft->gain), batch->impulses[i],
                                             lane_times(share, soft->leak))
                          : lane_neg(changes[i]);
        batch->impulses[i] = lane_add(batch->impulses[i], changes[i]);
    }
    push(batch, &v, changes, rows);
    sides_scatter(view->velocities, entries, v);
}

FORCE_INLINE void solve_batch(const group_view_t *view, joint_batch_t *batch, const plan_entry_t *entries,
                              int rows) {
    const softness_t soft = view->step.joint;
    solve_rows(view, batch, entries, &soft, rows);
}

// The bodies will repeat the last sub-step's impulses through the old levers, so the difference is owed to
// them.
FORCE_INLINE void relax_batch(const group_view_t *view, joint_batch_t *batch, const plan_entry_t *entries,
                              int rows) {
    wangular_t applied[2];
    wrot_t frames[2];
    EACH(side, 2) {
        const char *turns[LANES];
        POINT_AT(turns, view->turns, entries[i].slot[side]);
        const wrot_t turn = wrot_gather(turns, 0);
        applied[side] = spin_from(batch, batch->impulses, side, rows);
        turn_inertia(&batch->turning_inertias[side], turn, &batch->inverse_inertias[side]);
        batch->arms[side] = wrot_apply(turn, batch->first_arms[side]);
        frames[side] = rows > DIM ? wrot_mul_rot(turn, batch->first_frames[side]) : turn;
    }
    const wtwists_t shifts = sides_gather(view->shifts, entries);
    aim(batch, wvec_add(batch->first_between, linear_difference(&shifts)), frames, rows);
    EACH(side, 2)
    batch->owed[side] = wangular_sub(spin_from(batch, batch->impulses, side, rows), applied[side]);
    solve_rows(view, batch, entries, NULL, rows);
}

FORCE_INLINE void store_batch(const group_view_t *view, const joint_batch_t *batch,
                              const plan_entry_t *entries, int rows) {
    lane_t forces[MAX_JOINT_ROWS];
    EACH(i, rows) forces[i] = lane_flush_tiny(lane_times(batch->impulses[i], view->step.inverse_h));
    joint_forces_t nowhere;
    char *records[LANES];
    POINT_AT_USED(records, entries, view->world.joints, forces, nowhere);
    lane_scatter(records, 0, forces, rows);
}

// Defines a kernel that calls `each(view, batch, entries, rows)` with `rows` as a constant.
#define JOINT_RUN(each, rows)                                                                                \
    for (uint32_t index = 0; index < run->batch_count; ++index) {                                            \
        each(view, batch_memory(view, run, index, size_for(rows)), batch_entries(view, run, index), rows);   \
    }

#define JOINT_KERNEL(name, each)                                                                             \
    static void name(const group_view_t *view, const plan_run_t *run) {                                      \
        if (HINGE_ROWS > 0 && run->kind == KIND_HINGE) {                                                     \
            JOINT_RUN(each, MAX_JOINT_ROWS)                                                                  \
        } else {                                                                                             \
            JOINT_RUN(each, DIM)                                                                             \
        }                                                                                                    \
    }

JOINT_KERNEL(prepare, prepare_batch)
JOINT_KERNEL(warm, warm_batch)
JOINT_KERNEL(solve, solve_batch)
JOINT_KERNEL(relax, relax_batch)
JOINT_KERNEL(rewarm, rewarm_batch)
JOINT_KERNEL(store, store_batch)

static size_t batch_size(uint32_t kind) {
    return size_for(kind == KIND_HINGE ? MAX_JOINT_ROWS : DIM);
}

const constraint_kernels_t joint_kernels_here = {
    batch_size,
    {[PASS_PREPARE] = prepare,
     [PASS_WARM] = warm,
     [PASS_SOLVE] = solve,
     [PASS_RELAX] = relax,
     [PASS_REWARM] = rewarm,
     [PASS_STORE] = store},
};
