// The fields of a tile map's definition.
#pragma once

#include "fields/shape.h"

enum { MAX_TILE_MAP_SIDE = 1 << 16, MAX_TILES = 1 << 28 };

// A tile that is far longer than it is wide would be welded shut.
#define MAX_TILE_ASPECT 1000

#define UNIT_TILE                                                                                            \
    { 1, 1 }

// A map has the rows of its grid, and those that it shares with a shape.
// clang-format off
#define TILE_GRID_FIELDS(FIELD) \
    FIELD(columns, UINT, 0, 1, MAX_TILE_MAP_SIDE, 1, .flags = FIELD_NO_KEY) \
    FIELD(rows, UINT, 0, 1, MAX_TILE_MAP_SIDE, 1, .flags = FIELD_NO_KEY) \
    FIELD(tile_size, VEC, UNIT_TILE, ED_MIN_SIZE, ED_MAX_SIZE, 1)

#define TILE_MAP_FIELDS(FIELD) \
    TILE_GRID_FIELDS(FIELD) \
    FIELD(offset, VEC, {0}, -ED_MAX_SIZE, ED_MAX_SIZE, 1) \
    FIELD(rotation, ROT, ROT_IDENTITY, -1, 1, 1) \
    SURFACE_FIELDS(FIELD)
// clang-format on

RECORD(tile_grid, ed2_tile_map_def, TILE_GRID_FIELDS)
DEFINITION(tile_map, ed2_tile_map_def, 13, TILE_MAP_FIELDS)
