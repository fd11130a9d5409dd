// Joints' limits, motors and springs, and their positions.
#include "world/joint_axes.h"

#include "api/joint.h"
#include "check/fields.h"
#include "fields/joint.h"
#include "state/describe.h"
#include "world/joint_setup.h"
#include "world/joints.h"

// The greatest stiffness and damping of a spring in ED_ACCELERATION mode, where they are multiplied by a
// mass.
#define MAX_RATE_SQ 1e12

// ---- Checks

static const char *axis_name(ed_joint_axis axis) {
    static const char *const names[AXIS_COUNT] = {
        "X",         "Y",         "Z",       "RADIAL_X", "RADIAL_Y", "RADIAL_Z", "DISTANCE", "ANGULAR_X",
        "ANGULAR_Y", "ANGULAR_Z", "SWING_X", "SWING_Y",  "SWING_Z",  "ROTATION", "STEERING"};
    return names[axis];
}

// These two give the joint's index.
static uint32_t check_axis(call_t *call, const world_t *world, edn_joint joint, ed_joint_axis axis) {
    const uint32_t index = check_joint(call, world, joint);
    if (check_choice(call, axis, ED_AXIS_X, AXIS_COUNT - 1, "axis") && !axis_is_in(ALL_AXES, axis))
        call_fail(call, ED_ERROR_WRONG_AXIS, "axis is ED_AXIS_%s, which only 3D has", axis_name(axis));
    return index;
}

static uint32_t check_free_axis(call_t *call, const world_t *world, edn_joint joint, ed_joint_axis axis) {
    const uint32_t index = check_axis(call, world, joint, axis);
    if (!call_ok(call)) return index;
    const ed_joint_type type = (ed_joint_type)world->joints.infos.data[index].type;
    if (!axis_is_in(joint_free_axes(type), axis))
        call_fail(call, ED_ERROR_WRONG_AXIS, "axis is ED_AXIS_%s, which a %s joint does not leave free",
                  axis_name(axis), joint_type_name(type));
    return index;
}

static bool check_limit(call_t *call, ed_joint_limit *limit, ed_joint_axis axis) {
    if (limit->min != -INFINITY)
        check_range(call, limit->min, -ED_MAX_COORDINATE, ED_MAX_COORDINATE, "limit.min");
    if (limit->max != INFINITY)
        check_range(call, limit->max, -ED_MAX_COORDINATE, ED_MAX_COORDINATE, "limit.max");
    if (limit->min > limit->max)
        call_fail(call, ED_ERROR_LIMITS_REVERSED, "limit.min is %g, which is above limit.max, %g",
                  (double)limit->min, (double)limit->max);
    if (call_ok(call) && axis_is_in(RADIAL_AXES, axis) && limit->max < 0)
        call_fail(call, ED_ERROR_OUT_OF_RANGE, "limit.max is %g, but ED_AXIS_%s is never negative",
                  (double)limit->max, axis_name(axis));
    check_fields(call, limit_fields(), limit, "limit");
    const char *conflict = call_ok(call) ? second_max_conflict(limit, axis) : NULL;
    if (conflict) call_fail(call, ED_ERROR_OUT_OF_RANGE, "limit.second_max %s", conflict);
    return CHECK_RESERVED(call, limit, "limit");
}

static bool check_motor(call_t *call, ed_joint_motor *motor) {
    check_fields(call, motor_fields(), motor, "motor");
    return CHECK_RESERVED(call, motor, "motor");
}

static bool check_spring(call_t *call, ed_joint_spring *spring) {
    if (spring->mode == ED_ACCELERATION) {
        check_range(call, spring->stiffness, 0, MAX_RATE_SQ, "spring.stiffness");
        check_range(call, spring->damping, 0, MAX_RATE_SQ, "spring.damping");
    }
    check_fields(call, spring_fields(), spring, "spring");
    return CHECK_RESERVED(call, spring, "spring");
}

// ---- Setting

ed_status edn_joint_set_limit(edn_world *world, edn_joint joint, ed_joint_axis axis, ed_joint_limit limit) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_free_axis(&call, world, joint, axis);
    if (check_limit(&call, &limit, axis)) {
        axis_settings_t settings = joint_get_settings(world, index, axis, true);
        axis_set_limit(&settings, &limit);
        check_memory(&call, joint_set_settings(world, index, axis, &settings));
    }
    return call_end(&call);
}

