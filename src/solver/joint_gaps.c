#include "solver/joint_gaps.h"

static bool is_far(uint32_t axis, float excess) {
    return excess >
           STRAINED_CLOSING_TIME * (axis_is_in(ANGULAR_AXES, axis) ? MAX_ALIGNING_SPEED : MAX_CLOSING_SPEED);
}

// Returns the axis that measures the error of one or more locked twists. Two leave only the third free.
static ed_joint_axis axis_of_locked_twists(uint32_t twists) {
    if (!(twists & (twists - 1))) return (ed_joint_axis)lowest_bit(twists);
    if (twists == TWIST_AXES) return ED_AXIS_ROTATION;
    return (ed_joint_axis)(ED_AXIS_SWING_X + lowest_bit(TWIST_AXES & ~twists) - ED_AXIS_ANGULAR_X);
}

static bool has_far_lock(read_axis_fn *read_axis, const joint_setup_t *setup, const joint_state_t *state) {
    const vec_t error = vec_sub(rot_unapply(state->frames[0], state->gap), setup->offsets);
    for (uint32_t axis = 0; axis < DIM; ++axis) {
        if (axis_is_in(setup->locks, axis) && is_far(axis, fabsf(vec_at(error, (int)axis)))) return true;
    }
    if (!(setup->locks & TWIST_AXES)) return false;
    const ed_joint_axis axis = axis_of_locked_twists(setup->locks & TWIST_AXES);
    return is_far(axis, fabsf(read_axis(state, axis).position));
}

static bool is_far_past_limit(read_axis_fn *read_axis, const joint_axis_t *axis, joint_state_t state) {
    if (axis->settings.limit_stiffness > 0) return false;
    state.near = axis->cache.position;
    state.aspect = cone_aspect(&axis->settings);
    const float position = read_axis(&state, (ed_joint_axis)axis->axis).position;
    return is_far(axis->axis, max_float(axis->settings.min - position, position - axis->settings.max));
}

bool joint_is_far_apart(const solver_kernels_t *kernels, const solver_arrays_t *world, uint32_t joint,
                        const pose_t bodies[2]) {
    const joint_t *record = &world->joints[joint];
    const joint_frames_t *frames = &record->frames;
    const joint_state_t state = {
        .gap = point_sub(pose_apply(bodies[1], frames->arms[1]), pose_apply(bodies[0], frames->arms[0])),
        .frames = {rot_mul(bodies[0].rotation, frames->rotations[0]),
                   rot_mul(bodies[1].rotation, frames->rotations[1])}};
    for (uint32_t i = record->setup.first_axis; i != NO_INDEX; i = world->joint_axes[i].next) {
        const joint_axis_t *axis = &world->joint_axes[i];
        if (axis_is_in(record->setup.driven, axis->axis) &&
            is_far_past_limit(kernels->read_axis, axis, state))
            return true;
    }
    return has_far_lock(kernels->read_axis, &record->setup, &state);
}
