#include "world/joint_setup.h"

#include "world/joint_axes.h"
#include "world/joint_drives.h"
#include DIM_HEADER(world, joint_types.h)

#include <string.h>

enum {
    ANGLE = AXIS_BIT(ED_AXIS_ANGLE),
    TRAVEL = AXIS_BIT(ED_AXIS_TRAVEL),
    DISTANCE = AXIS_BIT(ED_AXIS_DISTANCE),
    FIXED_LOCKS = TRANSLATION_AXES | TWIST_AXES,
    HINGE_LOCKS = FIXED_LOCKS & ~ANGLE
};

static const struct {
    uint32_t locks, free;
} types[] = {
    [ED_JOINT_BALL] = {TRANSLATION_AXES, BALL_AXES},
    [ED_JOINT_HINGE] = {HINGE_LOCKS, ANGLE},
    [ED_JOINT_FIXED] = {FIXED_LOCKS, 0},
    [ED_JOINT_DISTANCE] = {0, DISTANCE},
    [ED_JOINT_SLIDER] = {FIXED_LOCKS & ~TRAVEL, TRAVEL},
    [ED_JOINT_WHEEL] = {(TRANSLATION_AXES & ~TRAVEL) | WHEEL_AXLE_LOCKS, SLIDER_AXES},
    [ED_JOINT_CONFIGURABLE] = {0, ALL_AXES & ~AXIS_BIT(ED_AXIS_STEERING)},
    [ED_JOINT_GEAR] = {0, 0},
    [ED_JOINT_PULLEY] = {0, 0},
};

uint32_t joint_free_axes(ed_joint_type type) {
    ASSERT((size_t)type < COUNT_OF(types));
    return types[type].free;
}

// Returns the drives that have some direction to act in, under these locks.
static uint32_t drives_left_free(uint32_t locks) {
    return (~locks & TRANSLATION_AXES ? LINEAR_DRIVES : 0) | (~locks & TWIST_AXES ? ANGULAR_DRIVES : 0);
}

bool joint_type_is_hinge(ed_joint_type type) {
    return types[type].locks == HINGE_LOCKS;
}

// Returns the locks that hold a radial axis at zero.
static uint32_t locks_across(uint32_t axis) {
    if (axis == ED_AXIS_DISTANCE) return TRANSLATION_AXES;
    if (axis == ED_AXIS_ROTATION) return TWIST_AXES;
    return axis < ED_AXIS_DISTANCE ? TRANSLATION_AXES & ~AXIS_BIT(axis - ED_AXIS_RADIAL_X)
                                   : TWIST_AXES & ~AXIS_BIT(axis - ED_AXIS_SWING_X + ED_AXIS_ANGULAR_X);
}

// Returns the locks that can replace an axis's limit, if any. Locks are solved exactly as one block, whereas
// limits are solved one after another.
static uint32_t locks_for(const joint_axis_t *axis) {
    const axis_settings_t *settings = &axis->settings;
    if (settings->limit_stiffness > 0) return 0;
    if (axis_is_in(RADIAL_AXES, axis->axis)) return settings->max == 0 ? locks_across(axis->axis) : 0;
    const uint32_t lockable = TRANSLATION_AXES | (settings->max == 0 ? TWIST_AXES : 0);
    return settings->min == settings->max ? AXIS_BIT(axis->axis) & lockable : 0;
}

static bool does_anything(const axis_settings_t *settings) {
    return settings->min > -INFINITY || settings->max < INFINITY || settings->motor_force > 0 ||
           settings->stiffness > 0 || settings->damping > 0;
}

// A fixed joint's drives take the place of its locks. A driven hinge's angle is visited, to count its turns.
static void add_drives_to_setup(const world_t *world, uint32_t joint, joint_setup_t *setup) {
    const ed_joint_type type = (ed_joint_type)world->joints.infos.data[joint].type;
    FOR_EACH_JOINT_DRIVE(drive, world, joint) {
        if (!drive_is_on(drive->drive, &drive->settings)) continue;
        setup->drives |= DRIVE_BIT(drive->drive);
        if (type == ED_JOINT_FIXED)
            setup->locks &= drive_is_angular(drive->drive) ? TRANSLATION_AXES : TWIST_AXES;
    }
    setup->drives &= drives_left_free(setup->locks);
    if (setup->drives && joint_type_is_hinge(type)) setup->driven |= ANGLE;
}

joint_setup_t joint_find_setup(const world_t *world, uint32_t joint) {
    const ed_joint_type type = (ed_joint_type)world->joints.infos.data[joint].type;
    // A wheel's angle is always visited, to count its turns.
    joint_setup_t setup = {.locks = types[type].locks,
                           .driven = type == ED_JOINT_WHEEL ? ANGLE : 0,
                           .first_axis = world->joints.records.data[joint].setup.first_axis,
                           .first_drive = world->joints.records.data[joint].setup.first_drive};
    float offsets[DIM] = {0};
    FOR_EACH_JOINT_AXIS(axis, world, joint) {
        // A wheel's camber lock leaves its angle no row.
        const uint32_t locks =
            setup.locks & CAMBER_LOCK ? locks_for(axis) & TRANSLATION_AXES : locks_for(axis);
        setup.locks |= locks;
        if (locks && axis->axis < DIM) offsets[axis->axis] = axis->settings.max;
        if (!locks && does_anything(&axis->settings)) setup.driven |= AXIS_BIT(axis->axis);
    }
    add_drives_to_setup(world, joint, &setup);
    setup.driven &= ~setup.locks;
    if (world->joints.infos.data[joint].is_geared) setup.driven = setup.drives = 0;
    setup.offsets = vec_load(offsets);
    return setup;
}

