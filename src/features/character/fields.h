// The fields of a character's definition.
#pragma once

#include "fields/shape.h"

#define MAX_CHARACTER_HEIGHT 1e3

// clang-format off
#define CHARACTER_FIELDS(FIELD) \
    FIELD(radius, FLOAT, 0.3F, 0.01F, 500, 1) \
    FIELD(height, FLOAT, 1.8F, 0.02F, MAX_CHARACTER_HEIGHT, 1) \
    FIELD(crouch_height, FLOAT, 0, 0, MAX_CHARACTER_HEIGHT, 1) \
    FIELD(slope_limit, FLOAT, PI / 4, 0, 1.5, 1) \
    FIELD(step_height, FLOAT, 0.3F, 0, MAX_CHARACTER_HEIGHT, 1) \
    FIELD(snap_distance, FLOAT, 0.3F, 0, MAX_CHARACTER_HEIGHT, 1) \
    FIELD(acceleration, FLOAT, 60, 1e-6F, MAX_ACCELERATION, 1) \
    FIELD(air_acceleration, FLOAT, 15, 0, MAX_ACCELERATION, 1) \
    FIELD(mass, FLOAT, 70, ED_MIN_MASS, ED_MAX_MASS, 1) \
    FIELD(push_force, FLOAT, 500, 0, MAX_FORCE, 1) \
    FIELD(swim_depth, FLOAT, 0.65F, 1e-3F, MAX_RATE, 1) \
    FIELD(filter, RECORD, DEFAULT_FILTER, 0, 0, 1, .record = filter_fields)
// clang-format on

DEFINITION(character, edn_character_def, 17, CHARACTER_FIELDS)
