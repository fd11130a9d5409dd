// Vectors, rotations (unit complex numbers) and inertia in 2D. Include math/math.h, not this.
#pragma once

#include "math/dim.h"
#include "math/scalar.h"

// How many numbers each type has.
enum { DIM = 2, ANGULAR_DIM = 1, ROT_SIZE = 2, INERTIA_SIZE = 1 };

// Constant initialisers.
// clang-format off
#define ROT_IDENTITY {1, 0}
#define ANGULAR_ZERO 0
// clang-format on

static inline vec_t vec_splat(float s) {
    return (vec_t){s, s};
}

static inline vec_t vec_add(vec_t a, vec_t b) {
    return (vec_t){a.x + b.x, a.y + b.y};
}

static inline vec_t vec_sub(vec_t a, vec_t b) {
    return (vec_t){a.x - b.x, a.y - b.y};
}

static inline vec_t vec_neg(vec_t v) {
    return (vec_t){-v.x, -v.y};
}

static inline vec_t vec_scale(vec_t v, float s) {
    return (vec_t){v.x * s, v.y * s};
}

static inline vec_t vec_mul(vec_t a, vec_t b) {
    return (vec_t){a.x * b.x, a.y * b.y};
}

static inline vec_t vec_min(vec_t a, vec_t b) {
    return (vec_t){min_float(a.x, b.x), min_float(a.y, b.y)};
}

static inline vec_t vec_max(vec_t a, vec_t b) {
    return (vec_t){max_float(a.x, b.x), max_float(a.y, b.y)};
}

static inline vec_t vec_abs(vec_t v) {
    return (vec_t){fabsf(v.x), fabsf(v.y)};
}

static inline float vec_dot(vec_t a, vec_t b) {
    return a.x * b.x + a.y * b.y;
}

static inline float vec_at(vec_t v, int axis) {
    ASSERT(axis >= 0 && axis < DIM);
    return axis == 0 ? v.x : v.y;
}

static inline vec_t vec_load(const float *from) {
    return (vec_t){from[0], from[1]};
}

static inline void vec_store(float *to, vec_t v) {
    to[0] = v.x;
    to[1] = v.y;
}

static inline double point_at(point_t p, int axis) {
    ASSERT(axis >= 0 && axis < DIM);
    return axis == 0 ? p.x : p.y;
}

static inline point_t point_load(const double *from) {
    return (point_t){from[0], from[1]};
}

static inline point_t point_add(point_t p, vec_t v) {
    return (point_t){p.x + (double)v.x, p.y + (double)v.y};
}

// Subtracts in doubles, so near points far from the origin lose nothing.
static inline vec_t point_sub(point_t a, point_t b) {
    return (vec_t){(float)(a.x - b.x), (float)(a.y - b.y)};
}

static inline vec_t point_to_vec(point_t p) {
    return (vec_t){(float)p.x, (float)p.y};
}

// Returns v rotated by 90 degrees anticlockwise.
static inline vec_t vec_perp(vec_t v) {
    return (vec_t){-v.y, v.x};
}

static inline angular_t vec_cross(vec_t a, vec_t b) {
    return a.x * b.y - a.y * b.x;
}

// ---- Angular quantities

static inline angular_t angular_splat(float s) {
    return s;
}

static inline angular_t angular_add(angular_t a, angular_t b) {
    return a + b;
}

static inline angular_t angular_sub(angular_t a, angular_t b) {
    return a - b;
}

static inline angular_t angular_scale(angular_t a, float s) {
    return a * s;
}

static inline angular_t angular_mul(angular_t a, angular_t b) {
    return a * b;
}

static inline float angular_dot(angular_t a, angular_t b) {
    return a * b;
}

static inline angular_t angular_load(const float *from) {
    return from[0];
}

static inline void angular_store(float *to, angular_t a) {
    to[0] = a;
}

// Returns w x arm, the velocity at the end of the arm.
static inline vec_t angular_cross(angular_t w, vec_t arm) {
    return (vec_t){-w * arm.y, w * arm.x};
}

// ---- Rotations

static inline rot_t rot_identity(void) {
    return (rot_t){1, 0};
}

static inline rot_t rot_load(const float *from) {
    return (rot_t){from[0], from[1]};
}

static inline void rot_store(float *to, rot_t q) {
    to[0] = q.cos;
    to[1] = q.sin;
}

static inline rot_t rot_inverse(rot_t q) {
    return (rot_t){q.cos, -q.sin};
}

// Returns the rotation that applies b and then a.
static inline rot_t rot_mul(rot_t a, rot_t b) {
    return (rot_t){a.cos * b.cos - a.sin * b.sin, a.sin * b.cos + a.cos * b.sin};
}

static inline vec_t rot_apply(rot_t q, vec_t v) {
    return (vec_t){q.cos * v.x - q.sin * v.y, q.sin * v.x + q.cos * v.y};
}

static inline angular_t rot_apply_angular(rot_t q, angular_t a) {
    (void)q;
    return a;
}

static inline float rot_length_sq(rot_t q) {
    return q.cos * q.cos + q.sin * q.sin;
}

static inline rot_t rot_scale(rot_t q, float s) {
    return (rot_t){q.cos * s, q.sin * s};
}

// Returns the angle, from -pi to pi.
static inline angular_t rot_to_angular(rot_t q) {
    return (float)arc_tangent((double)q.sin, (double)q.cos);
}

static inline rot_t rot_from_angular(angular_t angle) {
    const sine_cosine_t unit = sine_cosine((double)angle);
    return (rot_t){(float)unit.cosine, (float)unit.sine};
}

// The rotation that takes y to a unit vector.
static inline rot_t rot_towards(vec_t axis) {
    return (rot_t){axis.y, -axis.x};
}

// A rotation matrix, as its columns.
typedef struct basis {
    vec_t axis[2];
} basis_t;

static inline basis_t rot_to_basis(rot_t q) {
    return (basis_t){{{q.cos, q.sin}, {-q.sin, q.cos}}};
}

// ---- Inertia

static inline inertia_t inertia_diagonal(angular_t moments) {
    return moments;
}

static inline inertia_t inertia_add(inertia_t a, inertia_t b) {
    return a + b;
}

static inline inertia_t inertia_scale(inertia_t i, float s) {
    return i * s;
}

static inline angular_t inertia_apply(inertia_t i, angular_t w) {
    return i * w;
}

// Returns the inertia of a unit mass at `offset`, about the origin: the parallel-axis term.
static inline inertia_t inertia_of_point(vec_t offset) {
    return vec_dot(offset, offset);
}

static inline inertia_t inertia_outer(angular_t a) {
    return a * a;
}

static inline inertia_t inertia_rotate(rot_t q, inertia_t i) {
    (void)q;
    return i;
}

// The principal moments, and the rotation from their axes to the tensor's.
static inline angular_t inertia_to_principal(inertia_t i, rot_t *axes) {
    *axes = rot_identity();
    return i;
}
