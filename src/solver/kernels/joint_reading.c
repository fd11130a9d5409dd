// Reads a joint axis's position and speed between steps, with the same arithmetic as the solver.
#include "solver/kernels/joint_axis.h"

static wrot_t splat_rotation(rot_t rotation) {
    float parts[ROT_SIZE];
    wrot_t result;
    rot_store(parts, rotation);
    EACH(i, ROT_SIZE) result.at[i] = lane_splat(parts[i]);
    return result;
}

static wangular_t splat_angular(angular_t angular) {
    float parts[ANGULAR_DIM];
    wangular_t result;
    angular_store(parts, angular);
    EACH(i, ANGULAR_DIM) result.at[i] = lane_splat(parts[i]);
    return result;
}

static float first_lane(lane_t lanes) {
    float values[LANES];
    lane_store(values, lanes);
    return values[0];
}

axis_reading_t read_axis_here(const joint_state_t *state, ed_joint_axis axis) {
    const joint_pose_t pose = {wvec_splat(state->gap),
                               {splat_rotation(state->frames[0]), splat_rotation(state->frames[1])}};
    measure_t measure = {.position = lane_splat(state->near), .aspect = lane_splat(state->aspect)};
    lane_t speed;
    if (axis_is_in(ANGULAR_AXES, axis)) {
        measure_angle(&pose, relative_rotation(&pose), axis, &measure);
        speed = wangular_dot(measure.along.angular, splat_angular(state->velocity.angular));
    } else {
        measure_linear_axis(&pose, axis, &measure);
        speed = wvec_dot(measure.along.linear, wvec_splat(state->velocity.linear));
    }
    return (axis_reading_t){first_lane(measure.position), first_lane(speed)};
}
