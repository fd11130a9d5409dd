// What differs in a 2D buoyancy mesh, whose facets and clip polygons are segments.
#pragma once

#include "geometry/primitives/precise.h"

enum {
    QUARTER_STEPS = 16, // the facets round a quarter of a circle
    MAX_CLIP_CORNERS = 2
};

static inline uint32_t clip_edge_count(uint32_t corner_count) {
    return corner_count - 1;
}

// Returns whether a cut could leave more than MAX_CLIP_CORNERS. A cut segment is still a segment.
static inline bool clip_may_overflow(uint32_t corner_count) {
    (void)corner_count;
    return false;
}

// Returns the factor on a profile's radii that multiplies its solid's volume by `ratio`.
static inline double radius_scale_for_volume(double ratio) {
    return ratio;
}

// Returns a corner's barycentric weight, not normalised, for the origin in a facet that is seen along y.
static inline double projected_weight(const dvec_t *corners, int corner) {
    return corner ? corners[0].at[0] : -corners[1].at[0];
}
