// The ray test of ray.h in 3D, where a sheared corner has two coordinates across the ray.
#pragma once

#include "geometry/primitives/precise.h"

// Whether no two of a triangle's edge functions have opposite signs.
FORCE_INLINE bool sheared_facet_is_hit(double across[DIM - 1][DIM]) {
    const double *x = across[0];
    const double *y = across[1];
    double least = DBL_MAX;
    double most = -DBL_MAX;
    UNROLL for (int i = 0; i < 3; ++i) {
        const double side = x[i] * y[(i + 1) % 3] - y[i] * x[(i + 1) % 3];
        least = min_double(least, side);
        most = max_double(most, side);
    }
    return (least >= 0) | (most <= 0);
}
