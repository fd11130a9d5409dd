// Height fields: terrain from a grid of heights. In 2D, terrain is a chain.
#ifndef EIDER_3D_HEIGHT_FIELD_H
#define EIDER_3D_HEIGHT_FIELD_H

#include "mesh.h"

ED_BEGIN_DECLS

// The height in column c of row r is at x = c column_spacing and z = r row_spacing. The cells lie between the
// heights, so a row has one less of them, and there is one row less. Each array goes row by row.
typedef struct ed3_height_field_def {
    ed_def_header header;
    const float *heights;              // must be set
    uint32_t columns, rows;            // of heights; at least 2 each
    float column_spacing, row_spacing; // 1 m
    const uint8_t *materials;          // an index for each cell; may be null
    const bool *holes;                 // whether each cell is left out; may be null
    ed_allocator allocator;
} ed3_height_field_def;

ED_API void ed3_height_field_def_init_sized(ed3_height_field_def *def, size_t size);

static inline void ed3_height_field_def_init(ed3_height_field_def *def) {
    ed3_height_field_def_init_sized(def, sizeof *def);
}

// Builds a height field, as a mesh for static and kinematic bodies. Cell i has the children (triangle
// indices) 2 i, which is the triangle at its corner of least x and z, and 2 i + 1, at the opposite corner. A
// body that is put under the terrain comes out on top. `error` may be null.
ED_API ed3_mesh *ed3_mesh_create_height_field(const ed3_height_field_def *def, ed_error *error);

ED_END_DECLS

#endif
