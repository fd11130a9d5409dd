// The fields of a chain's definition, and of a polygon's.
#pragma once

#include "fields/mesh.h"

// clang-format off
#define CHAIN_FIELDS(FIELD) \
    FIELD(closed, BOOL, false, 0, 1, 1, .flags = FIELD_NO_SAVE)
// clang-format on

DEFINITION(chain, ed2_chain_def, 11, CHAIN_FIELDS)

DEFINITION(polygon, ed2_polygon_def, 12, DECOMPOSITION_FIELDS)
