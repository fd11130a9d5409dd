// Whether the x axis passes through a segment.
#pragma once

#include "geometry/primitives/precise.h"

// 1 if it does and the facet faces along it, -1 if the facet faces against it, and otherwise 0. The axis is
// taken to lie just above y = 0, so it never meets a vertex.
static inline int facet_cover(const dvec_t corners[DIM]) {
    return (corners[1].at[1] > 0) - (corners[0].at[1] > 0);
}
