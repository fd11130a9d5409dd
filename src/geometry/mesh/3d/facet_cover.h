// Whether the x axis passes through a triangle.
#pragma once

#include "geometry/primitives/precise.h"

// The side of an edge that the axis is on. The axis is taken to lie at (y, z) = (e, e^2) for a vanishing e,
// so it meets no edge, and only an edge along x gives 0.
static inline int side_of_edge(dvec_t from, dvec_t to) {
    const double terms[3] = {dvec_cross(from, to).at[0], from.at[2] - to.at[2], to.at[1] - from.at[1]};
    for (int i = 0; i < 3; ++i) {
        if (terms[i] != 0) return terms[i] > 0 ? 1 : -1;
    }
    return 0;
}

// 1 if it does and the facet faces along it, -1 if the facet faces against it, and otherwise 0. It is exact
// for corners that are floats.
static inline int facet_cover(const dvec_t corners[DIM]) {
    const int side = side_of_edge(corners[0], corners[1]);
    return side == side_of_edge(corners[1], corners[2]) && side == side_of_edge(corners[2], corners[0]) ? side
                                                                                                        : 0;
}
