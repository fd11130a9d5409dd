// The SIMD abstraction that kernels are written over. A lane's result never depends on its neighbours, and
// each operation rounds as the scalar one does, so every width gives the same bits.
#pragma once

#include "math/math.h"
#include "math/repeat.h"

#if defined(ED_PATH_avx2)
#include "math/lanes/avx2.h"
#elif defined(ED_PATH_sse2)
#include "math/lanes/sse2.h"
#elif defined(ED_PATH_neon)
#include "math/lanes/neon.h"
#elif defined(ED_PATH_wasm)
#include "math/lanes/wasm.h"
#elif defined(ED_PATH_scalar)
#include "math/lanes/scalar.h"
#else
#error "only kernels may use lanes"
#endif

FORCE_INLINE lane_t lane_zero(void) {
    return lane_splat(0);
}

// a + b c, in two roundings.
FORCE_INLINE lane_t lane_add_product(lane_t a, lane_t b, lane_t c) {
    return lane_add(a, lane_mul(b, c));
}

FORCE_INLINE lane_t lane_sub_product(lane_t a, lane_t b, lane_t c) {
    return lane_sub(a, lane_mul(b, c));
}

FORCE_INLINE lane_t lane_times(lane_t a, float factor) {
    return lane_mul(a, lane_splat(factor));
}

FORCE_INLINE lane_t lane_clamp(lane_t a, lane_t low, lane_t high) {
    return lane_min(lane_max(a, low), high);
}

FORCE_INLINE mask_t lane_is_positive(lane_t a) {
    return lane_less(lane_zero(), a);
}

// 1 / a, or 0 where a is too small to divide by.
FORCE_INLINE lane_t lane_inverse_or_zero(lane_t a) {
    const lane_t least = lane_splat(1e-30F);
    return lane_select(lane_less(least, a), lane_div(lane_splat(1), lane_max(a, least)), lane_zero());
}

FORCE_INLINE lane_t lane_flush_tiny(lane_t a) {
    return lane_select(lane_less(lane_abs(a), lane_splat(TINY)), lane_zero(), a);
}

// Reads the floats from `first` on: four of them, or as many as are below `count`.
FORCE_INLINE void lane_gather_part(const char *const *records, size_t offset, lane_t *values, int first,
                                   int count) {
    lane_t four[4];
    lane_gather4(records, offset + (size_t)first * sizeof(float), four);
    REPEAT(i, 4, if (first + i < count) values[first + i] = four[i]);
}

FORCE_INLINE void lane_scatter_part(char *const *records, size_t offset, const lane_t *values, int first,
                                    int count) {
    lane_t four[4];
    REPEAT(i, 4, four[i] = first + i < count ? values[first + i] : lane_zero());
    lane_scatter4(records, offset + (size_t)first * sizeof(float), four);
}

// Reads `count` floats, from `offset` bytes into each lane's record, and transposes them into lanes. Records
// are read in fours, and must be padded to suit.
#define lane_gather(records, offset, values, count)                                                          \
    REPEAT(quad, ((count) + 3) / 4, lane_gather_part(records, offset, values, 4 * quad, count))

// Writes `count` floats to each lane's record, and zeroes the padding.
#define lane_scatter(records, offset, values, count)                                                         \
    REPEAT(quad, ((count) + 3) / 4, lane_scatter_part(records, offset, values, 4 * quad, count))

FORCE_INLINE lane_t lane_gather_one(const char *const *records, size_t offset) {
    float values[LANES];
    UNROLL for (int i = 0; i < LANES; ++i) values[i] = *(const float *)(records[i] + offset);
    return lane_assemble(values);
}
