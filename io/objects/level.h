// The level geometry that only one dimension has: segments, chains and polygons in 2D, and height fields in
// 3D.
#pragma once

#include "fields/field.h"
#include "io/objects/names.h"
#include "io/scene/writer.h"
#include "math/math.h"

typedef enum level_type {
    NOT_LEVEL,
    LEVEL_SEGMENT,
    LEVEL_CHAIN,
    LEVEL_POLYGON,
    LEVEL_HEIGHT_FIELD,
    LEVEL_TILE_MAP
} level_type_t;

// Returns the table of a type's own settings, or null if it has none.
const field_table_t *level_fields(level_type_t type);

// Builds the mesh of a shape that is not a tile map, once the names of its keys are checked. The caller
// releases it.
edn_mesh *read_level_mesh(const reader_t *reader, const node_t *shape, level_type_t type);

// Writes a mesh as a chain or a height field if it is one and is best written so, and returns whether it did.
bool write_level_mesh(writer_t *writer, json_object *to, const edn_geometry *geometry, bool is_shared);
