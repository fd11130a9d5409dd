// What differs in a 3D buoyancy mesh, whose facets are triangles.
#pragma once

#include "geometry/primitives/precise.h"

enum {
    QUARTER_STEPS = 6, // the facets round a quarter of a circle
    MAX_CLIP_CORNERS = 12
};

static inline uint32_t clip_edge_count(uint32_t corner_count) {
    return corner_count;
}

// Returns whether a cut could leave more than MAX_CLIP_CORNERS. A cut adds at most one corner.
static inline bool clip_may_overflow(uint32_t corner_count) {
    return corner_count == MAX_CLIP_CORNERS;
}

// Returns the factor on a profile's radii that multiplies its solid's volume by `ratio`.
static inline double radius_scale_for_volume(double ratio) {
    return sqrt(ratio);
}

// Returns a corner's barycentric weight, not normalised, for the origin in a facet that is seen along y.
static inline double projected_weight(const dvec_t *corners, int corner) {
    const dvec_t a = corners[(corner + 1) % 3];
    const dvec_t b = corners[(corner + 2) % 3];
    return a.at[2] * b.at[0] - a.at[0] * b.at[2];
}
