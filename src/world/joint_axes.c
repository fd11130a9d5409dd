#include "world/joint_axes.h"

#include "world/joint_drives.h"
#include "world/joint_frames.h"
#include DIM_HEADER(world, joint_types.h)

// ---- The lists

joint_axis_t *joint_find_axis(const world_t *world, uint32_t joint, uint32_t wanted) {
    FOR_EACH_JOINT_AXIS(axis, world, joint) {
        if (axis->axis == wanted) return axis;
    }
    return NULL;
}

bool joint_reserve_axes(world_t *world, uint32_t count) {
    return world->joints.spare_axes.count >= count || RESERVE_MORE(&world->heap, world->joints.axes, count);
}

joint_axis_t *joint_add_axis(world_t *world, uint32_t joint, uint32_t axis) {
    ASSERT(axis < AXIS_COUNT && !joint_find_axis(world, joint, axis));
    ASSERT(world->joints.spare_axes.count || world->joints.axes.count < world->joints.axes.capacity);
    joint_store_t *joints = &world->joints;
    const uint32_t index = joints->spare_axes.count ? joints->spare_axes.first : joints->axes.count++;
    joint_axis_t *added = &joints->axes.data[index];
    if (joints->spare_axes.count)
        joints->spare_axes = (edge_list_t){added->next, joints->spare_axes.count - 1};
    uint32_t *next_link = &joints->records.data[joint].setup.first_axis;
    while (*next_link != NO_INDEX && joints->axes.data[*next_link].axis < axis)
        next_link = &joints->axes.data[*next_link].next;
    *added = idle_axis();
    added->axis = (uint8_t)axis;
    added->next = *next_link;
    *next_link = index;
    return added;
}

bool joint_add_idle_axis(world_t *world, uint32_t joint, ed_joint_axis axis) {
    return joint_reserve_axes(world, 1) && joint_add_axis(world, joint, axis);
}

void joint_drop_axes(world_t *world, uint32_t joint) {
    joint_store_t *joints = &world->joints;
    uint32_t *first = &joints->records.data[joint].setup.first_axis;
    while (*first != NO_INDEX) {
        const uint32_t index = *first;
        *first = joints->axes.data[index].next;
        joints->axes.data[index].next = joints->spare_axes.first;
        joints->spare_axes = (edge_list_t){index, joints->spare_axes.count + 1};
    }
}

// ---- Reading

// Returns the stored position by which an angle is unwrapped past whole turns, or null if there is none.
static float *unwrap_reference(const world_t *world, uint32_t joint, uint32_t axis) {
    joint_t *record = &world->joints.records.data[joint];
    if (axis_is_in(record->setup.driven, axis)) return &joint_find_axis(world, joint, axis)->cache.position;
    const bool is_plain_hinge = world->joints.infos.data[joint].kind == PLAIN_HINGE_KIND;
    return is_plain_hinge && axis == ED_AXIS_ANGLE ? &record->cache.angle : NULL;
}

void joint_unwrap_near(world_t *world, uint32_t joint, uint32_t axis, float near) {
    float *reference = unwrap_reference(world, joint, axis);
    if (reference) *reference = near;
}

void joint_unwrap_into_limits(world_t *world, uint32_t joint) {
    FOR_EACH_JOINT_AXIS(axis, world, joint) {
        const float min = axis->settings.min;
        const float max = axis->settings.max;
        if (axis_is_in(TWIST_AXES, axis->axis) && (min > -INFINITY || max < INFINITY))
            joint_unwrap_near(world, joint, axis->axis,
                              max - min < 2 * PI ? (min + max) / 2 : clamp_float(0, min, max));
    }
}

static vec_t velocity_at(const world_t *world, uint32_t body, point_t point) {
    const twist_t *velocity = &world->bodies.dynamics.data[body].velocity;
    const vec_t arm = point_sub(point, world->bodies.transforms.data[body].center);
    return vec_add(velocity->linear, angular_cross(velocity->angular, arm));
}

static joint_state_t present_state(const world_t *world, uint32_t joint) {
    const uint32_t *bodies = world->joints.graph.edges.data[joint].body;
    const body_dynamics_t *dynamics = world->bodies.dynamics.data;
    const pose_t a = joint_frame(world, joint, 0);
    const pose_t b = joint_frame(world, joint, 1);
    return (joint_state_t){
        .gap = point_sub(b.position, a.position),
        .frames = {a.rotation, b.rotation},
        .velocity = {
            vec_sub(velocity_at(world, bodies[1], b.position), velocity_at(world, bodies[0], b.position)),
            angular_sub(dynamics[bodies[1]].velocity.angular, dynamics[bodies[0]].velocity.angular)}};
}

axis_reading_t joint_read(const world_t *world, uint32_t joint, ed_joint_axis axis) {
    joint_state_t state = present_state(world, joint);
    const float *reference = unwrap_reference(world, joint, axis);
    if (reference) state.near = *reference;
    const joint_axis_t *found = axis_is_in(SWING_AXES, axis) ? joint_find_axis(world, joint, axis) : NULL;
    if (found) state.aspect = cone_aspect(&found->settings);
    return world->solver.kernels->read_axis(&state, axis);
}

// Returns a drive's target velocity, or zero if it has no damper. A spin is padded with zeros.
static vec_t requested_velocity(const joint_drive_t *drive) {
    const drive_settings_t *settings = &drive->settings;
    return settings->damping > 0 || settings->damping_ratio > 0 ? vec_load(settings->velocity) : vec_splat(0);
}

static bool drive_is_running(const world_t *world, uint32_t joint, const joint_drive_t *drive) {
    const vec_t wanted = requested_velocity(drive);
    if (vec_length_sq(wanted) == 0) return false;
    const joint_state_t state = present_state(world, joint);
    const float progress =
        drive_is_angular(drive->drive)
            ? angular_dot(state.velocity.angular,
                          rot_apply_angular(state.frames[0], angular_load(drive->settings.velocity)))
            : vec_dot(state.velocity.linear, rot_apply(state.frames[0], wanted));
    return progress > 0.5F * vec_length_sq(wanted);
}

static float requested_speed(const axis_settings_t *settings) {
    if (settings->motor_force > 0 && settings->motor_speed != 0) return settings->motor_speed;
    return settings->damping > 0 ? settings->target_speed : 0;
}

bool joint_has_target_speed(const world_t *world, uint32_t joint) {
    FOR_EACH_JOINT_AXIS(axis, world, joint) {
        if (requested_speed(&axis->settings) != 0) return true;
    }
    FOR_EACH_JOINT_DRIVE(drive, world, joint) {
        if (vec_length_sq(requested_velocity(drive)) > 0) return true;
    }
    return false;
}

bool joint_is_running(const world_t *world, uint32_t joint) {
    FOR_EACH_JOINT_AXIS(axis, world, joint) {
        const float wanted = requested_speed(&axis->settings);
        if (wanted != 0 && joint_read(world, joint, (ed_joint_axis)axis->axis).speed / wanted > 0.5F)
            return true;
    }
    FOR_EACH_JOINT_DRIVE(drive, world, joint) {
        if (drive_is_running(world, joint, drive)) return true;
    }
    return false;
}

axis_settings_t joint_get_settings(const world_t *world, uint32_t joint, ed_joint_axis axis, bool to_change) {
    const joint_axis_t *found = joint_find_axis(world, joint, axis);
    return found && !(to_change && found->is_default_limit) ? found->settings : idle_axis().settings;
}
