// The parts of mesh building that differ in 3D, where a facet is a triangle.
#pragma once

#include "geometry/primitives/precise.h"

// The vertex at a facet's corner in a mesh with no indices: a list in which each three vertices are a
// triangle.
static inline uint32_t unindexed_vertex(uint32_t facet, uint32_t corner, uint32_t vertex_count) {
    (void)vertex_count;
    return 3 * facet + corner;
}

// Whether a triangle runs along the edge opposite `corner` from the lower vertex index to the higher.
static inline bool side_is_forward(const uint32_t indices[DIM], uint32_t corner) {
    return indices[(corner + 1) % 3] < indices[(corner + 2) % 3];
}

// Whether a triangle's height over its longest edge is within the rounding of its corners.
static inline bool facet_is_sliver(const vec_t corners[DIM]) {
    const dvec_t precise[3] = {dvec_from(corners[0]), dvec_from(corners[1]), dvec_from(corners[2])};
    double longest_sq = 0;
    float reach = 0;
    for (int k = 0; k < 3; ++k) {
        longest_sq = max_double(longest_sq, dvec_length_sq(dvec_sub(precise[k], precise[(k + 1) % 3])));
        reach = max_float(reach, vec_largest(vec_abs(corners[k])));
    }
    const double rounding = (double)FLT_EPSILON * (double)reach;
    return dvec_length_sq(facet_normal(precise)) <= rounding * rounding * longest_sq;
}

// Returns the side of an edge that the x axis is on. The axis is perturbed to (y, z) = (e, e^2) for a
// vanishing e, so it hits no edge, and only an edge along x gives 0.
static inline int side_of_edge(dvec_t from, dvec_t to) {
    const double terms[3] = {dvec_cross(from, to).at[0], from.at[2] - to.at[2], to.at[1] - from.at[1]};
    for (int i = 0; i < 3; ++i) {
        if (terms[i] != 0) return terms[i] > 0 ? 1 : -1;
    }
    return 0;
}

// Returns 1 if the x axis crosses a triangle that faces along it, -1 if the triangle faces against it, and
// otherwise 0. The result is exact for corners that are floats.
static inline int facet_crossing(const dvec_t corners[DIM]) {
    const int side = side_of_edge(corners[0], corners[1]);
    const bool crosses =
        side == side_of_edge(corners[1], corners[2]) && side == side_of_edge(corners[2], corners[0]);
    return crosses ? side : 0;
}
