// The parts of a joint's locks that several kernels share, compiled once. joint_locks.h has the constraints.
#include "solver/kernels/joint_breaking.h"
#include "solver/kernels/joint_lock_rows.h"

// The most that meet_in_gap changes an arm along an axis, as a fraction of its length.
#define MAX_ARM_SHIFT 0.25F

// Each body takes a share of the gap by its inverse mass times its arm's length. So a wheel that is held at
// its centre takes none: its impulse would brake it.
FORCE_INLINE void share_gap(locks_t *locks) {
    lane_t weights[2] = {locks->masses.a.at[0], locks->masses.b.at[0]};
    EACH(i, DIM - 1) {
        weights[0] = lane_max(weights[0], locks->masses.a.at[i + 1]);
        weights[1] = lane_max(weights[1], locks->masses.b.at[i + 1]);
    }
    const lane_t least = lane_splat(1e-30F);
    const lane_t of_a = lane_mul(weights[0], wvec_length(locks->arms[0]));
    const lane_t of_both = lane_add_product(of_a, weights[1], wvec_length(locks->arms[1]));
    locks->gap_share = lane_div(of_a, lane_max(of_both, least));
    locks->max_gap =
        lane_div(lane_times(of_both, MAX_ARM_SHIFT), lane_max(lane_add(weights[0], weights[1]), least));
}

void locks_load(const group_view_t *view, locks_t *locks, const plan_entry_t *entries,
                const char *const *joints, bool with_frames, joint_pose_t *pose) {
    const solver_arrays_t *world = &view->world;
    const char *transforms[2][LANES];
    lane_t frames[FLOATS(joint_frames_t)];
    lane_gather(joints, offsetof(joint_t, frames), frames, FLOATS(joint_frames_t));
    EACH(side, 2) {
        EACH(i, LANES) {
            const uint32_t body = world->joint_edges[entries[i].index].body[side];
            transforms[side][i] = body == WORLD_BODY ? joints[i] + offsetof(joint_t, world_transform)
                                                     : (const char *)&world->transforms[body];
        }
        const wmass_t mass = side_mass(view, entries, side, NULL);
        *(side ? &locks->masses.b : &locks->masses.a) = mass.inverse_mass;
        locks->inverse_inertias[side] = mass.inverse_inertia;
        rotating_inertia_init(&locks->rotating_inertias[side], mass.inverse_inertia);
        const wrot_t rotation = wrot_gather(transforms[side], offsetof(body_transform_t, rotation));
        locks->arms[side] = locks->initial_arms[side] =
            wrot_apply(rotation, wvec_from(&frames[(size_t)side * DIM]));
        const wrot_t frame = wrot_from(&frames[FIELD(joint_frames_t, rotations) + (size_t)side * ROT_SIZE]);
        pose->frames[side] = wrot_mul_rot(rotation, frame);
        if (with_frames) locks->initial_frames[side] = pose->frames[side];
    }
    mask_t moves_freely = can_move_along(locks, 0);
    EACH(i, DIM - 1) moves_freely = mask_and(moves_freely, can_move_along(locks, i + 1));
    locks->has_immobile_axis = mask_bits(moves_freely) != (1U << LANES) - 1;
    locks->can_break = any_joint_can_break(joints);
    share_gap(locks);
    locks->total_impulse = wtwist_zero();
    locks->initial_between =
        wvec_gather_difference(transforms[0], transforms[1], offsetof(body_transform_t, center));
    pose->gap = gap_between_anchors(locks, locks->initial_between);
}

void locks_rotate_with_frames(const group_view_t *view, locks_t *locks, const plan_entry_t *entries,
                              joint_pose_t *pose) {
    *pose = rotate_with_bodies(view, locks, entries, true);
}

void locks_build_rows(locks_t *locks, const joint_pose_t *pose, joint_variant_t variant) {
    ASSERT(variant.rows ? !variant.slides || variant.rows == DOFS : variant.slides);
    if (!variant.rows) {
        build_lock_rows(locks, pose, LOCKS(0, true));
    } else if (variant.slides) {
        build_lock_rows(locks, pose, LOCKS(DOFS, true));
    } else if (variant.rows == DOFS) {
        build_lock_rows(locks, pose, LOCKS(DOFS, false));
    } else if ((int)HINGE_ROWS > DIM && variant.rows == HINGE_ROWS) {
        build_lock_rows(locks, pose, LOCKS(HINGE_ROWS, false));
    } else {
        build_lock_rows(locks, pose, LOCKS(DIM, false));
    }
}

