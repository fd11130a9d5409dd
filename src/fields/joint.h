// The fields of a joint's definition, and of the limit, the motor and the spring on an axis.
#pragma once

#include "fields/field.h"

// Small enough that no product of a stiffness, a mass and a distance overflows.
#define MAX_STIFFNESS 1e15

#define IDENTITY_FRAME                                                                                       \
    { .rotation = ROT_IDENTITY }

// clang-format off
#define FRAME_FIELDS(FIELD) \
    FIELD(position, VEC, {0}, -ED_MAX_SIZE, ED_MAX_SIZE, 1) \
    FIELD(rotation, ROT, ROT_IDENTITY, -1, 1, 1)
// clang-format on

RECORD(frame, edn_transform, FRAME_FIELDS)

// A save has the frames that the anchors and the directions lead to.
// clang-format off
#define JOINT_FIELDS(FIELD) \
    FIELD(type, CHOICE, ED_JOINT_BALL, ED_JOINT_BALL, ED_JOINT_PULLEY, 1, .flags = FIELD_NO_KEY) \
    FIELD(anchor, POINT, {0}, -ED_MAX_COORDINATE, ED_MAX_COORDINATE, 1, .flags = FIELD_NO_SAVE) \
    FIELD(anchor_b, POINT, {0}, -ED_MAX_COORDINATE, ED_MAX_COORDINATE, 1, \
          .flags = FIELD_NOT_KEPT | FIELD_NO_CHECK) \
    FIELD(direction, DIRECTION, {.y = 1}, -FLT_MAX, FLT_MAX, 1, .flags = FIELD_NO_SAVE | FIELD_NO_CHECK) \
    IN_3D(FIELD(axis, DIRECTION, {.z = 1}, -FLT_MAX, FLT_MAX, 1, .flags = FIELD_NO_SAVE | FIELD_NO_CHECK)) \
    FIELD(use_frames, BOOL, false, 0, 1, 1, .flags = FIELD_NOT_KEPT) \
    FIELD(frame_a, RECORD, IDENTITY_FRAME, 0, 0, 1, .flags = FIELD_NOT_KEPT | FIELD_NO_CHECK, \
          .record = frame_fields) \
    FIELD(frame_b, RECORD, IDENTITY_FRAME, 0, 0, 1, .flags = FIELD_NOT_KEPT | FIELD_NO_CHECK, \
          .record = frame_fields) \
    JOINT_KEPT_FIELDS(FIELD)

// The rows that joint_info_t holds as they are. A new setting goes here.
#define JOINT_KEPT_FIELDS(FIELD) \
    FIELD(break_force, FLOAT, INFINITY, FLT_TRUE_MIN, INFINITY, 1) \
    FIELD(break_torque, FLOAT, INFINITY, FLT_TRUE_MIN, INFINITY, 1) \
    FIELD(collide_connected, BOOL, false, 0, 1, 1) \
    FIELD(user_data, ID, 0, 0, 0, 1)
// clang-format on

DEFINITION(joint, edn_joint_def, 3, JOINT_FIELDS)

// An elliptical cone's greatest half-angle, which is pi, and the greatest ratio of its two.
#define MAX_CONE_ANGLE 3.1416
#define MAX_CONE_ASPECT 100

// A bound may also be infinite, on its own side.
// clang-format off
#define LIMIT_FIELDS(FIELD) \
    FIELD(min, FLOAT, -INFINITY, -ED_MAX_COORDINATE, ED_MAX_COORDINATE, 1, \
          .flags = FIELD_NOT_KEPT | FIELD_NO_CHECK) \
    FIELD(max, FLOAT, INFINITY, -ED_MAX_COORDINATE, ED_MAX_COORDINATE, 1, \
          .flags = FIELD_NOT_KEPT | FIELD_NO_CHECK) \
    FIELD(stiffness, FLOAT, 0, 0, MAX_STIFFNESS, 1, .label = "limit_stiffness") \
    FIELD(damping, FLOAT, 0, 0, MAX_STIFFNESS, 1, .label = "limit_damping") \
    FIELD(second_max, FLOAT, 0, 0, MAX_CONE_ANGLE, 2, .label = "limit_second_max")
// clang-format on

RECORD(limit, ed_joint_limit, LIMIT_FIELDS)

// Returns what is wrong with a limit's `second_max`, to follow that name, or else null.
static inline const char *second_max_conflict(const ed_joint_limit *limit, uint32_t axis) {
    if (limit->second_max == 0) return NULL;
    if (axis < ED_AXIS_SWING_X || axis > ED_AXIS_SWING_Z) return "applies only to a swing axis";
    if (!((double)limit->max <= MAX_CONE_ANGLE)) return "needs a max of no more than pi";
    const bool is_thin =
        max_float(limit->max, limit->second_max) > MAX_CONE_ASPECT * min_float(limit->max, limit->second_max);
    return is_thin ? "must be from 0.01 to 100 times max" : NULL;
}

