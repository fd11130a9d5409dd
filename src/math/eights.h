// Branchless operations on eight values: stream compaction, and a horizontal minimum. Unlike the operations
// of lanes.h, these work across the lanes.
#pragma once

#include "math/lanes.h"

#ifdef ED_PATH_avx2

// Nibble k of an order is the place of the kth set bit. The multiplication and the remainder count the set
// bits below place i.
#define ORDER_PART(bits, i)                                                                                  \
    (((bits) >> (i)&1U) * (i) << 4 * ((((bits) & ((1U << (i)) - 1)) * 0x8040201ULL >> 3U & 0x111111111U) %   \
                                      15))
#define ORDER_1(bits)                                                                                        \
    (ORDER_PART(bits, 1U) | ORDER_PART(bits, 2U) | ORDER_PART(bits, 3U) | ORDER_PART(bits, 4U) |             \
     ORDER_PART(bits, 5U) | ORDER_PART(bits, 6U) | ORDER_PART(bits, 7U))
#define ORDER_4(bits) ORDER_1(bits), ORDER_1((bits) + 1), ORDER_1((bits) + 2), ORDER_1((bits) + 3)
#define ORDER_16(bits) ORDER_4(bits), ORDER_4((bits) + 4), ORDER_4((bits) + 8), ORDER_4((bits) + 12)
#define ORDER_64(bits) ORDER_16(bits), ORDER_16((bits) + 16), ORDER_16((bits) + 32), ORDER_16((bits) + 48)

// Writes the chosen ones in order, and returns how many. It may write all eight places.
FORCE_INLINE uint32_t eight_pack(uint32_t *to, const uint32_t *from, uint32_t chosen) {
    static const uint32_t orders[256] = {ORDER_64(0U), ORDER_64(64U), ORDER_64(128U), ORDER_64(192U)};
    const __m256i order = _mm256_srlv_epi32(_mm256_set1_epi32((int)orders[chosen]),
                                            _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
    _mm256_storeu_si256((__m256i *)to,
                        _mm256_permutevar8x32_epi32(_mm256_loadu_si256((const __m256i *)from), order));
    return (uint32_t)_mm_popcnt_u32(chosen);
}

FORCE_INLINE uint32_t eight_top_bits(const uint32_t *values) {
    return mask_bits(_mm256_castsi256_ps(_mm256_loadu_si256((const __m256i *)values)));
}

FORCE_INLINE void eight_fill(uint32_t *to, uint32_t value) {
    _mm256_storeu_si256((__m256i *)to, _mm256_set1_epi32((int)value));
}

// Returns the minimum of the lanes, in every lane.
FORCE_INLINE lane_t lane_reduce_min(lane_t a) {
    a = lane_min(a, _mm256_permute2f128_ps(a, a, 1));
    a = lane_min(a, _mm256_shuffle_ps(a, a, _MM_SHUFFLE(1, 0, 3, 2)));
    return lane_min(a, _mm256_shuffle_ps(a, a, _MM_SHUFFLE(2, 3, 0, 1)));
}

#else

FORCE_INLINE uint32_t eight_pack(uint32_t *to, const uint32_t *from, uint32_t chosen) {
    uint32_t count = 0;
    UNROLL for (uint32_t i = 0; i < 8; ++i) {
        to[count] = from[i];
        count += chosen >> i & 1U;
    }
    return count;
}

FORCE_INLINE uint32_t eight_top_bits(const uint32_t *values) {
    uint32_t bits = 0;
    UNROLL for (uint32_t i = 0; i < 8; ++i) bits |= values[i] >> 31U << i;
    return bits;
}

FORCE_INLINE void eight_fill(uint32_t *to, uint32_t value) {
    UNROLL for (uint32_t i = 0; i < 8; ++i) to[i] = value;
}

FORCE_INLINE lane_t lane_reduce_min(lane_t a) {
    float values[LANES];
    lane_store(values, a);
    UNROLL for (int i = 1; i < LANES; ++i) values[0] = min_float(values[0], values[i]);
    return lane_splat(values[0]);
}

#endif
