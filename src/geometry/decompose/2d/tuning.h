// The tuning of convex decomposition in 2D.
#pragma once

// Concavity tolerances, as fractions of a mesh's size. Proving one takes samples of that spacing along the
// boundary.
#define DEFAULT_TOLERANCE 1e-4F
#define MIN_TOLERANCE 1e-4F

// The score factors of cuts across an axis and across a chord; see cut.c. They are low because a polygon can
// always be cut along its own sides and through its reflex corners.
#define AXIS_MERIT 0.1F
#define FREE_MERIT 0.1F

// Estimates how many facets lie under a shape whose size is `fraction` of the mesh's.
static inline double facets_covered(double facet_count, double fraction) {
    return facet_count * fraction;
}
