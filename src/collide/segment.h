// Closest points on segments, and on the cores of boxes and capsules.
#pragma once

#include "geometry/primitives/geometry.h"

// The points center + t * axis, for |t| <= half.
typedef struct segment {
    vec_t center;
    vec_t axis; // of unit length
    float half;
} segment_t;

static inline vec_t segment_at(const segment_t *segment, float t) {
    return vec_add_scaled(segment->center, segment->axis, t);
}

// Returns the t of the segment's point nearest to `point`.
static inline float segment_nearest(const segment_t *segment, vec_t point) {
    return clamp_float(vec_dot(vec_sub(point, segment->center), segment->axis), -segment->half,
                       segment->half);
}

// Returns the t of b's point nearest to a. The lines' closest point is clamped to b, projected onto a, and
// projected back. Using the components across a's axis avoids the cancellation in 1 - cos^2.
static inline float segment_nearest_to_segment(const segment_t *b, const segment_t *a) {
    const vec_t across = vec_add_scaled(b->axis, a->axis, -vec_dot(a->axis, b->axis));
    const vec_t offset = vec_sub(a->center, b->center);
    const vec_t offset_across = vec_add_scaled(offset, a->axis, -vec_dot(a->axis, offset));
    const float on_line = vec_dot(offset_across, across) / max_float(vec_length_sq(across), 1e-12F);
    const vec_t on_b = segment_at(b, clamp_float(on_line, -b->half, b->half));
    return segment_nearest(b, segment_at(a, segment_nearest(a, on_b)));
}

// Returns the half extents of a box, or of a capsule's core taken as a box.
static inline vec_t core_half(const geometry_t *geometry) {
    return geometry->type == ED_GEOMETRY_BOX ? geometry->half : vec_scale(vec_axis(1), geometry->half.y);
}

// Returns the offset to `point` from the nearest point of the box from `low` to `high`.
static inline vec_t offset_from_box(vec_t point, vec_t low, vec_t high) {
    return vec_sub(point, vec_min(vec_max(point, low), high));
}
