// cmocka, with approximate comparisons, vector literals for either dimension, and seeded random numbers.
#pragma once

#include "math/math.h"

// cmocka.h needs these first.
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static inline void check_range(double value, double low, double high, const char *text, const char *file,
                               int line) {
    if (value >= low && value <= high) return;
    print_error("%s is %.9g, not from %.9g to %.9g\n", text, value, low, high);
    _fail(file, line);
}

static inline void check_near(double value, double right, double tolerance, const char *text,
                              const char *file, int line) {
    check_range(value, right - tolerance, right + tolerance, text, file, line);
}

// Every comparison below fails on NaN.
#define assert_between(value, low, high) check_range(value, low, high, #value, __FILE__, __LINE__)
#define assert_at_most(value, high) check_range(value, -INFINITY, high, #value, __FILE__, __LINE__)
#define assert_at_least(value, low) check_range(value, low, INFINITY, #value, __FILE__, __LINE__)
#define assert_near(value, right, tolerance) check_near(value, right, tolerance, #value, __FILE__, __LINE__)
#define assert_vec_near(value, right, tolerance) assert_at_most(vec_length(vec_sub(value, right)), tolerance)
#define assert_point_near(value, right, tolerance)                                                           \
    assert_at_most(vec_length(point_sub(value, right)), tolerance)
#define assert_rot_near(value, right, tolerance)                                                             \
    assert_at_most(angular_length(rot_difference(value, right)), tolerance)
#define assert_angular_near(value, right, tolerance)                                                         \
    assert_at_most(angular_length(angular_sub(value, right)), tolerance)
#define assert_same(handle, right) assert_int_equal((handle).id, (right).id)

// Compares with a relative tolerance.
#define assert_close(value, right, share) assert_near(value, right, fabs((double)(right)) * (share))

// A vector from three numbers; 2D drops z.
static inline vec_t xyz(double x, double y, double z) {
    const float parts[3] = {(float)x, (float)y, (float)z};
    return vec_load(parts);
}

// A world position from three numbers; 2D drops z.
static inline point_t place(double x, double y, double z) {
    const double parts[3] = {x, y, z};
    return point_load(parts);
}

static inline angular_t about_z(double amount) {
    float parts[ANGULAR_DIM] = {0};
    parts[ANGULAR_DIM - 1] = (float)amount;
    return angular_load(parts);
}

// An angular vector from three numbers; 2D keeps only z.
static inline angular_t about(double x, double y, double z) {
    const float parts[3] = {(float)x, (float)y, (float)z};
    return angular_load(parts + 3 - ANGULAR_DIM);
}

// A rotation about z.
static inline rot_t tilt(double angle) {
    return rot_from_angular(about_z(angle));
}

typedef struct random {
    uint64_t state; // the seed
} random_t;

// The top bits of a linear congruential generator, with Knuth's MMIX constants.
static inline uint32_t random_bits(random_t *random) {
    random->state = random->state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(random->state >> 32);
}

static inline uint32_t random_below(random_t *random, uint32_t limit) {
    return (uint32_t)((uint64_t)random_bits(random) * limit >> 32);
}

static inline float random_between(random_t *random, double low, double high) {
    return (float)(low + (high - low) * random_bits(random) / 4294967296.0);
}

static inline vec_t random_vec(random_t *random, double low, double high) {
    float parts[DIM];
    for (int i = 0; i < DIM; ++i)
        parts[i] = random_between(random, low, high);
    return vec_load(parts);
}

static inline angular_t random_angular(random_t *random, double limit) {
    float parts[ANGULAR_DIM];
    for (int i = 0; i < ANGULAR_DIM; ++i)
        parts[i] = random_between(random, -limit, limit);
    return angular_load(parts);
}

static inline rot_t random_rot(random_t *random) {
    return rot_normalize(rot_from_angular(random_angular(random, PI)));
}
