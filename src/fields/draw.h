// The fields of a debug drawing's definition.
#pragma once

#include "fields/field.h"

#define ALL_DRAW_FLAGS (2 * ED_DRAW_CHARACTERS - 1)

// clang-format off
#define DRAW_FIELDS(FIELD) \
    FIELD(switches, UINT, ED_DRAW_COLLIDER_EDGES, 0, ALL_DRAW_FLAGS, 1) \
    FIELD(origin, POINT, {0}, -ED_MAX_COORDINATE, ED_MAX_COORDINATE, 1) \
    FIELD(range, FLOAT, 100, ED_MIN_SIZE, ED_MAX_COORDINATE, 1)
// clang-format on

DEFINITION(draw, edn_draw_def, 18, DRAW_FIELDS)
