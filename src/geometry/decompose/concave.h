// Concave solids: closed meshes on dynamic bodies.
//
// The geometry_t of one is a hull whose `concave` is set. Its bounds, and its contacts with a plane, are
// those of that hull, and the other functions of geometry.h look inside. There, rays and small forms meet the
// mesh's own facets, which are exact and have no seams. Anything else meets its convex pieces, which bound
// the cost.
//
// Nothing here is stored in a file. A reader makes the mesh again with its `piece_settings`, and calls
// mesh_find_pieces before it takes mesh_geometry for a shape on a dynamic body.
#pragma once

#include "geometry/trimesh/trimesh.h"

typedef struct concave {
    shared_t shared; // it holds the first piece, and each piece holds the next
    hull_t outline;  // the mesh's hull, pointing back here
    mesh_t surface;  // the mesh, as a solid whichever way it was given, and without materials
    const hull_t *const *pieces;
    const aabb_t *boxes; // of the pieces
    uint32_t piece_count;
    float tolerance;    // that they keep
    vec_t inner_center; // of the thickest piece
    float inner_radius; // the mean of the pieces', by volume
} concave_t;

// Cuts up a mesh that has a hull, unless that has been done. Any thread may call it. False when out of
// memory.
bool mesh_find_pieces(const mesh_t *mesh);

// What its pieces aim for.
float mesh_piece_tolerance(const mesh_t *mesh);

// These two are for after mesh_find_pieces. The first is null for a convex mesh.
static inline const concave_t *mesh_concave(const mesh_t *mesh) {
    return atomic_load_explicit(&((mesh_t *)mesh)->concave, memory_order_acquire);
}

static inline geometry_t mesh_geometry(const mesh_t *mesh) {
    const concave_t *concave = mesh_concave(mesh);
    return (geometry_t){.type = ED_GEOMETRY_HULL,
                        .hull = concave && concave->piece_count > 1 ? &concave->outline : mesh->hull};
}

// Null for any other form.
static inline const concave_t *concave_of(const geometry_t *geometry) {
    return geometry->type == ED_GEOMETRY_HULL ? geometry->hull->concave : NULL;
}

static inline geometry_t concave_surface(const concave_t *concave) {
    return (geometry_t){.type = ED_GEOMETRY_MESH, .half = vec_splat(1), .mesh = &concave->surface};
}

// Whether `geometry` is concave, and meets `other` with its facets. It is never so both ways round.
bool concave_shows_facets(const geometry_t *geometry, const geometry_t *other);

// Whether a point is within `slack` of a piece, or of a hull, as their planes measure it.
bool concave_holds(const concave_t *concave, vec_t point, float slack);

// ---- Any form as parts that are not concave. One that is not concave is its own only part.

static inline geometry_t geometry_outline(const geometry_t *geometry) {
    const concave_t *concave = concave_of(geometry);
    return concave ? (geometry_t){.type = ED_GEOMETRY_HULL, .hull = concave->surface.hull} : *geometry;
}

typedef struct parts {
    geometry_t whole; // if there are no pieces
    const hull_t *const *pieces;
    uint32_t count;
} parts_t;

static inline parts_t geometry_parts(const geometry_t *geometry, bool as_facets) {
    const concave_t *concave = concave_of(geometry);
    if (concave && !as_facets) return (parts_t){.pieces = concave->pieces, .count = concave->piece_count};
    return (parts_t){concave ? concave_surface(concave) : *geometry, NULL, 1};
}

static inline geometry_t parts_at(const parts_t *parts, uint32_t index) {
    return parts->pieces ? (geometry_t){.type = ED_GEOMETRY_HULL, .hull = parts->pieces[index]}
                         : parts->whole;
}
