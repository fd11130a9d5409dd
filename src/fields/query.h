// The fields of a query's definition.
#pragma once

#include "fields/field.h"

// clang-format off
#define QUERY_FIELDS(FIELD) \
    FIELD(layers, LAYERS, ED_ALL_LAYERS, 0, 0, 1) \
    FIELD(hit_triggers, BOOL, true, 0, 1, 1) \
    FIELD(hit_static, BOOL, true, 0, 1, 1) \
    FIELD(hit_kinematic, BOOL, true, 0, 1, 1) \
    FIELD(hit_dynamic, BOOL, true, 0, 1, 1) \
    FIELD(hit_from_inside, BOOL, false, 0, 1, 1)
// clang-format on

DEFINITION(query, edn_query_def, 4, QUERY_FIELDS)
