// The fields that only a 3D bone has.
#pragma once

// clang-format off
#define BONE_AXIS_FIELDS(FIELD) \
    FIELD(axis, DIRECTION, {.y = 1}, -FLT_MAX, FLT_MAX, 2) \
    FIELD(max_swing, FLOAT, INFINITY, 0, INFINITY, 2) \
    FIELD(cone_axis, VEC, {0}, -ED_MAX_SIZE, ED_MAX_SIZE, 2) \
    FIELD(second_max_swing, FLOAT, 0, 0, PI, 2) \
    FIELD(swing_axis, DIRECTION, {.z = 1}, -FLT_MAX, FLT_MAX, 2)
// clang-format on