ed_status edn_joint_set_motor(edn_world *world, edn_joint joint, ed_joint_axis axis, ed_joint_motor motor) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_free_axis(&call, world, joint, axis);
    if (check_motor(&call, &motor)) {
        axis_settings_t settings = joint_get_settings(world, index, axis, true);
        axis_set_motor(&settings, &motor);
        check_memory(&call, joint_set_settings(world, index, axis, &settings));
    }
    return call_end(&call);
}

ed_status edn_joint_set_spring(edn_world *world, edn_joint joint, ed_joint_axis axis,
                               ed_joint_spring spring) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_free_axis(&call, world, joint, axis);
    if (check_spring(&call, &spring)) {
        axis_settings_t settings = joint_get_settings(world, index, axis, true);
        axis_set_spring(&settings, &spring);
        check_memory(&call, joint_set_settings(world, index, axis, &settings));
    }
    return call_end(&call);
}

// ---- Getting

static axis_settings_t get_settings(const char *name, const world_t *world, edn_joint joint,
                                    ed_joint_axis axis) {
    call_t call = call_on_world(name, world);
    const uint32_t index = check_free_axis(&call, world, joint, axis);
    const axis_settings_t settings =
        call_ok(&call) ? joint_get_settings(world, index, axis, false) : (axis_settings_t){0};
    call_end(&call);
    return settings;
}

ed_joint_limit edn_joint_get_limit(const edn_world *world, edn_joint joint, ed_joint_axis axis) {
    const axis_settings_t settings = get_settings(__func__, world, joint, axis);
    return axis_get_limit(&settings);
}

ed_joint_motor edn_joint_get_motor(const edn_world *world, edn_joint joint, ed_joint_axis axis) {
    const axis_settings_t settings = get_settings(__func__, world, joint, axis);
    return axis_get_motor(&settings);
}

ed_joint_spring edn_joint_get_spring(const edn_world *world, edn_joint joint, ed_joint_axis axis) {
    const axis_settings_t settings = get_settings(__func__, world, joint, axis);
    return axis_get_spring(&settings);
}

// Returns the joint's index, or NO_INDEX. It accepts the axes of both dimensions.
static uint32_t find_joint_for_axis(const char *name, const world_t *world, edn_joint joint,
                                    ed_joint_axis axis) {
    call_t call = call_on_world(name, world);
    const uint32_t index = check_joint(&call, world, joint);
    check_choice(&call, axis, ED_AXIS_X, AXIS_COUNT - 1, "axis");
    return call_end(&call) == ED_OK ? index : NO_INDEX;
}

bool edn_joint_is_axis_free(const edn_world *world, edn_joint joint, ed_joint_axis axis) {
    const uint32_t index = find_joint_for_axis(__func__, world, joint, axis);
    return index != NO_INDEX &&
           axis_is_in(ALL_AXES & joint_free_axes((ed_joint_type)world->joints.infos.data[index].type), axis);
}

bool edn_joint_is_axis_held(const edn_world *world, edn_joint joint, ed_joint_axis axis) {
    const uint32_t index = find_joint_for_axis(__func__, world, joint, axis);
    if (index == NO_INDEX) return false;
    FOR_EACH_JOINT_AXIS(own, world, index) {
        if (own->axis == axis) return own->is_default_limit;
    }
    return false;
}

static axis_reading_t get_reading(const char *name, const world_t *world, edn_joint joint,
                                  ed_joint_axis axis) {
    call_t call = call_on_world(name, world);
    const uint32_t index = check_axis(&call, world, joint, axis);
    const axis_reading_t reading = call_ok(&call) ? joint_read(world, index, axis) : (axis_reading_t){0};
    call_end(&call);
    return reading;
}

float edn_joint_get_position(const edn_world *world, edn_joint joint, ed_joint_axis axis) {
    return get_reading(__func__, world, joint, axis).position;
}

float edn_joint_get_speed(const edn_world *world, edn_joint joint, ed_joint_axis axis) {
    return get_reading(__func__, world, joint, axis).speed;
}
