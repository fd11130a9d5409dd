#include "world/joint_axes.h"

#include "world/joint_setup.h"
#include "world/joints.h"

#include <string.h>

enum { MOST_STARTING_AXES = 3 };

// ---- The lists

static joint_axis_t *find_axis(const world_t *world, uint32_t joint, uint32_t wanted) {
    FOR_EACH_JOINT_AXIS(axis, world, joint) {
        if (axis->axis == wanted) return axis;
    }
    return NULL;
}

static bool reserve_axes(world_t *world, uint32_t count) {
    return world->joints.spare_axes.count >= count || RESERVE_MORE(&world->heap, world->joints.axes, count);
}

bool joint_reserve_axes(world_t *world) {
    return reserve_axes(world, MOST_STARTING_AXES);
}

static joint_axis_t *add_axis(world_t *world, uint32_t joint, uint32_t axis) {
    joint_store_t *joints = &world->joints;
    const uint32_t index = joints->spare_axes.count ? joints->spare_axes.first : joints->axes.count++;
    joint_axis_t *added = &joints->axes.data[index];
    if (joints->spare_axes.count)
        joints->spare_axes = (link_list_t){added->next, joints->spare_axes.count - 1};
    uint32_t *place = &joints->records.data[joint].setup.first_axis;
    while (*place != NO_INDEX && joints->axes.data[*place].axis < axis)
        place = &joints->axes.data[*place].next;
    *added = idle_axis();
    added->axis = (uint8_t)axis;
    added->next = *place;
    *place = index;
    return added;
}

bool joint_add_idle_axis(world_t *world, uint32_t joint, ed_joint_axis axis) {
    return reserve_axes(world, 1) && add_axis(world, joint, axis);
}

void joint_drop_axes(world_t *world, uint32_t joint) {
    joint_store_t *joints = &world->joints;
    uint32_t *first = &joints->records.data[joint].setup.first_axis;
    while (*first != NO_INDEX) {
        const uint32_t index = *first;
        *first = joints->axes.data[index].next;
        joints->axes.data[index].next = joints->spare_axes.first;
        joints->spare_axes = (link_list_t){index, joints->spare_axes.count + 1};
    }
}

// ---- Reading

// What tells which turn an axis is on; null if nothing does.
static float *turn_memory(const world_t *world, uint32_t joint, uint32_t axis) {
    joint_t *record = &world->joints.records.data[joint];
    if (axis_is_in(record->setup.driven, axis)) return &find_axis(world, joint, axis)->memory.position;
    const bool is_plain_hinge = world->joints.infos.data[joint].kind == (DIM == 3 ? KIND_HINGE : KIND_BALL);
    return is_plain_hinge && axis == ED_AXIS_ANGLE ? &record->memory.angle : NULL;
}

static vec_t velocity_at(const world_t *world, uint32_t body, point_t point) {
    const twist_t *velocity = &world->bodies.dynamics.data[body].velocity;
    const vec_t arm = point_sub(point, world->bodies.transforms.data[body].center);
    return vec_add(velocity->linear, angular_cross(velocity->angular, arm));
}

axis_reading_t joint_read(const world_t *world, uint32_t joint, ed_joint_axis axis) {
    const uint32_t *bodies = world->joints.graph.links.data[joint].body;
    const body_dynamics_t *dynamics = world->bodies.dynamics.data;
    const pose_t a = joint_frame(world, joint, 0);
    const pose_t b = joint_frame(world, joint, 1);
    const float *near = turn_memory(world, joint, axis);
    const joint_state_t state = {
        point_sub(b.position, a.position),
        {a.rotation, b.rotation},
        {vec_sub(velocity_at(world, bodies[1], b.position), velocity_at(world, bodies[0], b.position)),
         angular_sub(dynamics[bodies[1]].velocity.angular, dynamics[bodies[0]].velocity.angular)},
        near ? *near : 0};
    return world->solver.kernels->read_axis(&state, axis);
}

static float wanted_speed(const axis_settings_t *settings) {
    if (settings->motor_force > 0 && settings->motor_speed != 0) return settings->motor_speed;
    return settings->damping > 0 ? settings->target_speed : 0;
}

bool joint_is_driven_on(const world_t *world, uint32_t joint) {
    FOR_EACH_JOINT_AXIS(axis, world, joint) {
        if (wanted_speed(&axis->settings) != 0) return true;
    }
    return false;
}

