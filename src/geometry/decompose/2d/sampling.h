// Sampling segments, for convex decomposition in 2D.
#pragma once

#include "geometry/decompose/patch.h"

// Returns the vector from a point to the closest point of a segment.
static inline dvec_t offset_to_facet(const vec_t corners[DIM], vec_t point) {
    return closest_on_segment(dvec_sub(dvec_from(corners[0]), dvec_from(point)),
                              dvec_sub(dvec_from(corners[1]), dvec_from(point)));
}

// Returns a segment as a patch of no width.
static inline quad_t quad_of(const vec_t corners[DIM]) {
    return (quad_t){{corners[0], corners[0], corners[1], corners[1]}};
}

// Maps a uniform number from 0 to 1 to a uniform point of a segment.
static inline vec_t facet_point(const vec_t corners[DIM], const float uniform[DIM - 1]) {
    return vec_lerp(corners[0], corners[1], uniform[0]);
}
