// The tuning of convex decomposition in 3D.
#pragma once

// Concavity tolerances, as fractions of a mesh's size. Proving one takes samples of that spacing over an
// area, so they are coarser than in 2D.
#define DEFAULT_TOLERANCE 1e-2F
#define MIN_TOLERANCE 1e-3F

// The score factors of cuts across an axis and across a chord; see cut.c.
#define AXIS_MERIT 1.04F
#define FREE_MERIT 1.0F

// Estimates how many facets lie under a shape whose size is `fraction` of the mesh's.
static inline double facets_covered(double facet_count, double fraction) {
    return facet_count * fraction * fraction;
}
