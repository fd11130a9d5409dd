// Patches of facets, and the closest point of a segment, for each dimension's sampling.h.
#pragma once

#include "geometry/primitives/precise.h"

// Returns the point of a segment that is closest to the origin.
static inline dvec_t closest_on_segment(dvec_t from, dvec_t to) {
    const dvec_t along = dvec_sub(to, from);
    const double fraction = -dvec_dot(from, along) / max_double(dvec_length_sq(along), NO_LENGTH_SQ);
    return dvec_add_scaled(from, along, clamp_double(fraction, 0, 1));
}

// A patch of a facet. Corner 2 i + k is at end i of its length and side k of its width. A needle, halved
// across, stays one patch wide.
typedef struct quad {
    vec_t corners[4];
} quad_t;

static inline float span_of(const quad_t *quad, int from, int to) {
    return vec_length(vec_sub(quad->corners[to], quad->corners[from]));
}

static inline vec_t middle_of(const quad_t *quad) {
    const vec_t *corners = quad->corners;
    return vec_lerp(vec_lerp(corners[0], corners[1], 0.5F), vec_lerp(corners[2], corners[3], 0.5F), 0.5F);
}
