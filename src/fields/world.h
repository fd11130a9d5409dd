// The fields of a world's definition.
#pragma once

#include "fields/field.h"

// Unity's order: the mode with the higher rank wins.
#define DEFAULT_MIX_PRIORITY                                                                                 \
    {                                                                                                        \
        [ED_MIX_AVERAGE] = 1, [ED_MIX_GEOMETRIC_MEAN] = 2, [ED_MIX_MINIMUM] = 3, [ED_MIX_MULTIPLY] = 4,      \
        [ED_MIX_MAXIMUM] = 5                                                                                 \
    }

// clang-format off
#define WORLD_FIELDS(FIELD) \
    FIELD(id, UINT, 0, 0, UINT16_MAX, 1, .flags = FIELD_NO_KEY) \
    FIELD(gravity, VEC, {.y = -9.81F}, -MAX_ACCELERATION, MAX_ACCELERATION, 1) \
    FIELD(sub_steps, INT, 4, 1, 64, 1) \
    WORLD_KEPT_FIELDS(FIELD) \
    FIELD(mix_priority, BYTES, DEFAULT_MIX_PRIORITY, 0, 0, 1) \
    FIELD(thread_count, INT, 1, 1, ED_MAX_THREADS, 1, .flags = FIELD_NOT_KEPT) \
    FIELD(simd, CHOICE, ED_SIMD_AUTO, ED_SIMD_AUTO, ED_SIMD_WASM, 1, .flags = FIELD_NOT_KEPT)

// The rows that world_settings_t holds as they are. A new setting goes here.
#define WORLD_KEPT_FIELDS(FIELD) \
    FIELD(bounce_threshold, FLOAT, 1, 0, ED_MAX_SPEED, 1) \
    FIELD(allow_sleep, BOOL, true, 0, 1, 1, .key = "sleep") \
    FIELD(sleep_speed, FLOAT, 0.05F, 0, ED_MAX_SPEED, 1)
// clang-format on

DEFINITION(world, edn_world_def, 0, WORLD_FIELDS)
