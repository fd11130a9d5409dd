// Triangle meshes, and their convex decomposition.
#ifndef EIDER_3D_MESH_H
#define EIDER_3D_MESH_H

#include "../host.h"
#include "types.h"

ED_BEGIN_DECLS

// An immutable mesh. A mesh is reference-counted, and any number of shapes, worlds and threads may share it.
typedef struct ed3_mesh ed3_mesh;

// A facet is a triangle, whose vertices run anticlockwise seen from outside.
typedef struct ed3_mesh_def {
    ed_def_header header;
    const ed3_vec *vertices; // must be set
    size_t vertex_count;
    const uint32_t *indices; // three for each facet; if null, each three vertices are a facet
    size_t index_count;
    const uint8_t *materials; // an index for each facet, into its shape's materials; may be null
    bool level_only;          // a static mesh, for static and kinematic bodies only; builds no hull; false
    uint32_t max_pieces;      // hulls in the convex decomposition, from 1 (the convex hull) to 256; 32
    float piece_tolerance;    // m, that a piece may stand out from the mesh; 0, for 1% of its box's diagonal
    ed_allocator allocator;
} ed3_mesh_def;

ED_API void ed3_mesh_def_init_sized(ed3_mesh_def *def, size_t size);

static inline void ed3_mesh_def_init(ed3_mesh_def *def) {
    ed3_mesh_def_init_sized(def, sizeof *def);
}

// Builds a mesh. Vertices that coincide are welded. Facets that are degenerate or repeat others are dropped,
// but for the walls that solids share; a collider's `child` still counts the facets as they were given. In a
// closed mesh, facets with the wrong winding are flipped. `error` may be null.
ED_API ed3_mesh *ed3_mesh_create(const ed3_mesh_def *def, ed_error *error);

// Releases the caller's reference. Shapes and bodies hold their own references. Null is ignored.
ED_API void ed3_mesh_release(ed3_mesh *mesh);

// A mesh as it is after welding and repair. The arrays last as long as the mesh does.
typedef struct ed3_mesh_info {
    const ed3_vec *vertices;
    size_t vertex_count;
    const uint32_t *indices;
    size_t index_count;
    size_t dropped_count;     // of facets
    size_t open_count;        // of edges with a facet on one side only; 0 for a closed mesh
    float volume;             // the volume enclosed; 0 for an open mesh
    bool is_solid;            // as level geometry: the mesh is closed, and was given facing outwards
    bool is_level_only;       // made with `level_only`, or in a way that makes only static meshes
    const uint8_t *materials; // for each facet; null if none were given
    uint64_t hash;            // of the mesh's geometry, for a renderer to find its model by
    uint32_t max_pieces;      // as in the definition; 0 for a mesh that no dynamic body can have
    float piece_tolerance;    // likewise
    uint64_t reserved[5];
} ed3_mesh_info;

// Returns the mesh's arrays and properties, or all zeros for a null mesh.
ED_API ed3_mesh_info ed3_mesh_get_info(const ed3_mesh *mesh);

// A convex decomposition: the pieces (convex hulls) that a closed mesh is cut into for a dynamic body. The
// pieces cover the mesh, and may overlap. They last as long as the mesh does, and a shape that is given one
// holds its own reference.
typedef struct ed3_mesh_pieces {
    const struct ed3_hull *const *hulls; // in the mesh's frame
    size_t count;                        // 1 for a convex mesh
    float tolerance; // that the pieces keep; above `piece_tolerance` if `max_pieces` was too few
    uint32_t reserved[7];
} ed3_mesh_pieces;

// Returns the mesh's convex decomposition, which is computed once, when it is first needed. Call this
// function to have that done at a time and on a thread of your choice. A mesh that no dynamic body can have
// gives an error, and all zeros. `error` may be null.
ED_API ed3_mesh_pieces ed3_mesh_get_pieces(const ed3_mesh *mesh, ed_error *error);

ED_END_DECLS

#endif
