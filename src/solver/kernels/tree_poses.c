// The poses of the joints in trees: their levers, their errors C, and the velocities that close them.
//
// Bodies turn as they move, so J v = 0 would open a joint by h times its *curvature*,
//
//     curvature = (C(x + h v) - C(x)) / h - J v,
//
// and taking out the new J v would then cost energy. So the solve pass demands J v + curvature = -C / h, with
// the curvature of a guess at v. The joint ends the sub-step closed, and the relax pass leaves J v = 0 there.
// That is Hans Andersen's RATTLE (1983), which conserves angular momentum and has no drift of energy.
#include "solver/kernels/tree_batch.h"

// In metres. Both impulses act at the parent's anchor, which conserves angular momentum, unless that is
// farther than this from the child's.
#define MAX_PIVOT_SHIFT 0.01F

#define MIN_SWING_LENGTH 0.01F // m; a shorter distance joint has the geometric stiffness of one this long

// Where a joint's two ends are, as PARENT and CHILD.
typedef struct node_pose {
    wvec_t gap; // from the parent's anchor to the child's
    wrot_t frames[2];
} node_pose_t;

FORCE_INLINE node_pose_t node_pose_at(const node_batch_t *batch, wvec_t gap, const wrot_t *rotations) {
    node_pose_t pose = {gap, {rotations[PARENT], rotations[CHILD]}};
    if (batch->has_frames)
        EACH(end, 2) pose.frames[end] = wrot_mul_rot(rotations[end], batch->initial_frames[end]);
    return pose;
}

FORCE_INLINE joint_pose_t as_a_and_b(const node_batch_t *batch, const node_pose_t *pose) {
    const mask_t child_is_b = lane_is_positive(batch->sign);
    return (joint_pose_t){wvec_scale(pose->gap, batch->sign),
                          {wrot_select(child_is_b, pose->frames[PARENT], pose->frames[CHILD]),
                           wrot_select(child_is_b, pose->frames[CHILD], pose->frames[PARENT])}};
}

void nodes_joint_pose(const nodes_t *nodes, joint_pose_t *pose) {
    const node_pose_t own = node_pose_at(nodes->batch, nodes->batch->gap, nodes->batch->rotations);
    *pose = as_a_and_b(nodes->batch, &own);
}

// Returns a point joint's angular C: the small rotation from where the child should be to where it is.
FORCE_INLINE wangular_t misalignment(const node_pose_t *pose, uint32_t kind) {
    if (kind == NODE_FIXED)
        return wrot_small_angle(wrot_mul_rot(pose->frames[CHILD], wrot_inverse(pose->frames[PARENT])));
    return kind == NODE_HINGE ? hinge_misalignment(pose->frames[PARENT], pose->frames[CHILD])
                              : wangular_zero();
}

// ---- Following the bodies

// An impulse P at the end of an arm r resists turning with the stiffness P r / h. `slide` lengthens both
// arms.
FORCE_INLINE void set_stiffness(node_batch_t *batch, lane_t slide, lane_t linear, float h) {
    EACH(end, 2) {
        const lane_t angular = lane_times(lane_add(wvec_length(batch->initial_arms[end]), slide), h);
        batch->stiffness[end][STIFFNESS_ANGULAR] = angular;
        batch->stiffness[end][STIFFNESS_OVER_INERTIA] = lane_mul(angular, batch->inverse_moments[end]);
        batch->stiffness[end][STIFFNESS_LINEAR] = linear;
    }
}

