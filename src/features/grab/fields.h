// The fields of a grab's definition.
#pragma once

#include "fields/field.h"

// clang-format off
#define GRAB_FIELDS(FIELD) \
    FIELD(point, POINT, {0}, -ED_MAX_COORDINATE, ED_MAX_COORDINATE, 1, \
          .flags = FIELD_REQUIRED | FIELD_NO_SAVE, .key = "at") \
    FIELD(frequency, FLOAT, 3.6F, 1e-3F, 1e4, 1) \
    FIELD(damping_ratio, FLOAT, 0.92F, 0, 1e3, 1) \
    FIELD(max_acceleration, FLOAT, 250, 1e-6F, MAX_ACCELERATION, 1) \
    FIELD(drag, FLOAT, 3.1F, 0, MAX_RATE, 1)
// clang-format on

DEFINITION(grab, edn_grab_def, 16, GRAB_FIELDS)
