// The fields of a body definition (body creation settings).
#pragma once

#include "fields/field.h"

static const choice_t body_type_words[] = {
    {"dynamic", ED_DYNAMIC},
    {"kinematic", ED_KINEMATIC},
    {"static", ED_STATIC},
    {0},
};

// The word for all three axes comes before those for each, so that a writer prefers it.
static const choice_t lock_words[] = {
    {"position", ED_LOCK_POSITION},
    {"position_x", ED_LOCK_POSITION_X},
    {"position_y", ED_LOCK_POSITION_Y},
    {"position_z", ED_LOCK_POSITION_Z},
    {"rotation", ED_LOCK_ROTATION},
    {"rotation_x", ED_LOCK_ROTATION_X},
    {"rotation_y", ED_LOCK_ROTATION_Y},
    {"rotation_z", ED_LOCK_ROTATION_Z},
    {0},
};

#define ALL_LOCKS (ED_LOCK_POSITION | ED_LOCK_ROTATION)

// A save has the type with the name, and the motion of the centre of mass in place of that of the origin.
// clang-format off
#define BODY_FIELDS(FIELD) \
    FIELD(type, CHOICE, ED_DYNAMIC, ED_DYNAMIC, ED_STATIC, 1, .flags = FIELD_NO_SAVE, \
          .noun = "body type", .choices = body_type_words) \
    FIELD(position, POINT, {0}, -ED_MAX_COORDINATE, ED_MAX_COORDINATE, 1, .flags = FIELD_NO_SAVE) \
    FIELD(rotation, ROT, ROT_IDENTITY, -1, 1, 1, .flags = FIELD_NO_SAVE) \
    FIELD(velocity, VEC, {0}, -ED_MAX_SPEED, ED_MAX_SPEED, 1, .flags = FIELD_NO_SAVE) \
    FIELD(angular_velocity, VEC, ANGULAR_ZERO, -ED_MAX_SPEED, ED_MAX_SPEED, 1, .flags = FIELD_NO_SAVE) \
    FIELD(enabled, BOOL, true, 0, 1, 1) \
    FIELD(user_data, ID, 0, 0, 0, 1) \
    FIELD(allow_sleep, BOOL, true, 0, 1, 1, .key = "sleep") \
    FIELD(continuous, BOOL, false, 0, 1, 1) \
    FIELD(locks, FLAGS, 0, 0, ALL_LOCKS, 1, .noun = "lock", .choices = lock_words) \
    BODY_KEPT_FIELDS(FIELD)

// The rows that body_info_t holds as they are. A new setting goes here.
#define BODY_KEPT_FIELDS(FIELD) \
    FIELD(drag, FLOAT, 0, 0, MAX_RATE, 1) \
    FIELD(angular_drag, FLOAT, 0.05F, 0, MAX_RATE, 1) \
    FIELD(gravity_scale, FLOAT, 1, -MAX_RATE, MAX_RATE, 1)
// clang-format on

DEFINITION(body, edn_body_def, 1, BODY_FIELDS)