// A distance joint of length l also resists moving sideways, with the stiffness P / (l h).
static void set_general_levers(const nodes_t *nodes, const wvec_t *between) {
    node_batch_t *batch = nodes->batch;
    const bool is_ground = nodes->run->kind == NODE_GROUND_LOOP;
    batch->levers[PARENT] = is_ground ? wvec_zero() : *between;
    batch->levers[CHILD] = is_ground ? wvec_sub(wvec_zero(), *between) : wvec_zero();
    const wvec_t arm = is_ground ? wvec_add(batch->arms[PARENT], batch->gap) : batch->arms[CHILD];
    nodes->rows->to_anchor = wvec_select(lane_is_positive(batch->sign), arm, wvec_sub(arm, batch->gap));
    const lane_t length = wvec_length(batch->gap);
    const lane_t linear =
        lane_div(lane_splat(nodes->view->step.h), lane_max(length, lane_splat(MIN_SWING_LENGTH)));
    const mask_t swings = nodes->rows->has_distance;
    set_stiffness(batch, lane_select(swings, lane_zero(), length), lane_select(swings, linear, lane_zero()),
                  nodes->view->step.h);
}

void nodes_set_pose(const nodes_t *nodes, const wvec_t *between) {
    node_batch_t *batch = nodes->batch;
    EACH(end, 2) batch->arms[end] = wrot_apply(batch->rotations[end], batch->initial_arms[end]);
    batch->gap = wvec_add(wvec_sub(*between, batch->arms[PARENT]), batch->arms[CHILD]);
    const node_pose_t pose = node_pose_at(batch, batch->gap, batch->rotations);
    if (is_point_kind(nodes->run->kind)) {
        wvec_t shift;
        EACH(i, DIM)
        shift.at[i] = lane_clamp(batch->gap.at[i], lane_splat(-MAX_PIVOT_SHIFT), lane_splat(MAX_PIVOT_SHIFT));
        batch->levers[PARENT] = batch->arms[PARENT];
        batch->levers[CHILD] = wvec_sub(batch->arms[CHILD], shift);
        batch->error = (wtwist_t){batch->gap, misalignment(&pose, nodes->run->kind)};
        if (nodes->run->kind == NODE_HINGE) batch->axis = hinge_axis(pose.frames[CHILD]);
        if (!batch->is_factored) set_stiffness(batch, lane_zero(), lane_zero(), nodes->view->step.h);
    } else {
        set_general_levers(nodes, between);
    }
    if (!nodes->rows) return;
    const joint_pose_t joint_pose = as_a_and_b(batch, &pose);
    rows_measure(nodes, &joint_pose);
}

void nodes_follow_bodies(const nodes_t *nodes) {
    node_batch_t *batch = nodes->batch;
    EACH(end, 2) {
        const char *rotations[LANES];
        POINT_AT(rotations, nodes->view->rotations, nodes->entries[i].slot[end]);
        batch->rotations[end] = wrot_gather(rotations, 0);
    }
    rotate_inertia(&batch->rotating_inertia, batch->rotations[CHILD], &batch->inertia);
    if (nodes->run->kind == NODE_FREE) return;
    const wtwists_t translations = sides_gather(nodes->view->translations, nodes->entries);
    const wvec_t between = wvec_add(batch->initial_between, linear_difference(&translations));
    nodes_set_pose(nodes, &between);
}

// ---- Looking ahead

// `drift` is null if no lane drifts.
FORCE_INLINE void publish_guess(const nodes_t *nodes, const drift_t *drift) {
    node_batch_t *batch = nodes->batch;
    const mask_t drifting = drifts(&batch->gyroscope);
    wrot_t rotation = batch->rotations[CHILD];
    if (mask_bits(drifting) != (1U << LANES) - 1)
        rotation =
            wrot_integrate(rotation, wangular_scale(batch->guess.angular, lane_splat(nodes->view->step.h)));
    if (drift) rotation = wrot_select(drifting, rotation_after_drift(drift), rotation);
    batch->guessed_rotation = rotation;
    if (!nodes->run->has_children) return;
    char *records[LANES];
    POINT_AT(records, nodes->records, i);
    wtwist_scatter(records, offsetof(node_record_t, guess), batch->guess);
    lane_scatter(records, offsetof(node_record_t, guessed_rotation), rotation.at, ROT_SIZE);
}

