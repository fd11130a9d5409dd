// A 3D hull's boundary, as triangles and as edges. Both are indexed by half-edge, and the accessors return
// false for an index that has none.
#pragma once

#include "geometry/primitives/hull.h"

static inline uint32_t hull_boundary_count(const hull_t *hull) {
    return hull->edge_count;
}

// Each face is triangulated as a fan from its first vertex.
static inline bool hull_boundary_facet(const hull_t *hull, uint32_t index, vec_t corners[DIM]) {
    const half_edge_t edge = hull->edges[index];
    const uint32_t hub = hull->edges[hull->face_edges[edge.face]].origin;
    corners[0] = hull->vertices[hub];
    corners[1] = hull->vertices[edge.origin];
    corners[2] = hull->vertices[edge.target];
    return edge.origin != hub && edge.target != hub;
}

static inline bool hull_boundary_edge(const hull_t *hull, uint32_t index, vec_t ends[2]) {
    ends[0] = hull->vertices[hull->edges[index].origin];
    ends[1] = hull->vertices[hull->edges[index].target];
    return index < hull->edges[index].twin;
}
