// The fields of a wing's definition.
#pragma once

#include "fields/field.h"

#define MAX_COEFFICIENT 100

// clang-format off
#define WING_FIELDS(FIELD) \
    FIELD(offset, VEC, {0}, -ED_MAX_SIZE, ED_MAX_SIZE, 1) \
    FIELD(rotation, ROT, ROT_IDENTITY, -1, 1, 1) \
    FIELD(span, FLOAT, 0, ED_MIN_SIZE, ED_MAX_SIZE, 1, .flags = FIELD_REQUIRED) \
    FIELD(chord, FLOAT, 0, ED_MIN_SIZE, ED_MAX_SIZE, 1, .flags = FIELD_REQUIRED) \
    FIELD(camber_lift, FLOAT, 0, -MAX_COEFFICIENT, MAX_COEFFICIENT, 1) \
    FIELD(lift_slope, FLOAT, 4.5F, 0, MAX_COEFFICIENT, 1) \
    FIELD(stall_angle, FLOAT, 0.26F, 0, 1.2F, 1) \
    FIELD(base_drag, FLOAT, 0.02F, 0, MAX_COEFFICIENT, 1) \
    FIELD(induced_drag, FLOAT, 0.06F, 0, MAX_COEFFICIENT, 1)
// clang-format on

DEFINITION(wing, ed3_wing_def, 8, WING_FIELDS)
