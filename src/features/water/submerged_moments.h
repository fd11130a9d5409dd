// From the sums over a body's wet surface to what the water's forces need.
#pragma once

#include "features/water/kernels.h"
#include "features/water/names.h"

// The sums. All but the exposure are over the wet surface's shadow, with d the depth.
enum {
    SUM_SHADOW = 0,                        // X X^T
    SUM_DEPTH = SUM_SHADOW + MOMENTS_SIZE, // d X
    SUM_DEPTH_SQ = SUM_DEPTH + LIFTED_DIM, // d^2
    SUM_EXPOSURE = SUM_DEPTH_SQ + 1,
    SUM_COUNT = (SUM_EXPOSURE + EXPOSURE_SIZE + PACKET - 1) / PACKET * PACKET
};

// In the frame and the units of the shell or the points.
typedef struct wet_totals {
    float sums[SUM_COUNT];
    float clearance; // from the surface, if nothing is cut by it
    bool any_wet, any_dry;
} wet_totals_t;

// `up` is in the body's axes.
void wetting_from_totals(submerged_moments_t *wetting, const wet_totals_t *totals,
                         const buoyant_body_t *buoyant_body, vec_t up);
