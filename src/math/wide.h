// SIMD vectors and rotations, with one in each lane (structure of arrays). Each `w` type matches a type of
// math.h.
#pragma once

#include "math/lanes.h"

typedef struct wvec {
    lane_t at[DIM];
} wvec_t;

typedef struct wangular {
    lane_t at[ANGULAR_DIM];
} wangular_t;

// These two have their parts in the order of rot_t and inertia_t.
typedef struct wrot {
    lane_t at[ROT_SIZE];
} wrot_t;

typedef struct winertia {
    lane_t at[INERTIA_SIZE];
} winertia_t;

// A loop that the compiler unrolls. REPEAT is quicker to compile in a helper that is inlined many times.
#define EACH(i, count) UNROLL for (int i = 0; (i) < (count); ++(i)) // NOLINT(bugprone-macro-parentheses)

// Defines the component-wise operations of a type with `size` components.
#define DEFINE_PARTWISE(name, size)                                                                          \
    FORCE_INLINE name##_t name##_from(const lane_t *parts) {                                                 \
        name##_t result;                                                                                     \
        REPEAT(i, size, result.at[i] = parts[i]);                                                            \
        return result;                                                                                       \
    }                                                                                                        \
    FORCE_INLINE name##_t name##_zero(void) {                                                                \
        name##_t result;                                                                                     \
        REPEAT(i, size, result.at[i] = lane_zero());                                                         \
        return result;                                                                                       \
    }                                                                                                        \
    FORCE_INLINE name##_t name##_add(name##_t a, name##_t b) {                                               \
        REPEAT(i, size, a.at[i] = lane_add(a.at[i], b.at[i]));                                               \
        return a;                                                                                            \
    }                                                                                                        \
    FORCE_INLINE name##_t name##_sub(name##_t a, name##_t b) {                                               \
        REPEAT(i, size, a.at[i] = lane_sub(a.at[i], b.at[i]));                                               \
        return a;                                                                                            \
    }                                                                                                        \
    FORCE_INLINE name##_t name##_mul(name##_t a, name##_t b) {                                               \
        REPEAT(i, size, a.at[i] = lane_mul(a.at[i], b.at[i]));                                               \
        return a;                                                                                            \
    }                                                                                                        \
    FORCE_INLINE name##_t name##_scale(name##_t a, lane_t s) {                                               \
        REPEAT(i, size, a.at[i] = lane_mul(a.at[i], s));                                                     \
        return a;                                                                                            \
    }                                                                                                        \
    FORCE_INLINE name##_t name##_add_scaled(name##_t a, name##_t b, lane_t s) {                              \
        return name##_add(a, name##_scale(b, s));                                                            \
    }                                                                                                        \
    FORCE_INLINE name##_t name##_select(mask_t mask, name##_t yes, name##_t no) {                            \
        REPEAT(i, size, no.at[i] = lane_select(mask, yes.at[i], no.at[i]));                                  \
        return no;                                                                                           \
    }                                                                                                        \
    FORCE_INLINE lane_t name##_dot(name##_t a, name##_t b) {                                                 \
        lane_t sum = lane_mul(a.at[0], b.at[0]);                                                             \
        REPEAT(i, (size)-1, sum = lane_add_product(sum, a.at[i + 1], b.at[i + 1]));                          \
        return sum;                                                                                          \
    }

DEFINE_PARTWISE(wvec, DIM)
DEFINE_PARTWISE(wangular, ANGULAR_DIM)
DEFINE_PARTWISE(wrot, ROT_SIZE)
DEFINE_PARTWISE(winertia, INERTIA_SIZE)

FORCE_INLINE lane_t wvec_length(wvec_t v) {
    return lane_sqrt(wvec_dot(v, v));
}

#include DIM_HEADER(math, wide_algebra.h)

FORCE_INLINE wvec_t wvec_splat(vec_t v) {
    wvec_t result;
    REPEAT(i, DIM, result.at[i] = lane_splat(vec_at(v, i)));
    return result;
}

FORCE_INLINE wrot_t wrot_identity(void) {
    float parts[ROT_SIZE];
    rot_store(parts, rot_identity());
    wrot_t result;
    REPEAT(i, ROT_SIZE, result.at[i] = lane_splat(parts[i]));
    return result;
}

FORCE_INLINE wrot_t wrot_normalize(wrot_t q) {
    return wrot_scale(q, lane_div(lane_splat(1), lane_sqrt(wrot_dot(q, q))));
}

FORCE_INLINE wvec_t wrot_unapply(wrot_t q, wvec_t v) {
    return wrot_apply(wrot_inverse(q), v);
}

// Returns tan(x) / x as 1 + x^2 / 3 + 2 x^4 / 15, from x^2. For a half angle x, that keeps a spin of 1 radian
// a sub-step within 0.1%. No spin, however fast, rotates by more than 180 degrees.
FORCE_INLINE lane_t tangent_over_angle(lane_t x2) {
    x2 = lane_min(x2, lane_splat(4));
    return lane_add_product(lane_splat(1), x2,
                            lane_add_product(lane_splat(1.0F / 3), x2, lane_splat(2.0F / 15)));
}

// Returns the axis times tan(angle / 2).
FORCE_INLINE wangular_t wangular_half_tangent(wangular_t rotation_vector) {
    const wangular_t half = wangular_scale(rotation_vector, lane_splat(0.5F));
    return wangular_scale(half, tangent_over_angle(wangular_dot(half, half)));
}

// Returns q followed by a rotation about the world's axes.
FORCE_INLINE wrot_t wrot_integrate(wrot_t q, wangular_t rotation_vector) {
    return wrot_mul_rot(wrot_from_half_tangent(wangular_half_tangent(rotation_vector)), q);
}

FORCE_INLINE wrot_t wrot_gather(const char *const *records, size_t offset) {
    wrot_t q;
    lane_gather(records, offset, q.at, ROT_SIZE);
    return q;
}

// The vector between two point_t. In 3D the two reads overlap at y.
FORCE_INLINE wvec_t wvec_gather_difference(const char *const *from, const char *const *to, size_t offset) {
    wvec_t result;
    REPEAT(i, DIM - 1, lane_gather_difference2(from, to, offset + (size_t)i * sizeof(double), &result.at[i]));
    return result;
}
