// Closest points of segments, and of the boxes that cores are.
#pragma once

#include "geometry/primitives/geometry.h"

// All of center + t axis, for t within `half`.
typedef struct segment {
    vec_t center;
    vec_t axis; // of unit length
    float half;
} segment_t;

static inline vec_t segment_at(const segment_t *segment, float t) {
    return vec_add_scaled(segment->center, segment->axis, t);
}

// The t of the point nearest to `point`.
static inline float segment_nearest(const segment_t *segment, vec_t point) {
    return clamp_float(vec_dot(vec_sub(point, segment->center), segment->axis), -segment->half,
                       segment->half);
}

// The t of b's point nearest to a. It is where the lines are closest, clamped, and then passed to a and
// back. The parts across a's axis give that place without the cancellation in 1 - cos^2.
static inline float segment_nearest_to_segment(const segment_t *b, const segment_t *a) {
    const vec_t across = vec_add_scaled(b->axis, a->axis, -vec_dot(a->axis, b->axis));
    const vec_t offset = vec_sub(a->center, b->center);
    const vec_t offset_across = vec_add_scaled(offset, a->axis, -vec_dot(a->axis, offset));
    const float on_line = vec_dot(offset_across, across) / max_float(vec_length_sq(across), 1e-12F);
    const vec_t on_b = segment_at(b, clamp_float(on_line, -b->half, b->half));
    return segment_nearest(b, segment_at(a, segment_nearest(a, on_b)));
}

// The core of a box or capsule, as a box.
static inline vec_t core_half(const geometry_t *form) {
    return form->type == ED_GEOMETRY_BOX ? form->half : vec_scale(vec_axis(1), form->half.y);
}

// To `point` from the nearest point of the box from `low` to `high`.
static inline vec_t offset_from_box(vec_t point, vec_t low, vec_t high) {
    return vec_sub(point, vec_min(vec_max(point, low), high));
}
