// A mesh while it is being made, and the stages that it goes through, in order.
//
// A ridge is where facets meet: an edge, or in 2D a vertex. Side DIM f + k is facet f's part in the ridge
// opposite its corner k. A piece is a closed surface, and a mesh may have several.
#pragma once

#include "geometry/mesh/mesh.h"
#include "geometry/primitives/moments.h"

#include DIM_HEADER(geometry/mesh, facet.h)

typedef struct piece {
    aabb_t bounds;
    uint32_t facet_count;
    double volume;
    double area;
    double outward_area; // of the facets that faced out as they were given, less that of the others
} piece_t;

typedef struct draft {
    heap_t heap; // of every array here, and of each stage's own

    ARRAY(vec_t) vertices;
    indices_t indices;
    indices_t origins; // by facet: its place in the source
    uint32_t facet_count;
    float tolerance; // vertices this near on every axis are one

    indices_t sides;  // ridge by ridge
    indices_t ridges; // ridge r has sides[ridges[r]] up to sides[ridges[r + 1]]
    uint32_t ridge_count, open_count;

    bytes_t defects; // by facet: why it might be dropped

    indices_t piece_of; // by facet
    bytes_t is_rotated; // by facet: whether it has to be turned round
    ARRAY(piece_t) pieces;
    bool is_one_sided; // no winding is consistent, so the three above mean nothing
    bool has_turned;   // `is_rotated` has been applied to `indices`, but not to `sides`
} draft_t;

// Each stage fills one of the groups of fields above, and is false when out of memory.
bool draft_weld(draft_t *draft, const mesh_source_t *source);
bool draft_find_ridges(draft_t *draft);

// Drops slivers and repeats, but for those that keep the mesh closed, and finds the ridges again. It may
// leave no facets.
bool draft_prune(draft_t *draft);

// For a closed mesh. Every piece is left facing outwards.
bool draft_find_pieces(draft_t *draft);

// Turns the pieces that are cavities to face inwards.
bool draft_turn_cavities(draft_t *draft);

// Drops the slivers that were kept, once the mesh has been measured. Their neighbours get free ridges.
bool draft_drop_slivers(draft_t *draft);

// These two write into the mesh's block.
void draft_find_folds(const draft_t *draft, int16_t *edge_angles);
bool draft_plant_tree(draft_t *draft, mesh_t *mesh, tree_node_t *nodes, uint32_t *order);
uint32_t mesh_node_count(uint32_t facet_count);

// Drops the vertices that no facet uses. `places` has room for each vertex.
void draft_drop_unused(draft_t *draft, uint32_t *places);

static inline vec_t draft_corner(const draft_t *draft, uint32_t facet, uint32_t corner) {
    return draft->vertices.data[draft->indices.data[DIM * facet + corner]];
}

// A facet as it was given, seen from `origin`.
static inline void draft_facet(const draft_t *draft, uint32_t facet, dvec_t origin, dvec_t corners[DIM]) {
    for (uint32_t k = 0; k < DIM; ++k)
        corners[k] = dvec_sub(dvec_from(draft_corner(draft, facet, k)), origin);
}

static inline aabb_t draft_facet_bounds(const draft_t *draft, uint32_t facet) {
    aabb_t bounds = aabb_empty();
    for (uint32_t k = 0; k < DIM; ++k)
        bounds = aabb_union(bounds, (aabb_t){draft_corner(draft, facet, k), draft_corner(draft, facet, k)});
    return bounds;
}

typedef struct side {
    uint32_t low, high; // the ridge's vertices, which in 2D are the same one
    uint32_t far;       // the facet's other corner
    bool is_forward;    // whether the facet, as it was given, runs from low through high to far
} side_t;

static inline side_t draft_side(const draft_t *draft, uint32_t side) {
    const uint32_t k = side % DIM;
    const uint32_t *corners = &draft->indices.data[side - k];
    const uint32_t next = corners[(k + 1) % DIM];
    const uint32_t previous = corners[(k + DIM - 1) % DIM];
    return (side_t){min_u32(next, previous), max_u32(next, previous), corners[k],
                    side_is_forward(corners, k)};
}

typedef struct ridge {
    const uint32_t *sides;
    uint32_t count;
} ridge_t;

static inline ridge_t draft_ridge(const draft_t *draft, uint32_t ridge) {
    const uint32_t *starts = draft->ridges.data;
    return (ridge_t){&draft->sides.data[starts[ridge]], starts[ridge + 1] - starts[ridge]};
}