bool joint_is_running(const world_t *world, uint32_t joint) {
    FOR_EACH_JOINT_AXIS(axis, world, joint) {
        const float wanted = wanted_speed(&axis->settings);
        if (wanted != 0 && joint_read(world, joint, (ed_joint_axis)axis->axis).speed / wanted > 0.5F)
            return true;
    }
    return false;
}

// ---- Changing

// A body that diverges leaves its joints with no count of their turns.
static float finite_or_zero(float value) {
    return isfinite(value) ? value : 0;
}

static void forget_lock_forces(joint_t *record) {
    record->memory = (joint_memory_t){.angle = finite_or_zero(record->memory.angle)};
}

void joint_forget_forces(world_t *world, uint32_t joint) {
    forget_lock_forces(&world->joints.records.data[joint]);
    world->joints.records.data[joint].load = (twist_t){0};
    FOR_EACH_JOINT_AXIS(axis, world, joint)
    axis->memory = (axis_memory_t){.position = finite_or_zero(axis->memory.position)};
}

// Kinds that are alike in this keep their locks' forces in the same terms.
static uint32_t plain_kind(uint32_t kind) {
    if (kind == KIND_DRIVEN_BALL) return KIND_BALL;
    return kind == KIND_DRIVEN_HINGE ? KIND_HINGE : kind;
}

static void arrange(world_t *world, uint32_t joint) {
    joint_t *record = &world->joints.records.data[joint];
    joint_info_t *info = &world->joints.infos.data[joint];
    record->setup = joint_find_setup(world, joint);
    const uint32_t kind = joint_kind_for(&record->setup);
    if (plain_kind(kind) != plain_kind(info->kind)) forget_lock_forces(record);
    // A plain ball joint never writes a torque.
    if (kind == KIND_BALL) record->load.angular = angular_splat(0);
    info->kind = (uint8_t)kind;
}

static void hold(world_t *world, uint32_t joint, ed_joint_axis axis) {
    const float position = joint_read(world, joint, axis).position;
    joint_axis_t *held = add_axis(world, joint, axis);
    held->settings.min = held->settings.max = position;
    held->is_held = true;
}

void joint_start_axes(world_t *world, uint32_t joint) {
    const ed_joint_type type = (ed_joint_type)world->joints.infos.data[joint].type;
    if (type == ED_JOINT_DISTANCE) hold(world, joint, ED_AXIS_DISTANCE);
    if (type == ED_JOINT_WHEEL) {
        add_axis(world, joint, ED_AXIS_ANGLE);
        hold(world, joint, ED_AXIS_TRAVEL);
        if (DIM == 3) hold(world, joint, ED_AXIS_STEERING);
    }
    arrange(world, joint);
}

axis_settings_t joint_get_settings(const world_t *world, uint32_t joint, ed_joint_axis axis, bool to_change) {
    const joint_axis_t *found = find_axis(world, joint, axis);
    return found && !(to_change && found->is_held) ? found->settings : idle_axis().settings;
}

static bool settings_equal(const axis_settings_t *a, const axis_settings_t *b) {
    enum { COUNT = sizeof *a / sizeof(float) };
    float parts[2][COUNT];
    memcpy(parts[0], a, sizeof *a);
    memcpy(parts[1], b, sizeof *b);
    for (int i = 0; i < COUNT; ++i) {
        if (parts[0][i] != parts[1][i]) return false;
    }
    return true;
}

// A row that is switched off may be skipped, so it must be left with no force.
static void take_settings(joint_axis_t *axis, const axis_settings_t *settings) {
    axis->settings = *settings;
    if (settings->motor_force == 0) axis->memory.forces[ROW_MOTOR] = 0;
    if (settings->stiffness + settings->damping == 0) axis->memory.forces[ROW_SPRING] = 0;
}

bool joint_set_settings(world_t *world, uint32_t joint, ed_joint_axis axis, const axis_settings_t *settings) {
    joint_axis_t *found = find_axis(world, joint, axis);
    const axis_settings_t old = joint_get_settings(world, joint, axis, false);
    if (found) found->is_held = false;
    if (settings_equal(&old, settings)) return true;
    if (!found && !reserve_axes(world, 1)) return false;
    const float position = joint_read(world, joint, axis).position;
    take_settings(found ? found : add_axis(world, joint, axis), settings);
    arrange(world, joint);
    float *near = turn_memory(world, joint, axis);
    if (near) *near = position;
    joint_refresh(world, joint);
    return true;
}