void locks_mark_strain(const group_view_t *view, const locks_t *locks, const plan_entry_t *entries, int rows,
                       const lane_t *limit_time) {
    lane_t apart = limit_time ? lane_times(*limit_time, 1 / STRAINED_CLOSING_TIME) : lane_zero();
    if (rows) apart = lane_max(apart, distance_apart(locks, 1 / STRAINED_CLOSING_TIME, LOCKS(rows, false)));
    for (uint32_t bits = mask_bits(lane_less(lane_splat(1), apart)); bits; bits &= bits - 1) {
        EACH(side, 2) {
            const uint32_t slot = entries[lowest_bit(bits)].slot[side];
            if (slot - FIRST_SLOT < view->dynamic_count) view->strained[slot] = true;
        }
    }
}

// Solves J dv = 0 for a round of impacts. The locks so pass an impact on, and a ball bounces off a door as
// off all that the door is joined to.
FORCE_INLINE void solve_impact_batch(const group_view_t *view, locks_t *locks, const plan_entry_t *entries,
                                     joint_variant_t variant) {
    wimpacts_t impacts = impacts_gather(view, entries);
    lane_t changes[DOFS];
    along_rows(locks, anchor_velocity(locks, &impacts.change), changes, variant);
    lane_t most = lane_zero();
    EACH(i, variant.rows) most = lane_max(most, lane_abs(changes[i]));
    mask_t pushed = lane_less(lane_splat(IMPACT_TOLERANCE), most);
    if (!mask_bits(pushed)) return;
    block_solve(locks->factors, changes, variant.rows);
    EACH(i, variant.rows) changes[i] = lane_select(pushed, lane_neg(changes[i]), lane_zero());
    wtwist_t impulse = {locks_force(locks, changes, variant),
                        add_locks_torque(wangular_zero(), locks, changes, variant)};
    if (locks->can_break) {
        const lane_t share = bearable_share(view, entries, &locks->total_impulse, &impulse, true);
        EACH(i, variant.rows) changes[i] = lane_mul(changes[i], share);
        impulse = wtwist_scale(impulse, share);
        pushed = mask_and(pushed, lane_is_positive(share));
        if (!mask_bits(pushed)) return;
    }
    locks->total_impulse =
        wtwist_select(pushed, wtwist_add(locks->total_impulse, impulse), locks->total_impulse);
    apply_lock_impulses(locks, &impacts.change, changes, variant);
    impacts_scatter(view, entries, &impacts, pushed, lane_zero());
    group_set(view, GROUP_HAS_WORK_LEFT);
}

void locks_solve_impacts(const group_view_t *view, const plan_run_t *run, size_t size) {
    if (run->kind == KIND_DISTANCE) return;
    if (run->kind == KIND_FIXED) {
        JOINT_RUN(solve_impact_batch, LOCKS(DOFS, false), size);
    } else if (run->kind == KIND_SLIDER || run->kind == KIND_CONFIGURABLE) {
        JOINT_RUN(solve_impact_batch, LOCKS(DOFS, true), size);
    } else if ((int)HINGE_ROWS > DIM && (run->kind == KIND_HINGE || run->kind == KIND_DRIVEN_HINGE)) {
        JOINT_RUN(solve_impact_batch, LOCKS(HINGE_ROWS, false), size);
    } else {
        JOINT_RUN(solve_impact_batch, LOCKS(DIM, false), size);
    }
}

lane_t locks_bear(const group_view_t *view, locks_t *locks, const plan_entry_t *entries,
                  const wtwist_t *impulse, int rows, bool is_final) {
    const lane_t share = bearable_share(view, entries, &locks->total_impulse, impulse, is_final);
    const mask_t is_cut = lane_less(share, lane_splat(1));
    if (!mask_bits(is_cut)) return share;
    for (int i = 0; i < rows; ++i)
        locks->impulses[i] = lane_mul(locks->impulses[i], share);
    const wtwists_t back = response_to(locks, wtwist_scale(*impulse, lane_sub(share, lane_splat(1))));
    const wtwists_t v = sides_gather(view->velocities, entries);
    sides_scatter(view->velocities, entries,
                  (wtwists_t){wtwist_select(is_cut, wtwist_add(v.a, back.a), v.a),
                              wtwist_select(is_cut, wtwist_add(v.b, back.b), v.b)});
    return share;
}

void locks_store(const group_view_t *view, const locks_t *locks, const plan_entry_t *entries, lane_t *cache) {
    store_lock_forces(view, locks, entries, cache, DOFS + 1, true);
}
