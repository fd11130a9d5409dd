// The parts of mesh building that differ in 2D, where a facet is a segment and an edge is a vertex.
#pragma once

#include "geometry/primitives/precise.h"

// The vertex at a facet's corner in a mesh with no indices: a chain, in which each vertex leads to the next.
static inline uint32_t unindexed_vertex(uint32_t facet, uint32_t corner, uint32_t vertex_count) {
    return (facet + corner) % vertex_count;
}

// Whether a segment starts at the edge opposite `corner`.
static inline bool side_is_forward(const uint32_t indices[DIM], uint32_t corner) {
    (void)indices;
    return corner == 1;
}

// Welding leaves no degenerate segment.
static inline bool facet_is_sliver(const vec_t corners[DIM]) {
    (void)corners;
    return false;
}

// Returns 1 if the x axis crosses a segment that faces along it, -1 if the segment faces against it, and
// otherwise 0. The axis is taken to lie just above y = 0, so it never hits a vertex.
static inline int facet_crossing(const dvec_t corners[DIM]) {
    return (corners[1].at[1] > 0) - (corners[0].at[1] > 0);
}
