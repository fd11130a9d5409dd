// The fields of a water's definition, of a wave, and of a body's floats.
#pragma once

#include "fields/shape.h"

#define MAX_WAVE_SPEED 1e4

enum { MAX_FLOAT_POINTS = 1 << 20 };

// clang-format off
#define WATER_FIELDS(FIELD) \
    FIELD(position, POINT, {0}, -ED_MAX_COORDINATE, ED_MAX_COORDINATE, 1) \
    FIELD(size, VEC, {0}, 0, ED_MAX_COORDINATE, 1) \
    IN_3D(FIELD(heading, FLOAT, 0, -1e6, 1e6, 1)) \
    FIELD(density, FLOAT, 1000, ED_MIN_MASS, 1e9, 1) \
    FIELD(flow, VEC, {0}, -MAX_WAVE_SPEED, MAX_WAVE_SPEED, 1) \
    FIELD(drag, FLOAT, 1, 0, 1e3, 1) \
    FIELD(filter, RECORD, DEFAULT_FILTER, 0, 0, 1, .record = filter_fields) \
    FIELD(user_data, ID, 0, 0, 0, 1)
// clang-format on

DEFINITION(water, edn_water_def, 14, WATER_FIELDS)

// A save has `speed` only if `has_speed`. A scene gives the direction with no y.
// clang-format off
#define WAVE_FIELDS(FIELD) \
    FIELD(amplitude, FLOAT, 0, 0, ED_MAX_SIZE, 1, .flags = FIELD_REQUIRED) \
    FIELD(wavelength, FLOAT, 0, 1e-3F, ED_MAX_SIZE, 1, .flags = FIELD_REQUIRED) \
    FIELD(direction, DIRECTION, {0}, -FLT_MAX, FLT_MAX, 1, .flags = FIELD_NO_KEY) \
    FIELD(phase, FLOAT, 0, -1e6, 1e6, 1) \
    FIELD(steepness, FLOAT, 0, 0, 1e3, 1) \
    FIELD(has_speed, BOOL, false, 0, 1, 1, .flags = FIELD_NO_KEY) \
    FIELD(speed, FLOAT, 0, -MAX_WAVE_SPEED, MAX_WAVE_SPEED, 1, .flags = FIELD_NO_SAVE)
// clang-format on

RECORD(wave, edn_wave, WAVE_FIELDS)

static inline bool floats_on_points(const void *def) {
    return !((const edn_floats_def *)def)->mesh;
}

static const field_condition_t with_points = {floats_on_points, "\"points\""};

// clang-format off
#define FLOATS_FIELDS(FIELD) \
    FIELD(stiffness, FLOAT, 0, ED_MIN_MASS, 1e18, 1, .flags = FIELD_REQUIRED, \
          .applies = &with_points) \
    FIELD(along_body_up, BOOL, false, 0, 1, 1, .applies = &with_points) \
    FIELD(water_drag, FLOAT, 3, 0, MAX_RATE, 1, .applies = &with_points) \
    FIELD(water_angular_drag, FLOAT, 1, 0, MAX_RATE, 1, .applies = &with_points)
// clang-format on

DEFINITION(floats, edn_floats_def, 15, FLOATS_FIELDS)
