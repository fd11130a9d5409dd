// Vectors, rotations (quaternions) and inertia tensors in 3D. Include math/math.h, not this.
#pragma once

#include "math/dim.h"
#include "math/scalar.h"

// How many numbers each type has.
enum { DIM = 3, ANGULAR_DIM = 3, ROT_SIZE = 4, INERTIA_SIZE = 6 };

// Constant initialisers.
// clang-format off
#define ROT_IDENTITY {0, 0, 0, 1}
#define ANGULAR_ZERO {0}
// clang-format on

static inline vec_t vec_splat(float s) {
    return (vec_t){s, s, s};
}

static inline vec_t vec_add(vec_t a, vec_t b) {
    return (vec_t){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vec_t vec_sub(vec_t a, vec_t b) {
    return (vec_t){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vec_t vec_neg(vec_t v) {
    return (vec_t){-v.x, -v.y, -v.z};
}

static inline vec_t vec_scale(vec_t v, float s) {
    return (vec_t){v.x * s, v.y * s, v.z * s};
}

static inline vec_t vec_mul(vec_t a, vec_t b) {
    return (vec_t){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline vec_t vec_min(vec_t a, vec_t b) {
    return (vec_t){min_float(a.x, b.x), min_float(a.y, b.y), min_float(a.z, b.z)};
}

static inline vec_t vec_max(vec_t a, vec_t b) {
    return (vec_t){max_float(a.x, b.x), max_float(a.y, b.y), max_float(a.z, b.z)};
}

static inline vec_t vec_abs(vec_t v) {
    return (vec_t){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

static inline float vec_dot(vec_t a, vec_t b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline float vec_at(vec_t v, int axis) {
    ASSERT(axis >= 0 && axis < DIM);
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static inline vec_t vec_load(const float *from) {
    return (vec_t){from[0], from[1], from[2]};
}

static inline void vec_store(float *to, vec_t v) {
    to[0] = v.x;
    to[1] = v.y;
    to[2] = v.z;
}

static inline double point_at(point_t p, int axis) {
    ASSERT(axis >= 0 && axis < DIM);
    return axis == 0 ? p.x : axis == 1 ? p.y : p.z;
}

static inline point_t point_load(const double *from) {
    return (point_t){from[0], from[1], from[2]};
}

static inline point_t point_add(point_t p, vec_t v) {
    return (point_t){p.x + (double)v.x, p.y + (double)v.y, p.z + (double)v.z};
}

// Subtracts in doubles, so near points far from the origin lose nothing.
static inline vec_t point_sub(point_t a, point_t b) {
    return (vec_t){(float)(a.x - b.x), (float)(a.y - b.y), (float)(a.z - b.z)};
}

static inline vec_t point_to_vec(point_t p) {
    return (vec_t){(float)p.x, (float)p.y, (float)p.z};
}

static inline vec_t vec_cross(vec_t a, vec_t b) {
    return (vec_t){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// Returns some vector perpendicular to v, and at least 0.57 times as long.
static inline vec_t vec_perp(vec_t v) {
    return fabsf(v.x) > fabsf(v.z) ? (vec_t){-v.y, v.x, 0} : (vec_t){0, -v.z, v.y};
}

// ---- Angular quantities

#define angular_splat vec_splat
#define angular_add vec_add
#define angular_sub vec_sub
#define angular_scale vec_scale
#define angular_mul vec_mul
#define angular_dot vec_dot
#define angular_load vec_load
#define angular_store vec_store
#define angular_cross vec_cross

// ---- Rotations

static inline rot_t rot_identity(void) {
    return (rot_t){0, 0, 0, 1};
}

static inline rot_t rot_load(const float *from) {
    return (rot_t){from[0], from[1], from[2], from[3]};
}

static inline void rot_store(float *to, rot_t q) {
    to[0] = q.x;
    to[1] = q.y;
    to[2] = q.z;
    to[3] = q.w;
}

static inline rot_t rot_inverse(rot_t q) {
    return (rot_t){-q.x, -q.y, -q.z, q.w};
}

// Returns the rotation that applies b and then a.
static inline rot_t rot_mul(rot_t a, rot_t b) {
    return (rot_t){
        (a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y), (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
        (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x), a.w * b.w - (a.x * b.x + a.y * b.y + a.z * b.z)};
}

// v + 2 u x (u x v + w v), for q = (u, w).
static inline vec_t rot_apply(rot_t q, vec_t v) {
    const vec_t u = {q.x, q.y, q.z};
    const vec_t half = vec_cross(u, vec_add(vec_cross(u, v), vec_scale(v, q.w)));
    return vec_add(v, vec_add(half, half));
}

#define rot_apply_angular rot_apply

static inline float rot_length_sq(rot_t q) {
    return q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
}

static inline rot_t rot_scale(rot_t q, float s) {
    return (rot_t){q.x * s, q.y * s, q.z * s, q.w * s};
}

// Returns the rotation vector: the axis times the angle, by the shorter way round.
static inline angular_t rot_to_angular(rot_t q) {
    const vec_t u = {q.x, q.y, q.z};
    const float sine = sqrtf(vec_dot(u, u));
    if (sine == 0) return vec_splat(0);
    const float angle = (float)(2 * arc_tangent((double)sine, (double)fabsf(q.w)));
    return vec_scale(u, (q.w < 0 ? -angle : angle) / sine);
}

static inline rot_t rot_from_angular(angular_t rotation_vector) {
    const float angle = sqrtf(vec_dot(rotation_vector, rotation_vector));
    if (angle == 0) return rot_identity();
    const sine_cosine_t half = sine_cosine((double)angle / 2);
    const vec_t u = vec_scale(rotation_vector, (float)(half.sine / (double)angle));
    return (rot_t){u.x, u.y, u.z, (float)half.cosine};
}

// The shortest rotation that takes z to a unit vector.
static inline rot_t rot_towards(angular_t axis) {
    const float across_sq = axis.x * axis.x + axis.y * axis.y;
    if (across_sq < 1e-20F) return axis.z > 0 ? rot_identity() : (rot_t){1, 0, 0, 0};
    // 1 + z, without the cancellation near z = -1.
    const float w = axis.z > 0 ? 1 + axis.z : across_sq / (1 - axis.z);
    return rot_scale((rot_t){-axis.y, axis.x, 0, w}, 1 / sqrtf(across_sq + w * w));
}

// A rotation matrix, as its columns. It is quicker than a quaternion for rotating many vectors.
typedef struct basis {
    vec_t axis[3];
} basis_t;

static inline basis_t rot_to_basis(rot_t q) {
    const float x2 = q.x + q.x;
    const float y2 = q.y + q.y;
    const float z2 = q.z + q.z;
    return (basis_t){{{1 - (q.y * y2 + q.z * z2), q.x * y2 + q.w * z2, q.x * z2 - q.w * y2},
                      {q.x * y2 - q.w * z2, 1 - (q.x * x2 + q.z * z2), q.y * z2 + q.w * x2},
                      {q.x * z2 + q.w * y2, q.y * z2 - q.w * x2, 1 - (q.x * x2 + q.y * y2)}}};
}

static inline vec_t basis_apply(const basis_t *b, vec_t v) {
    return vec_add(vec_add(vec_scale(b->axis[0], v.x), vec_scale(b->axis[1], v.y)),
                   vec_scale(b->axis[2], v.z));
}

static inline vec_t basis_unapply(const basis_t *b, vec_t v) {
    return (vec_t){vec_dot(b->axis[0], v), vec_dot(b->axis[1], v), vec_dot(b->axis[2], v)};
}

// ---- Inertia

static inline inertia_t inertia_diagonal(angular_t moments) {
    return (inertia_t){moments.x, moments.y, moments.z, 0, 0, 0};
}

static inline inertia_t inertia_add(inertia_t a, inertia_t b) {
    return (inertia_t){a.xx + b.xx, a.yy + b.yy, a.zz + b.zz, a.xy + b.xy, a.xz + b.xz, a.yz + b.yz};
}

static inline inertia_t inertia_scale(inertia_t i, float s) {
    return (inertia_t){i.xx * s, i.yy * s, i.zz * s, i.xy * s, i.xz * s, i.yz * s};
}

static inline angular_t inertia_apply(inertia_t i, angular_t w) {
    return (vec_t){i.xx * w.x + i.xy * w.y + i.xz * w.z, i.xy * w.x + i.yy * w.y + i.yz * w.z,
                   i.xz * w.x + i.yz * w.y + i.zz * w.z};
}

// Returns the inertia of a unit mass at `r`, about the origin: the parallel-axis term.
static inline inertia_t inertia_of_point(vec_t r) {
    return (inertia_t){r.y * r.y + r.z * r.z,
                       r.x * r.x + r.z * r.z,
                       r.x * r.x + r.y * r.y,
                       -r.x * r.y,
                       -r.x * r.z,
                       -r.y * r.z};
}

// a a^T
static inline inertia_t inertia_outer(angular_t a) {
    return (inertia_t){a.x * a.x, a.y * a.y, a.z * a.z, a.x * a.y, a.x * a.z, a.y * a.z};
}

// R I R^T. The rows of R are the axes of the inverse rotation.
static inline inertia_t inertia_rotate(rot_t q, inertia_t i) {
    const basis_t rows = rot_to_basis(rot_inverse(q));
    const vec_t x = basis_unapply(&rows, inertia_apply(i, rows.axis[0]));
    const vec_t y = basis_unapply(&rows, inertia_apply(i, rows.axis[1]));
    const vec_t z = basis_unapply(&rows, inertia_apply(i, rows.axis[2]));
    return (inertia_t){x.x, y.y, z.z, x.y, x.z, y.z};
}

// The principal moments, with the middle one about y, and the rotation from their axes to the tensor's.
angular_t inertia_to_principal(inertia_t i, rot_t *axes);
