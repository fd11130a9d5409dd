// Meshes from lists of points: segments, chain shapes and concave polygons.
//
// Side i goes from points[i] to the next point of its chain or loop. Side i is the child (segment index) i,
// and has the material index materials[i]. A side between two equal points is dropped. `error` may always be
// null.
#ifndef EIDER_2D_OUTLINE_H
#define EIDER_2D_OUTLINE_H

#include "mesh.h"

ED_BEGIN_DECLS

// A chain shape: a line with no thickness, for static and kinematic bodies. A chain stops things on both
// sides.
typedef struct ed2_chain_def {
    ed_def_header header;
    const ed2_vec *points; // must be set
    size_t point_count;
    bool closed;              // a last side leads back to the first point, and the loop is hollow; false
    const uint8_t *materials; // an index for each side; may be null
    ed_allocator allocator;
} ed2_chain_def;

ED_API void ed2_chain_def_init_sized(ed2_chain_def *def, size_t size);

static inline void ed2_chain_def_init(ed2_chain_def *def) {
    ed2_chain_def_init_sized(def, sizeof *def);
}

ED_API ed2_mesh *ed2_mesh_create_chain(const ed2_chain_def *def, ed_error *error);

// Builds a chain of one side: an edge shape. `allocator` may be null.
ED_API ed2_mesh *ed2_mesh_create_segment(ed2_vec from, ed2_vec to, const ed_allocator *allocator,
                                         ed_error *error);

// A solid polygon, which may be concave and have holes. Each of its loops may run either way round.
typedef struct ed2_polygon_def {
    ed_def_header header;
    const ed2_vec *points; // the outer loop and then each hole's; must be set
    size_t point_count;
    const size_t *hole_starts; // where each hole begins in `points`, in order
    size_t hole_count;
    const uint8_t *materials; // an index for each side; may be null
    uint32_t max_pieces;      // as in ed2_mesh_def
    float piece_tolerance;    // as in ed2_mesh_def
    ed_allocator allocator;
} ed2_polygon_def;

ED_API void ed2_polygon_def_init_sized(ed2_polygon_def *def, size_t size);

static inline void ed2_polygon_def_init(ed2_polygon_def *def) {
    ed2_polygon_def_init_sized(def, sizeof *def);
}

// Builds a polygon's mesh. Sides that cross or touch, and a hole that is not in the solid, give
// ED_ERROR_BAD_POLYGON.
ED_API ed2_mesh *ed2_mesh_create_polygon(const ed2_polygon_def *def, ed_error *error);

ED_END_DECLS

#endif
