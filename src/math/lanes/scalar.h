// One lane, in plain C. It defines what the other paths must do. Include math/lanes.h, not this.
#pragma once

#include "math/scalar.h"

#include <string.h>

#define PATH_SYMBOL(name) DIM_SYMBOL(name##_scalar)
enum { LANES = 1 };
typedef float lane_t;
typedef bool mask_t;

FORCE_INLINE lane_t lane_splat(float value) {
    return value;
}

FORCE_INLINE lane_t lane_load(const float *from) {
    return *from;
}

// Loads floats that have just been computed one by one. A wide load would wait for their stores.
FORCE_INLINE lane_t lane_assemble(const float *from) {
    return lane_load(from);
}

FORCE_INLINE void lane_store(float *to, lane_t a) {
    *to = a;
}

FORCE_INLINE lane_t lane_add(lane_t a, lane_t b) {
    return a + b;
}

FORCE_INLINE lane_t lane_sub(lane_t a, lane_t b) {
    return a - b;
}

FORCE_INLINE lane_t lane_mul(lane_t a, lane_t b) {
    return a * b;
}

FORCE_INLINE lane_t lane_div(lane_t a, lane_t b) {
    return a / b;
}

FORCE_INLINE lane_t lane_min(lane_t a, lane_t b) {
    return min_float(a, b);
}

FORCE_INLINE lane_t lane_max(lane_t a, lane_t b) {
    return max_float(a, b);
}

FORCE_INLINE lane_t lane_sqrt(lane_t a) {
    return sqrtf(a);
}

FORCE_INLINE lane_t lane_neg(lane_t a) {
    return -a;
}

FORCE_INLINE lane_t lane_abs(lane_t a) {
    return fabsf(a);
}

FORCE_INLINE mask_t lane_less(lane_t a, lane_t b) {
    return a < b;
}

FORCE_INLINE mask_t lane_at_most(lane_t a, lane_t b) {
    return a <= b;
}

FORCE_INLINE lane_t lane_select(mask_t mask, lane_t yes, lane_t no) {
    return mask ? yes : no;
}

FORCE_INLINE mask_t mask_and(mask_t a, mask_t b) {
    return a && b;
}

FORCE_INLINE mask_t mask_or(mask_t a, mask_t b) {
    return a || b;
}

FORCE_INLINE uint32_t mask_bits(mask_t mask) {
    return mask;
}

// From `offset` bytes into each lane's record, reads four floats and gives them as four lanes.
FORCE_INLINE void lane_gather4(const char *const *records, size_t offset, lane_t *values) {
    memcpy(values, records[0] + offset, 4 * sizeof(float));
}

FORCE_INLINE void lane_scatter4(char *const *records, size_t offset, const lane_t *values) {
    memcpy(records[0] + offset, values, 4 * sizeof(float));
}

// Reads two doubles from each record, and gives to - from, subtracted in doubles, as two lanes.
FORCE_INLINE void lane_gather_difference2(const char *const *from, const char *const *to, size_t offset,
                                          lane_t *values) {
    const double *a = (const double *)(from[0] + offset);
    const double *b = (const double *)(to[0] + offset);
    values[0] = (float)(b[0] - a[0]);
    values[1] = (float)(b[1] - a[1]);
}
