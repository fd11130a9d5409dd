// Vectors and frames in double precision. Floats cannot resolve a centimetre at a kilometre's scale, nor give
// a direction to a gap of a micron, and scalar doubles cost about the same.
#pragma once

#include "math/math.h"

static inline double min_double(double a, double b) {
    return a < b ? a : b;
}

static inline double max_double(double a, double b) {
    return a > b ? a : b;
}

static inline double clamp_double(double value, double low, double high) {
    return min_double(max_double(value, low), high);
}

enum { AXIS_X, AXIS_Y };

typedef struct dvec {
    double at[DIM];
} dvec_t;

#define FOR_EACH_AXIS UNROLL for (int axis = 0; axis < DIM; ++axis)

FORCE_INLINE dvec_t dvec_zero(void) {
    return (dvec_t){{0}};
}

FORCE_INLINE dvec_t dvec_on_axis(int along, double length) {
    dvec_t result;
    FOR_EACH_AXIS result.at[axis] = axis == along ? length : 0;
    return result;
}

FORCE_INLINE dvec_t dvec_from(vec_t v) {
    dvec_t result;
    FOR_EACH_AXIS result.at[axis] = (double)vec_at(v, axis);
    return result;
}

FORCE_INLINE vec_t dvec_round(dvec_t v) {
    float parts[DIM];
    FOR_EACH_AXIS parts[axis] = (float)v.at[axis];
    return vec_load(parts);
}

FORCE_INLINE dvec_t dvec_add(dvec_t a, dvec_t b) {
    FOR_EACH_AXIS a.at[axis] += b.at[axis];
    return a;
}

FORCE_INLINE dvec_t dvec_sub(dvec_t a, dvec_t b) {
    FOR_EACH_AXIS a.at[axis] -= b.at[axis];
    return a;
}

FORCE_INLINE dvec_t dvec_scale(dvec_t v, double s) {
    FOR_EACH_AXIS v.at[axis] *= s;
    return v;
}

FORCE_INLINE dvec_t dvec_neg(dvec_t v) {
    FOR_EACH_AXIS v.at[axis] = -v.at[axis];
    return v;
}

FORCE_INLINE dvec_t dvec_abs(dvec_t v) {
    FOR_EACH_AXIS v.at[axis] = fabs(v.at[axis]);
    return v;
}

// a + b s
FORCE_INLINE dvec_t dvec_add_scaled(dvec_t a, dvec_t b, double s) {
    return dvec_add(a, dvec_scale(b, s));
}

FORCE_INLINE double dvec_dot(dvec_t a, dvec_t b) {
    double sum = a.at[0] * b.at[0];
    UNROLL for (int axis = 1; axis < DIM; ++axis) sum += a.at[axis] * b.at[axis];
    return sum;
}

FORCE_INLINE double dvec_length_sq(dvec_t v) {
    return dvec_dot(v, v);
}

FORCE_INLINE double dvec_length(dvec_t v) {
    return sqrt(dvec_dot(v, v));
}

// A vector whose squared length is below this has no direction, and normalising it could overflow.
#define NO_LENGTH_SQ 1e-120

FORCE_INLINE dvec_t dvec_normalize_or(dvec_t v, dvec_t fallback) {
    const double length_sq = dvec_dot(v, v);
    return length_sq > NO_LENGTH_SQ ? dvec_scale(v, 1 / sqrt(length_sq)) : fallback;
}

// The component of v at right angles to `unit`.
FORCE_INLINE dvec_t dvec_reject(dvec_t v, dvec_t unit) {
    return dvec_add_scaled(v, unit, -dvec_dot(v, unit));
}

// The component at right angles to y, which is the axis of capsules, cylinders and cones.
FORCE_INLINE dvec_t dvec_radial(dvec_t v) {
    v.at[AXIS_Y] = 0;
    return v;
}

// A rigid transform, with its rotation as a matrix.
typedef struct frame {
    dvec_t axes[DIM];
    dvec_t origin;
} frame_t;

FORCE_INLINE dvec_t frame_rotate(const frame_t *frame, dvec_t v) {
    dvec_t sum = dvec_scale(frame->axes[0], v.at[0]);
    UNROLL for (int axis = 1; axis < DIM; ++axis) sum = dvec_add_scaled(sum, frame->axes[axis], v.at[axis]);
    return sum;
}

FORCE_INLINE dvec_t frame_unrotate(const frame_t *frame, dvec_t v) {
    dvec_t result;
    FOR_EACH_AXIS result.at[axis] = dvec_dot(frame->axes[axis], v);
    return result;
}

FORCE_INLINE dvec_t frame_apply(const frame_t *frame, dvec_t v) {
    return dvec_add(frame->origin, frame_rotate(frame, v));
}

// Frame b in the coordinates of frame a.
static inline frame_t frame_relative(const frame_t *a, const frame_t *b) {
    frame_t result;
    FOR_EACH_AXIS result.axes[axis] = frame_unrotate(a, b->axes[axis]);
    result.origin = frame_unrotate(a, dvec_sub(b->origin, a->origin));
    return result;
}

// The transform that applies b and then a.
static inline frame_t frame_mul(const frame_t *a, const frame_t *b) {
    frame_t result;
    FOR_EACH_AXIS result.axes[axis] = frame_rotate(a, b->axes[axis]);
    result.origin = frame_apply(a, b->origin);
    return result;
}

static inline frame_t frame_inverse(const frame_t *frame) {
    frame_t result;
    FOR_EACH_AXIS result.axes[axis] = frame_unrotate(frame, dvec_on_axis(axis, 1));
    result.origin = dvec_neg(frame_unrotate(frame, frame->origin));
    return result;
}

// Rounds a non-negative value down to a float.
static inline float round_down(double value) {
    const float nearest = (float)value;
    return (double)nearest > value ? nearest * (1 - FLT_EPSILON / 2) : nearest;
}

#include DIM_HEADER(geometry/primitives, precise_algebra.h)
