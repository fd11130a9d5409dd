// The parts of a joint's locks that all the joint kernels share, compiled once.
#include "solver/kernels/joint_aim.h"

#define LOCKS(count, sliding) ((joint_form_t){.rows = (count), .slides = (sliding)})

// Takes the bodies' masses and places, and starts the step.
void locks_load(const group_view_t *view, locks_t *locks, const plan_entry_t *entries,
                const char *const *joints, bool with_frames, stance_t *stance) {
    const solver_arrays_t *world = &view->world;
    const char *places[2][LANES];
    lane_t frames[FLOATS(joint_frames_t)];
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
        stance->frames[side] = wrot_mul_rot(rotation, frame);
        if (with_frames) locks->first_frames[side] = stance->frames[side];
    }
    mask_t moves_freely = can_move_along(locks, 0);
    EACH(i, DIM - 1) moves_freely = mask_and(moves_freely, can_move_along(locks, i + 1));
    locks->is_hemmed = mask_bits(moves_freely) != (1U << LANES) - 1;
    locks->carried = wtwist_zero();
    locks->first_between = wvec_gather_difference(places[0], places[1], offsetof(body_transform_t, center));
    stance->gap = gap_between_anchors(locks, locks->first_between);
}

void locks_follow_frames(const group_view_t *view, locks_t *locks, const plan_entry_t *entries,
                         stance_t *stance) {
    *stance = follow_bodies(view, locks, entries, true);
}

void locks_build_rows(locks_t *locks, const stance_t *stance, joint_form_t form) {
    ASSERT(form.rows ? !form.slides || form.rows == DOFS : form.slides);
    if (!form.rows) {
        build_lock_rows(locks, stance, LOCKS(0, true));
    } else if (form.slides) {
        build_lock_rows(locks, stance, LOCKS(DOFS, true));
    } else if (form.rows == DOFS) {
        build_lock_rows(locks, stance, LOCKS(DOFS, false));
    } else if ((int)HINGE_ROWS > DIM && form.rows == HINGE_ROWS) {
        build_lock_rows(locks, stance, LOCKS(HINGE_ROWS, false));
    } else {
        build_lock_rows(locks, stance, LOCKS(DIM, false));
    }
}

// The locks pass a blow on, so a ball bounces off a door as off all that the door is joined to.
FORCE_INLINE void rebound_lock_batch(const group_view_t *view, const locks_t *locks,
                                     const plan_entry_t *entries, joint_form_t form) {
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
void locks_rebound(const group_view_t *view, const plan_run_t *run, size_t size) {
    if (run->kind == KIND_DISTANCE) return;
    if (run->kind == KIND_FIXED) {
        JOINT_RUN(rebound_lock_batch, LOCKS(DOFS, false), size);
    } else if (run->kind == KIND_SLIDER || run->kind == KIND_CONFIGURABLE) {
        JOINT_RUN(rebound_lock_batch, LOCKS(DOFS, true), size);
    } else if ((int)HINGE_ROWS > DIM && (run->kind == KIND_HINGE || run->kind == KIND_DRIVEN_HINGE)) {
        JOINT_RUN(rebound_lock_batch, LOCKS(HINGE_ROWS, false), size);
    } else {
        JOINT_RUN(rebound_lock_batch, LOCKS(DIM, false), size);
    }
}

void locks_store(const group_view_t *view, const locks_t *locks, const plan_entry_t *entries, lane_t *cache) {
    store_lock_forces(view, locks, entries, cache, DOFS + 1, true);
}
