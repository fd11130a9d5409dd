// The lane type that kernels are written over. A lane's result never depends on its neighbours, and each
// operation rounds as its scalar twin does, so every width gives the same bits.
#pragma once

#include "math/math.h"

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

// Reads `count` floats from each lane's record. Records are read in fours, and must be padded to suit.
FORCE_INLINE void lane_gather(const char *const *records, size_t offset, lane_t *values, int count) {
    UNROLL for (int first = 0; first < count; first += 4) {
        lane_t four[4];
        lane_gather4(records, offset + (size_t)first * sizeof(float), four);
        UNROLL for (int i = 0; i < 4; ++i) {
            if (first + i < count) values[first + i] = four[i];
        }
    }
}

// The reverse. It zeroes the padding.
FORCE_INLINE void lane_scatter(char *const *records, size_t offset, const lane_t *values, int count) {
    UNROLL for (int first = 0; first < count; first += 4) {
        lane_t four[4];
        UNROLL for (int i = 0; i < 4; ++i) four[i] = first + i < count ? values[first + i] : lane_zero();
        lane_scatter4(records, offset + (size_t)first * sizeof(float), four);
    }
}

FORCE_INLINE lane_t lane_gather_one(const char *const *records, size_t offset) {
    float values[LANES];
    UNROLL for (int i = 0; i < LANES; ++i) values[i] = *(const float *)(records[i] + offset);
    return lane_load(values);
}
