// Linear algebra for code that serves both dimensions: vectors, rotations, transforms and axis-aligned
// bounding boxes (AABBs). It builds on one dimension's algebra.h. A position is in double precision, so a
// large world needs no other build.
#pragma once

#include "math/dim.h"

#include DIM_HEADER(math, algebra.h)

// a + b s
static inline vec_t vec_add_scaled(vec_t a, vec_t b, float s) {
    return vec_add(a, vec_scale(b, s));
}

static inline vec_t vec_lerp(vec_t a, vec_t b, float t) {
    return vec_add_scaled(a, vec_sub(b, a), t);
}

static inline float vec_length_sq(vec_t v) {
    return vec_dot(v, v);
}

static inline float vec_length(vec_t v) {
    return sqrtf(vec_dot(v, v));
}

static inline float angular_length(angular_t a) {
    return sqrtf(angular_dot(a, a));
}

static inline vec_t vec_axis(int axis) {
    ASSERT(axis >= 0 && axis < DIM);
    float parts[DIM] = {0};
    parts[axis] = 1;
    return vec_load(parts);
}

// Returns v normalised, or `fallback` if v is too short to have a direction.
static inline vec_t vec_normalize_or(vec_t v, vec_t fallback) {
    const float length_sq = vec_dot(v, v);
    return length_sq > 1e-30F ? vec_scale(v, 1 / sqrtf(length_sq)) : fallback;
}

static inline float vec_largest(vec_t v) {
    return max_float(max_float(v.x, v.y), vec_at(v, DIM - 1));
}

static inline float vec_smallest(vec_t v) {
    return min_float(min_float(v.x, v.y), vec_at(v, DIM - 1));
}

// ---- Rotations and transforms

static inline rot_t rot_normalize(rot_t q) {
    return rot_scale(q, 1 / sqrtf(rot_length_sq(q)));
}

static inline vec_t rot_unapply(rot_t q, vec_t v) {
    return rot_apply(rot_inverse(q), v);
}

// Returns b in a's frame.
static inline rot_t rot_relative(rot_t a, rot_t b) {
    return rot_mul(rot_inverse(a), b);
}

// Returns the rotation vector, about the world's axes, that takes `from` to `to`.
static inline angular_t rot_difference(rot_t from, rot_t to) {
    return rot_to_angular(rot_mul(to, rot_inverse(from)));
}

// Returns q followed by a rotation about the world's axes.
static inline rot_t rot_integrate(rot_t q, angular_t rotation_vector) {
    return rot_normalize(rot_mul(rot_from_angular(rotation_vector), q));
}

static inline vec_t transform_apply(transform_t t, vec_t v) {
    return vec_add(t.position, rot_apply(t.rotation, v));
}

static inline vec_t transform_unapply(transform_t t, vec_t v) {
    return rot_unapply(t.rotation, vec_sub(v, t.position));
}

// Returns the transform that applies b and then a.
static inline transform_t transform_mul(transform_t a, transform_t b) {
    return (transform_t){transform_apply(a, b.position), rot_mul(a.rotation, b.rotation)};
}

// Returns b in a's frame.
static inline transform_t transform_relative(transform_t a, transform_t b) {
    return (transform_t){transform_unapply(a, b.position), rot_relative(a.rotation, b.rotation)};
}

static inline transform_t transform_inverse(transform_t t) {
    return (transform_t){vec_neg(rot_unapply(t.rotation, t.position)), rot_inverse(t.rotation)};
}

static inline point_t pose_apply(pose_t pose, vec_t v) {
    return point_add(pose.position, rot_apply(pose.rotation, v));
}

static inline vec_t pose_unapply(pose_t pose, point_t p) {
    return rot_unapply(pose.rotation, point_sub(p, pose.position));
}

static inline pose_t pose_mul(pose_t pose, transform_t t) {
    return (pose_t){pose_apply(pose, t.position), rot_mul(pose.rotation, t.rotation)};
}

// Returns b in a's frame.
static inline transform_t pose_relative(pose_t a, pose_t b) {
    return (transform_t){pose_unapply(a, b.position), rot_relative(a.rotation, b.rotation)};
}

// ---- Axis-aligned boxes

typedef struct aabb {
    vec_t low, high;
} aabb_t;

// Returns a box that overlaps nothing, and adds nothing to a union.
static inline aabb_t aabb_empty(void) {
    return (aabb_t){vec_splat(FLT_MAX), vec_splat(-FLT_MAX)};
}

static inline aabb_t aabb_union(aabb_t a, aabb_t b) {
    return (aabb_t){vec_min(a.low, b.low), vec_max(a.high, b.high)};
}

static inline aabb_t aabb_inflate(aabb_t box, float margin) {
    return (aabb_t){vec_sub(box.low, vec_splat(margin)), vec_add(box.high, vec_splat(margin))};
}

// Returns the swept AABB of a box that moves by `translation`.
static inline aabb_t aabb_sweep(aabb_t box, vec_t translation) {
    return (aabb_t){vec_add(box.low, vec_min(translation, vec_splat(0))),
                    vec_add(box.high, vec_max(translation, vec_splat(0)))};
}

static inline bool aabb_overlaps(aabb_t a, aabb_t b) {
    return vec_largest(vec_sub(vec_max(a.low, b.low), vec_min(a.high, b.high))) <= 0;
}

// Returns how far `inner` can move and stay inside `outer`, which is negative if it sticks out.
static inline float aabb_clearance(aabb_t outer, aabb_t inner) {
    return vec_smallest(vec_min(vec_sub(inner.low, outer.low), vec_sub(outer.high, inner.high)));
}

// Returns the half extents of the AABB of a rotated box.
static inline vec_t basis_extents(basis_t basis, vec_t half) {
    vec_t reach = vec_scale(vec_abs(basis.axis[0]), half.x);
    for (int axis = 1; axis < DIM; ++axis)
        reach = vec_add_scaled(reach, vec_abs(basis.axis[axis]), vec_at(half, axis));
    return reach;
}

// Moves a box about `origin` into world coordinates. It grows by more than floats can round away there.
static inline aabb_t aabb_to_world(aabb_t box, point_t origin) {
    const vec_t at = point_to_vec(origin);
    const vec_t size = vec_max(vec_abs(box.low), vec_abs(box.high));
    const vec_t rounding = vec_scale(vec_add(vec_abs(at), size), 4 * FLT_EPSILON);
    return (aabb_t){vec_sub(vec_add(at, box.low), rounding), vec_add(vec_add(at, box.high), rounding)};
}
