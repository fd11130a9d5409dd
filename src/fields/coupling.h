// The fields of the definitions of gears and pulleys.
#pragma once

#include "fields/field.h"

// The range of a ratio's size. Beyond it one side's motion is lost in the rounding of the other's.
#define MIN_COUPLING_RATIO 1e-6F
#define MAX_COUPLING_RATIO 1e6

// A save has none of these tables. It has the joint's record, and then the coupling's: see state/couplings.c.
// clang-format off
#define COUPLING_JOINT_FIELDS(FIELD) \
    FIELD(break_force, FLOAT, INFINITY, FLT_TRUE_MIN, INFINITY, 2, .flags = FIELD_NO_SAVE) \
    FIELD(collide_connected, BOOL, false, 0, 1, 2, .flags = FIELD_NO_SAVE) \
    FIELD(user_data, ID, 0, 0, 0, 2, .flags = FIELD_NO_SAVE)

#define GEAR_FIELDS(FIELD) \
    FIELD(ratio, FLOAT, 1, -MAX_COUPLING_RATIO, MAX_COUPLING_RATIO, 2, .flags = FIELD_NO_SAVE) \
    FIELD(break_torque, FLOAT, INFINITY, FLT_TRUE_MIN, INFINITY, 2, .flags = FIELD_NO_SAVE) \
    COUPLING_JOINT_FIELDS(FIELD)

#define PULLEY_POINT(FIELD, member) \
    FIELD(member, POINT, {0}, -ED_MAX_COORDINATE, ED_MAX_COORDINATE, 2, .flags = FIELD_NO_SAVE | FIELD_REQUIRED)

#define PULLEY_FIELDS(FIELD) \
    PULLEY_POINT(FIELD, anchor) \
    PULLEY_POINT(FIELD, anchor_b) \
    PULLEY_POINT(FIELD, pulley_a) \
    PULLEY_POINT(FIELD, pulley_b) \
    FIELD(ratio, FLOAT, 1, MIN_COUPLING_RATIO, MAX_COUPLING_RATIO, 2, .flags = FIELD_NO_SAVE) \
    FIELD(length, FLOAT, 0, 0, ED_MAX_SIZE, 2, .flags = FIELD_NO_SAVE) \
    FIELD(winch_speed, FLOAT, 0, -ED_MAX_SPEED, ED_MAX_SPEED, 2, .flags = FIELD_NO_SAVE) \
    FIELD(winch_force, FLOAT, INFINITY, 0, INFINITY, 2, .flags = FIELD_NO_SAVE) \
    COUPLING_JOINT_FIELDS(FIELD)
// clang-format on

DEFINITION(gear, edn_gear_def, 19, GEAR_FIELDS)
DEFINITION(pulley, edn_pulley_def, 20, PULLEY_FIELDS)

static inline bool joint_type_is_coupling(ed_joint_type type) {
    return type == ED_JOINT_GEAR || type == ED_JOINT_PULLEY;
}
