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

// ---- Aiming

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

FORCE_INLINE void locks_aim(locks_t *locks, const stance_t *stance, joint_form_t form) {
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

// Takes the bodies' masses and places, and starts the step.
FORCE_INLINE stance_t locks_load(const group_view_t *view, locks_t *locks, const plan_entry_t *entries,
                                 const char *const *joints, joint_form_t form) {
    const solver_arrays_t *world = &view->world;
    const char *places[2][LANES];
    lane_t frames[FLOATS(joint_frames_t)];
    stance_t stance;
    lane_gather(joints, offsetof(joint_t, frames), frames, FLOATS(joint_frames_t));
    EACH(side, 2) {
        EACH(i, LANES) {
            const uint32_t body = world->joint_edges[entries[i].index].body[side];
            places[side][i] = body == WORLD_BODY ? joints[i] + offsetof(joint_t, world_transform)
                                                 : (const char *)&world->transforms[body];
        }
        const wmass_t mass = side_mass(view, entries, side, NULL);
        *(side ? &locks->masses.b : &locks->masses.a) = mass.inverse_mass;
        locks->inverse_inertias[side] = mass.inverse_inertia;
        keep_inertia(&locks->turning_inertias[side], mass.inverse_inertia);
        const wrot_t rotation = wrot_gather(places[side], offsetof(body_transform_t, rotation));
        locks->arms[side] = locks->first_arms[side] =
            wrot_apply(rotation, wvec_from(&frames[(size_t)side * DIM]));
        const wrot_t frame = wrot_from(&frames[FIELD(joint_frames_t, rotations) + (size_t)side * ROT_SIZE]);
        stance.frames[side] = wrot_mul_rot(rotation, frame);
        if (has_frames(form)) locks->first_frames[side] = stance.frames[side];
    }
    mask_t moves_freely = can_move_along(locks, 0);
    EACH(i, DIM - 1) moves_freely = mask_and(moves_freely, can_move_along(locks, i + 1));
    locks->is_hemmed = mask_bits(moves_freely) != (1U << LANES) - 1;
    locks->carried = wtwist_zero();
    locks->first_between = wvec_gather_difference(places[0], places[1], offsetof(body_transform_t, center));
    stance.gap = gap_between_anchors(locks, locks->first_between);
    return stance;
}

// Turns the arms and the inertias with the bodies.
FORCE_INLINE stance_t locks_follow(const group_view_t *view, locks_t *locks, const plan_entry_t *entries,
                                   joint_form_t form) {
    stance_t stance;
    EACH(side, 2) {
        const char *turns[LANES];
        POINT_AT(turns, view->turns, entries[i].slot[side]);
        const wrot_t turn = wrot_gather(turns, 0);
        turn_inertia(&locks->turning_inertias[side], turn, &locks->inverse_inertias[side]);
        locks->arms[side] = wrot_apply(turn, locks->first_arms[side]);
        stance.frames[side] = has_frames(form) ? wrot_mul_rot(turn, locks->first_frames[side]) : turn;
    }
    const wtwists_t translations = sides_gather(view->translations, entries);
    stance.gap = gap_between_anchors(locks, wvec_add(locks->first_between, linear_difference(&translations)));
    return stance;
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

// The locks pass a blow on, so a ball bounces off a door as off all that the door is joined to.
FORCE_INLINE void locks_rebound(const group_view_t *view, const locks_t *locks, const plan_entry_t *entries,
                                joint_form_t form) {
    if (!form.rows) return;
    wrebounds_t rebounds = rebounds_gather(view, entries);
    lane_t changes[DOFS];
    along_rows(locks, anchor_velocity(locks, &rebounds.change), changes, form);
    lane_t most = lane_zero();
    EACH(i, form.rows) most = lane_max(most, lane_abs(changes[i]));
    const mask_t pushed = lane_less(lane_splat(REBOUND_TOLERANCE), most);
    if (!mask_bits(pushed)) return;
    block_solve(locks->factors, changes, form.rows);
    EACH(i, form.rows) changes[i] = lane_select(pushed, lane_neg(changes[i]), lane_zero());
    locks_push(locks, &rebounds.change, changes, form);
    rebounds_scatter(view, entries, &rebounds, pushed, lane_zero());
    group_note(view, GROUP_UNSETTLED);
}

// ---- Storing

FORCE_INLINE void store_flushed(char *const *records, size_t offset, lane_t *values, int count) {
    EACH(i, count) values[i] = lane_flush_tiny(values[i]);
    lane_scatter(records, offset, values, count);
}

// `memory` is a joint_cache_t in lanes, of which `count` floats matter.
FORCE_INLINE void locks_store(const group_view_t *view, const locks_t *locks, const plan_entry_t *entries,
                              lane_t *cache, int count, bool bears_torque) {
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
