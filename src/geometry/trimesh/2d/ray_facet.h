// The ray test of ray.h in 2D, where a sheared corner has one coordinate across the ray.
#pragma once

#include "geometry/primitives/precise.h"

// Whether the ends of a segment are on opposite sides of the ray, or on it.
FORCE_INLINE bool sheared_facet_is_hit(double across[DIM - 1][DIM]) {
    const double *x = across[0];
    const double least = min_double(min_double(DBL_MAX, x[0]), x[1]);
    const double most = max_double(max_double(-DBL_MAX, x[0]), x[1]);
    return (least <= 0) & (most >= 0);
}