// clang-format off
#define MOTOR_FIELDS(FIELD) \
    FIELD(speed, FLOAT, 0, -ED_MAX_SPEED, ED_MAX_SPEED, 1, .label = "motor_speed") \
    FIELD(max_force, FLOAT, 0, 0, INFINITY, 1, .label = "motor_force")
// clang-format on

RECORD(motor, ed_joint_motor, MOTOR_FIELDS)

// clang-format off
#define SPRING_FIELDS(FIELD) \
    FIELD(stiffness, FLOAT, 0, 0, MAX_STIFFNESS, 1, .label = "spring_stiffness") \
    FIELD(damping, FLOAT, 0, 0, MAX_STIFFNESS, 1, .label = "spring_damping") \
    FIELD(target, FLOAT, 0, -ED_MAX_COORDINATE, ED_MAX_COORDINATE, 1, .label = "spring_target") \
    FIELD(target_speed, FLOAT, 0, -ED_MAX_SPEED, ED_MAX_SPEED, 1, .label = "spring_target_speed") \
    FIELD(max_force, FLOAT, 0, 0, INFINITY, 1, .label = "spring_force") \
    FIELD(mode, CHOICE, ED_FORCE, ED_FORCE, ED_ACCELERATION, 1, .label = "spring_mode", \
          .noun = "mode of a spring", .choices = lasting_mode_words)
// clang-format on

RECORD(spring, ed_joint_spring, SPRING_FIELDS)

// A drive's stiffness and damping are these times a mass.
#define MAX_DRIVE_FREQUENCY 1e5
#define MAX_DAMPING_RATIO 1e4

// clang-format off
#define DRIVE_SPRING_FIELDS(FIELD) \
    FIELD(frequency, FLOAT, 0, 0, MAX_DRIVE_FREQUENCY, 2) \
    FIELD(damping_ratio, FLOAT, 0, 0, MAX_DAMPING_RATIO, 2) \
    FIELD(stiffness, FLOAT, 0, 0, MAX_STIFFNESS, 2) \
    FIELD(damping, FLOAT, 0, 0, MAX_STIFFNESS, 2)

#define ROTATION_DRIVE_FIELDS(FIELD) \
    FIELD(rotation, ROT, ROT_IDENTITY, -1, 1, 2) \
    FIELD(angular_velocity, VEC, ANGULAR_ZERO, -ED_MAX_SPEED, ED_MAX_SPEED, 2) \
    DRIVE_SPRING_FIELDS(FIELD) \
    FIELD(max_torque, FLOAT, 0, 0, INFINITY, 2)

#define POSITION_DRIVE_FIELDS(FIELD) \
    FIELD(position, VEC, {0}, -ED_MAX_SIZE, ED_MAX_SIZE, 2) \
    FIELD(velocity, VEC, {0}, -ED_MAX_SPEED, ED_MAX_SPEED, 2) \
    DRIVE_SPRING_FIELDS(FIELD) \
    FIELD(max_force, FLOAT, 0, 0, INFINITY, 2)

#define JOINT_FRICTION_FIELDS(FIELD) \
    FIELD(max_force, FLOAT, 0, 0, INFINITY, 2) \
    FIELD(max_torque, FLOAT, 0, 0, INFINITY, 2)
// clang-format on

RECORD(rotation_drive, edn_rotation_drive, ROTATION_DRIVE_FIELDS)
RECORD(position_drive, edn_position_drive, POSITION_DRIVE_FIELDS)
RECORD(joint_friction, ed_joint_friction, JOINT_FRICTION_FIELDS)

// Returns what is wrong with a drive whose settings do not go together, to follow its name, or else null.
static inline const char *drive_spring_conflict(float frequency, float damping_ratio, float stiffness,
                                                float damping) {
    if ((frequency > 0 || damping_ratio > 0) && (stiffness > 0 || damping > 0))
        return "has both a frequency or a damping_ratio, and a stiffness or a damping";
    return damping_ratio > 0 && frequency == 0 ? "has a damping_ratio, but no frequency" : NULL;
}

#define DRIVE_CONFLICT(drive)                                                                                \
    drive_spring_conflict((drive)->frequency, (drive)->damping_ratio, (drive)->stiffness, (drive)->damping)

// Returns whether a type leaves some rotation free, or some translation. A fixed joint's drives, but not its
// friction, take the place of its locks.
static inline bool joint_type_takes_drive(ed_joint_type type, bool is_angular, bool is_friction) {
    if (type == ED_JOINT_GEAR || type == ED_JOINT_PULLEY) return false;
    if (type == ED_JOINT_FIXED) return !is_friction;
    return is_angular ? type != ED_JOINT_SLIDER : type != ED_JOINT_BALL && type != ED_JOINT_HINGE;
}
