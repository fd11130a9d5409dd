// Meshes from lists of points: segments, chains and polygons.
//
// Side i goes from points[i] to the next point of its chain or loop. It is the child i, and has the material
// index materials[i]. A side between two equal points is dropped. `error` may always be null.
#ifndef EIDER_2D_OUTLINE_H
#define EIDER_2D_OUTLINE_H

#include "mesh.h"

ED_BEGIN_DECLS

// A line with no thickness, for static and kinematic bodies. It stops things on both sides.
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

// A chain of one side. `allocator` may be null.
ED_API ed2_mesh *ed2_mesh_create_segment(ed2_vec from, ed2_vec to, const ed_allocator *allocator,
                                         ed_error *error);

// A solid, which may be concave. Each of its loops may run either way round.
typedef struct ed2_polygon_def {
    ed_def_header header;
    const ed2_vec *points; // the outer loop and then each hole's; must be set
    size_t point_count;
    const size_t *hole_starts; // where each hole begins in `points`, in order
    size_t hole_count;
    const uint8_t *materials; // an index for each side; may be null
    uint32_t max_pieces;      // these two are as in ed2_mesh_def
    float piece_tolerance;
    ed_allocator allocator;
} ed2_polygon_def;

ED_API void ed2_polygon_def_init_sized(ed2_polygon_def *def, size_t size);

static inline void ed2_polygon_def_init(ed2_polygon_def *def) {
    ed2_polygon_def_init_sized(def, sizeof *def);
}

// Sides that cross or touch, and a hole that is not in the solid, give ED_ERROR_BAD_POLYGON.
ED_API ed2_mesh *ed2_mesh_create_polygon(const ed2_polygon_def *def, ed_error *error);

ED_END_DECLS

#endif