uint32_t joint_kind_for(const joint_setup_t *setup) {
    const uint32_t driven = setup->driven;
    if (vec_largest(vec_abs(setup->offsets)) == 0) {
        if (setup->locks == TRANSLATION_AXES && !(driven & ~(uint32_t)BALL_AXES))
            return driven || setup->drives ? KIND_DRIVEN_BALL : KIND_BALL;
        if (setup->locks == HINGE_LOCKS && !(driven & ~(uint32_t)ANGLE))
            return driven || setup->drives ? KIND_DRIVEN_HINGE : KIND_HINGE;
        if (setup->locks == FIXED_LOCKS) return KIND_FIXED;
    }
    if (!setup->locks && !setup->drives && !(driven & ~(uint32_t)DISTANCE)) return KIND_DISTANCE;
    return driven & ~(uint32_t)SLIDER_AXES ? KIND_CONFIGURABLE : KIND_SLIDER;
}

// A body that diverges leaves NaN in its joints' stored angles, which then lose their count of turns.
static float finite_or_zero(float value) {
    return isfinite(value) ? value : 0;
}

static void clear_lock_forces(joint_t *record) {
    record->cache = (joint_cache_t){.angle = finite_or_zero(record->cache.angle)};
}

void joint_clear_forces(world_t *world, uint32_t joint) {
    clear_lock_forces(&world->joints.records.data[joint]);
    world->joints.records.data[joint].reaction = (twist_t){0};
    FOR_EACH_JOINT_AXIS(axis, world, joint)
    axis->cache = (axis_cache_t){.position = finite_or_zero(axis->cache.position)};
    FOR_EACH_JOINT_DRIVE(drive, world, joint) memset(drive->force, 0, sizeof drive->force);
}

// Returns a kind without its drives. Kinds that give the same result store their locks' forces in the same
// basis.
static uint32_t plain_kind(uint32_t kind) {
    if (kind == KIND_DRIVEN_BALL) return KIND_BALL;
    return kind == KIND_DRIVEN_HINGE ? KIND_HINGE : kind;
}

void joint_update_setup(world_t *world, uint32_t joint) {
    joint_t *record = &world->joints.records.data[joint];
    joint_info_t *info = &world->joints.infos.data[joint];
    record->setup = joint_find_setup(world, joint);
    const uint32_t kind = joint_kind_for(&record->setup);
    if (plain_kind(kind) != plain_kind(info->kind)) clear_lock_forces(record);
    // A plain ball joint never writes a torque.
    if (kind == KIND_BALL) record->reaction.angular = angular_splat(0);
    info->kind = (uint8_t)kind;
}

// Adds an axis with a limit that holds it at its present position.
static void hold_axis(world_t *world, uint32_t joint, ed_joint_axis axis) {
    const float position = joint_read(world, joint, axis).position;
    joint_axis_t *held = joint_add_axis(world, joint, axis);
    held->settings.min = held->settings.max = position;
    held->is_default_limit = true;
}

void joint_start_axes(world_t *world, uint32_t joint) {
    ASSERT(world->joints.records.data[joint].setup.first_axis == NO_INDEX);
    const ed_joint_type type = (ed_joint_type)world->joints.infos.data[joint].type;
    if (type == ED_JOINT_DISTANCE) hold_axis(world, joint, ED_AXIS_DISTANCE);
    if (type == ED_JOINT_WHEEL) {
        joint_add_axis(world, joint, ED_AXIS_ANGLE);
        hold_axis(world, joint, ED_AXIS_TRAVEL);
        if (axis_is_in(joint_free_axes(type), ED_AXIS_STEERING)) hold_axis(world, joint, ED_AXIS_STEERING);
    }
    joint_update_setup(world, joint);
}

// ---- In a tree

static node_kind_t node_kind_of_joint(const joint_info_t *info) {
    if (min_float(info->break_force, info->break_torque) < INFINITY) return NODE_GENERAL;
    if (plain_kind(info->kind) == KIND_BALL) return NODE_BALL;
    if (plain_kind(info->kind) == KIND_HINGE) return (node_kind_t)HINGE_NODE_KIND;
    return info->kind == KIND_FIXED ? NODE_FIXED : NODE_GENERAL;
}

// A joint that is left to close a loop is soft. That matters most to a motor, and least to a joint with no
// lock. A free slider comes late, since a body that only it holds may slide away from a loop that is apart.
static uint32_t priority_of_joint(const joint_info_t *info, const joint_setup_t *setup) {
    if (info->kind > KIND_CONFIGURABLE) return PRIORITY_NEVER;
    if (!setup->locks) return PRIORITY_LOOSE;
    if (parts_of_joint(setup) || info->is_geared) return PRIORITY_DRIVEN;
    return info->kind == KIND_SLIDER ? PRIORITY_SLIDING : PRIORITY_PLAIN;
}

void joint_update_traits(world_t *world, uint32_t joint) {
    const joint_setup_t *setup = &world->joints.records.data[joint].setup;
    joint_info_t *info = &world->joints.infos.data[joint];
    const joint_traits_t old = info->traits;
    const uint32_t parts = info->kind == KIND_FIXED ? 0 : parts_of_joint(setup);
    info->traits =
        (joint_traits_t){parts, (uint16_t)node_kind_of_joint(info), (uint16_t)priority_of_joint(info, setup)};
    if (memcmp(&old, &info->traits, sizeof old) != 0) world->scratch.plan_is_current = false;
}
