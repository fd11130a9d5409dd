// The fields of a height field's definition.
#pragma once

#include "fields/mesh.h"

// clang-format off
#define HEIGHT_FIELD_FIELDS(FIELD) \
    FIELD(columns, UINT, 0, 2, MAX_MESH_FACETS, 1, .flags = FIELD_NOT_KEPT) \
    FIELD(rows, UINT, 0, 2, MAX_MESH_FACETS, 1, .flags = FIELD_NOT_KEPT) \
    FIELD(column_spacing, FLOAT, 1, ED_MIN_SIZE, ED_MAX_SIZE, 1, .flags = FIELD_NOT_KEPT) \
    FIELD(row_spacing, FLOAT, 1, ED_MIN_SIZE, ED_MAX_SIZE, 1, .flags = FIELD_NOT_KEPT)
// clang-format on

DEFINITION(height_field, ed3_height_field_def, 10, HEIGHT_FIELD_FIELDS)
