// The fields of a mesh's definition.
#pragma once

#include "fields/field.h"

#include DIM_HEADER(fields, mesh_defaults.h)

// The rows of the convex decomposition, which a polygon has too.
// clang-format off
#define DECOMPOSITION_FIELDS(FIELD) \
    FIELD(max_pieces, UINT, DEFAULT_MAX_PIECES, 1, MAX_PIECES, 1) \
    FIELD(piece_tolerance, FLOAT, 0, 0, ED_MAX_SIZE, 1)
// clang-format on

// clang-format off
#define MESH_FIELDS(FIELD) \
    FIELD(level_only, BOOL, false, 0, 1, 1, .flags = FIELD_NO_SAVE) \
    DECOMPOSITION_FIELDS(FIELD)
// clang-format on

DEFINITION(mesh, edn_mesh_def, 9, MESH_FIELDS)