void nodes_publish_guesses(const nodes_t *first, const nodes_t *end) {
    const lane_t h = lane_splat(first->view->step.h);
    for (const nodes_t *nodes = first; nodes < end;) {
        drift_t pending[DRIFTS_AT_ONCE];
        const nodes_t *owners[DRIFTS_AT_ONCE];
        uint32_t count = 0;
        for (; nodes < end && count < DRIFTS_AT_ONCE; ++nodes) {
            const node_batch_t *batch = nodes->batch;
            if (mask_bits(drifts(&batch->gyroscope))) {
                drift_begin(&pending[count], &batch->gyroscope, batch->rotations[CHILD], batch->guess.angular,
                            h);
                owners[count++] = nodes;
            } else {
                publish_guess(nodes, NULL);
            }
        }
        drifts_finish(pending, count, h);
        for (uint32_t i = 0; i < count; ++i)
            publish_guess(owners[i], &pending[i]);
    }
}

// Gathers the parents' guesses and both guessed rotations. The ground keeps the velocity that it has.
FORCE_INLINE wtwist_t gather_guesses(const nodes_t *nodes, wrot_t *rotations) {
    const char *records[LANES];
    rotations[CHILD] = nodes->batch->guessed_rotation;
    POINT_AT_LINKED(records, nodes, parent);
    rotations[PARENT] = wrot_gather(records, offsetof(node_record_t, guessed_rotation));
    const wtwist_t guess = wtwist_gather(records, offsetof(node_record_t, guess));
    if (!nodes->run->has_ground) return guess;
    const mask_t is_ground = lanes_of_roots(nodes);
    const wtwist_t velocity = side_gather(nodes->view->velocities, nodes->entries, PARENT);
    const wangular_t turn = wangular_scale(velocity.angular, lane_splat(nodes->view->step.h));
    rotations[PARENT] =
        wrot_select(is_ground, wrot_integrate(nodes->batch->rotations[PARENT], turn), rotations[PARENT]);
    return wtwist_select(is_ground, velocity, guess);
}

// Returns the rate at which a point joint's error closes: within the sub-step, unless it is far apart.
FORCE_INLINE lane_t closing_rate(wtwist_t error, float inverse_h) {
    const lane_t time_sq = closing_time_sq(error);
    const mask_t is_far = lane_less(lane_splat(1), lane_times(time_sq, inverse_h * inverse_h));
    if (!mask_bits(is_far)) return lane_splat(inverse_h);
    return lane_select(is_far, lane_inverse_or_zero(lane_sqrt(time_sq)), lane_splat(inverse_h));
}

void nodes_aim(const nodes_t *nodes) {
    node_batch_t *batch = nodes->batch;
    const step_settings_t *step = &nodes->view->step;
    wrot_t rotations[2];
    const wtwist_t of_parent = gather_guesses(nodes, rotations);
    wvec_t opening = wvec_scale(wvec_sub(batch->guess.linear, of_parent.linear), lane_splat(step->h));
    EACH(end, 2) {
        const wvec_t swing = wvec_sub(wrot_apply(rotations[end], batch->initial_arms[end]), batch->arms[end]);
        opening = end == CHILD ? wvec_add(opening, swing) : wvec_sub(opening, swing);
    }
    const node_pose_t pose = node_pose_at(batch, wvec_add(batch->gap, opening), rotations);
    const wtwist_t guess = relative_at_pivot(batch, of_parent, batch->guess);
    if (nodes->rows && nodes->run->kind != NODE_HINGE) {
        const joint_pose_t joint_pose = as_a_and_b(batch, &pose);
        rows_aim(nodes, &joint_pose, &guess);
    }
    if (!is_point_kind(nodes->run->kind)) return;
    const wtwist_t growth = {opening,
                             wangular_sub(misalignment(&pose, nodes->run->kind), batch->error.angular)};
    const wtwist_t curvature = wtwist_sub(wtwist_scale(growth, lane_splat(step->inverse_h)), guess);
    const wtwist_t closing = wtwist_scale(batch->error, closing_rate(batch->error, step->inverse_h));
    set_correction(nodes, wtwist_add(wtwist_add(batch->relative, curvature), closing));
}
