// Concave solids: closed meshes on dynamic bodies, with their convex decomposition.
//
// The geometry_t of a concave solid is its convex hull, with `concave` set. Its bounds, and its contacts with
// a plane, are those of that hull, and other queries look inside. There, rays and small shapes collide with
// the mesh's own facets, which are exact and have no steps between pieces. Anything else collides with the
// convex pieces, as with a compound shape, which bounds the cost.
//
// Nothing here is saved. A reader rebuilds the mesh with its `piece_settings`, and calls mesh_decompose
// before it takes mesh_geometry for a shape on a dynamic body.
#pragma once

#include "geometry/trimesh/trimesh.h"

typedef struct concave {
    shared_t shared; // holds the first piece, and each piece holds the next
    hull_t hull;     // the mesh's hull, pointing back here
    mesh_t surface;  // the mesh, as a solid whichever way it was wound, and without materials
    const hull_t *const *pieces;
    const aabb_t *boxes; // of the pieces
    uint32_t piece_count;
    float tolerance;    // the greatest concavity of a piece
    vec_t inner_center; // of the thickest piece
    float inner_radius; // the mean of the pieces', by volume
} concave_t;

// Finds the convex pieces of a mesh that has a hull, unless that has been done. Any thread may call it. False
// when out of memory.
bool mesh_decompose(const mesh_t *mesh);

// Returns the concavity that a mesh's pieces aim to stay within.
float mesh_piece_tolerance(const mesh_t *mesh);

// Returns a mesh's concave solid, or null for a convex mesh. mesh_decompose must have succeeded.
static inline const concave_t *mesh_concave(const mesh_t *mesh) {
    return atomic_load_explicit(&((mesh_t *)mesh)->concave, memory_order_acquire);
}

// Returns a mesh's geometry on a dynamic body. mesh_decompose must have succeeded.
static inline geometry_t mesh_geometry(const mesh_t *mesh) {
    const concave_t *concave = mesh_concave(mesh);
    return (geometry_t){.type = ED_GEOMETRY_HULL,
                        .hull = concave && concave->piece_count > 1 ? &concave->hull : mesh->hull};
}

// Returns the concave solid that a geometry stands for, or null.
static inline const concave_t *concave_of(const geometry_t *geometry) {
    return geometry->type == ED_GEOMETRY_HULL ? geometry->hull->concave : NULL;
}

static inline geometry_t concave_surface(const concave_t *concave) {
    return (geometry_t){.type = ED_GEOMETRY_MESH, .half = vec_splat(1), .mesh = &concave->surface};
}

// Whether `geometry` is concave, and collides with `other` by its facets and not its pieces. That is never
// true both ways round.
bool concave_uses_facets(const geometry_t *geometry, const geometry_t *other);

// Whether a point is no more than `slack` outside the planes of some piece.
bool concave_contains(const concave_t *concave, vec_t point, float slack);

// ---- Any geometry as a list of parts that are not concave solids. Other geometries are their own only part.

// Returns the plain convex hull of a concave solid, and any other geometry unchanged.
static inline geometry_t geometry_convex_hull(const geometry_t *geometry) {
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
    ASSERT(index < parts->count);
    return parts->pieces ? (geometry_t){.type = ED_GEOMETRY_HULL, .hull = parts->pieces[index]}
                         : parts->whole;
}
