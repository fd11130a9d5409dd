// A 2D hull's boundary, whose facets are its edges.
#pragma once

#include "geometry/primitives/hull.h"

static inline uint32_t hull_boundary_count(const hull_t *hull) {
    return hull->vertex_count;
}

static inline bool hull_boundary_edge(const hull_t *hull, uint32_t index, vec_t ends[2]) {
    ends[0] = hull->vertices[index];
    ends[1] = hull->vertices[(index + 1) % hull->vertex_count];
    return true;
}

static inline bool hull_boundary_facet(const hull_t *hull, uint32_t index, vec_t corners[DIM]) {
    return hull_boundary_edge(hull, index, corners);
}
