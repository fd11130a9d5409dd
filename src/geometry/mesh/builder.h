// A mesh while it is being built, and the stages of building (cooking), in order.
//
// An edge is where facets join, and in 2D is a vertex. Side DIM f + k is facet f's use of the edge opposite
// its corner k, like a half-edge. A component is a connected closed surface, and a mesh may have several.
#pragma once

#include "geometry/mesh/mesh.h"
#include "geometry/primitives/moments.h"

#include DIM_HEADER(geometry/mesh, facet.h)

typedef struct component {
    aabb_t bounds;
    uint32_t facet_count;
    double volume;
    double area;
    double outward_area; // of the facets that faced out as they were given, less that of the others
} component_t;

typedef struct mesh_builder {
    heap_t heap; // of every array here, and of each stage's own

    ARRAY(vec_t) vertices;
    indices_t indices;
    indices_t origins; // by facet: its index in the source
    uint32_t facet_count;
    float tolerance; // vertices this near on every axis are welded

    indices_t sides; // grouped by edge
    indices_t edges; // edge e has sides[edges[e]] up to sides[edges[e + 1]]
    uint32_t edge_count, open_count;

    bytes_t defects; // by facet: why it might be dropped

    indices_t component_of; // by facet
    bytes_t is_flipped;     // by facet: whether its winding has to be reversed
    ARRAY(component_t) components;
    bool is_non_orientable; // no winding is consistent, so the three arrays above mean nothing
    bool has_flipped;       // `is_flipped` has been applied to `indices`, but not to `sides`
} mesh_builder_t;

// Each stage fills one of the groups of fields above, and returns false when out of memory.
bool builder_weld(mesh_builder_t *builder, const mesh_source_t *source);
bool builder_find_edges(mesh_builder_t *builder);

// Drops slivers and duplicates, except those that keep the mesh closed, and finds the edges again. No facets
// may be left.
bool builder_prune(mesh_builder_t *builder);

// Finds the components of a closed mesh, and the flips that make each face outwards.
bool builder_find_components(mesh_builder_t *builder);

// Flips the components that are cavities, so that they face inwards.
bool builder_flip_cavities(mesh_builder_t *builder);

// Drops the slivers that were kept, once the mesh has been measured. Their neighbours get open edges.
bool builder_drop_slivers(mesh_builder_t *builder);

// Writes the angle of each side's edge.
void builder_find_edge_angles(const mesh_builder_t *builder, int16_t *edge_angles);

// Builds the mesh's BVH in `nodes`, which has room for mesh_node_count of them, and fills `order`.
bool builder_make_bvh(mesh_builder_t *builder, mesh_t *mesh, tree_node_t *nodes, uint32_t *order);
uint32_t mesh_node_count(uint32_t facet_count);

// Drops the vertices that no facet uses. `remap` is scratch, with room for each vertex.
void builder_drop_unused(mesh_builder_t *builder, uint32_t *remap);

static inline vec_t builder_corner(const mesh_builder_t *builder, uint32_t facet, uint32_t corner) {
    ASSERT(facet < builder->facet_count && corner < DIM);
    return builder->vertices.data[builder->indices.data[DIM * facet + corner]];
}

// Gets a facet's corners, relative to `origin`.
static inline void builder_facet(const mesh_builder_t *builder, uint32_t facet, dvec_t origin,
                                 dvec_t corners[DIM]) {
    for (uint32_t k = 0; k < DIM; ++k)
        corners[k] = dvec_sub(dvec_from(builder_corner(builder, facet, k)), origin);
}

static inline aabb_t builder_facet_bounds(const mesh_builder_t *builder, uint32_t facet) {
    aabb_t bounds = aabb_empty();
    for (uint32_t k = 0; k < DIM; ++k)
        bounds = aabb_union(bounds,
                            (aabb_t){builder_corner(builder, facet, k), builder_corner(builder, facet, k)});
    return bounds;
}

typedef struct side {
    uint32_t low, high; // the edge's vertices, which in 2D are the same one
    uint32_t far;       // the facet's other corner
    bool is_forward;    // whether the facet, as it was given, runs from low through high to far
} side_t;

static inline side_t builder_side(const mesh_builder_t *builder, uint32_t side) {
    const uint32_t k = side % DIM;
    const uint32_t *corners = &builder->indices.data[side - k];
    const uint32_t next = corners[(k + 1) % DIM];
    const uint32_t previous = corners[(k + DIM - 1) % DIM];
    return (side_t){min_u32(next, previous), max_u32(next, previous), corners[k],
                    side_is_forward(corners, k)};
}

typedef struct edge {
    const uint32_t *sides;
    uint32_t count;
} edge_t;

static inline edge_t builder_edge(const mesh_builder_t *builder, uint32_t edge) {
    ASSERT(edge < builder->edge_count);
    const uint32_t *starts = builder->edges.data;
    return (edge_t){&builder->sides.data[starts[edge]], starts[edge + 1] - starts[edge]};
}
