// The submerged volume, the centre of buoyancy (center of buoyancy) and the waterplane's moments, from the
// sums over a body's wetted surface.
#pragma once

#include "features/water/kernels.h"
#include "features/water/names.h"

// The rows of the sums. All but the wetted-area matrix are integrals over the wetted surface's projection
// along the vertical, with d the depth.
enum {
    SUM_PROJECTED = 0,                          // X X^T
    SUM_DEPTH = SUM_PROJECTED + MOMENTS_SIZE,   // d X
    SUM_DEPTH_SQ = SUM_DEPTH + HOMOGENEOUS_DIM, // d^2
    SUM_WETTED_AREA = SUM_DEPTH_SQ + 1,
    SUM_COUNT = (SUM_WETTED_AREA + WETTED_AREA_SIZE + PACKET - 1) / PACKET * PACKET
};

// The totals for one body, in the frame and the units of its mesh or its points.
typedef struct wet_totals {
    float sums[SUM_COUNT];
    float clearance; // the distance from the surface, if that cuts nothing
    bool any_wet, any_dry;
} wet_totals_t;

// Sets all of `submerged` that follows from the totals. `up` is in the body's axes.
void submerged_moments_from_totals(submerged_moments_t *submerged, const wet_totals_t *totals,
                                   const buoyant_body_t *buoyant_body, vec_t up);
