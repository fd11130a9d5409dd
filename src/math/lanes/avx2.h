// Eight lanes of AVX2. scalar.h says what each operation does. Include math/lanes.h, not this.
#pragma once

#include "base/compiler.h"
#include "math/repeat.h"

#include <immintrin.h>

#define PATH_SYMBOL(name) DIM_SYMBOL(name##_avx2)
enum { LANES = 8 };
typedef __m256 lane_t;
typedef __m256 mask_t;

FORCE_INLINE lane_t lane_splat(float value) {
    return _mm256_set1_ps(value);
}

FORCE_INLINE lane_t lane_load(const float *from) {
    return _mm256_loadu_ps(from);
}

FORCE_INLINE lane_t lane_assemble(const float *from) {
    return _mm256_setr_ps(from[0], from[1], from[2], from[3], from[4], from[5], from[6], from[7]);
}

FORCE_INLINE void lane_store(float *to, lane_t a) {
    _mm256_storeu_ps(to, a);
}

FORCE_INLINE lane_t lane_add(lane_t a, lane_t b) {
    return _mm256_add_ps(a, b);
}

FORCE_INLINE lane_t lane_sub(lane_t a, lane_t b) {
    return _mm256_sub_ps(a, b);
}

FORCE_INLINE lane_t lane_mul(lane_t a, lane_t b) {
    return _mm256_mul_ps(a, b);
}

FORCE_INLINE lane_t lane_div(lane_t a, lane_t b) {
    return _mm256_div_ps(a, b);
}

FORCE_INLINE lane_t lane_min(lane_t a, lane_t b) {
    return _mm256_min_ps(a, b);
}

FORCE_INLINE lane_t lane_max(lane_t a, lane_t b) {
    return _mm256_max_ps(a, b);
}

FORCE_INLINE lane_t lane_sqrt(lane_t a) {
    return _mm256_sqrt_ps(a);
}

FORCE_INLINE lane_t lane_neg(lane_t a) {
    return _mm256_xor_ps(a, _mm256_set1_ps(-0.0F));
}

FORCE_INLINE lane_t lane_abs(lane_t a) {
    return _mm256_andnot_ps(_mm256_set1_ps(-0.0F), a);
}

FORCE_INLINE mask_t lane_less(lane_t a, lane_t b) {
    return _mm256_cmp_ps(a, b, _CMP_LT_OQ);
}

FORCE_INLINE mask_t lane_at_most(lane_t a, lane_t b) {
    return _mm256_cmp_ps(a, b, _CMP_LE_OQ);
}

FORCE_INLINE lane_t lane_select(mask_t mask, lane_t yes, lane_t no) {
    return _mm256_blendv_ps(no, yes, mask);
}

FORCE_INLINE mask_t mask_and(mask_t a, mask_t b) {
    return _mm256_and_ps(a, b);
}

FORCE_INLINE mask_t mask_or(mask_t a, mask_t b) {
    return _mm256_or_ps(a, b);
}

FORCE_INLINE uint32_t mask_bits(mask_t mask) {
    return (uint32_t)_mm256_movemask_ps(mask);
}

// Within each half.
FORCE_INLINE void lane_transpose4(const lane_t *in, lane_t *out) {
    const lane_t front01 = _mm256_unpacklo_ps(in[0], in[1]);
    const lane_t front23 = _mm256_unpacklo_ps(in[2], in[3]);
    const lane_t back01 = _mm256_unpackhi_ps(in[0], in[1]);
    const lane_t back23 = _mm256_unpackhi_ps(in[2], in[3]);
    out[0] = _mm256_shuffle_ps(front01, front23, _MM_SHUFFLE(1, 0, 1, 0));
    out[1] = _mm256_shuffle_ps(front01, front23, _MM_SHUFFLE(3, 2, 3, 2));
    out[2] = _mm256_shuffle_ps(back01, back23, _MM_SHUFFLE(1, 0, 1, 0));
    out[3] = _mm256_shuffle_ps(back01, back23, _MM_SHUFFLE(3, 2, 3, 2));
}

// Records i and i + 4 share a register, so no shuffle has to cross its halves.
FORCE_INLINE void lane_gather4(const char *const *records, size_t offset, lane_t *values) {
    lane_t rows[4];
    REPEAT(i, 4,
           rows[i] = _mm256_loadu2_m128((const float *)(records[i + 4] + offset),
                                        (const float *)(records[i] + offset)));
    lane_transpose4(rows, values);
}

FORCE_INLINE void lane_scatter4(char *const *records, size_t offset, const lane_t *values) {
    lane_t rows[4];
    lane_transpose4(values, rows);
    REPEAT(i, 4,
           _mm256_storeu2_m128((float *)(records[i + 4] + offset), (float *)(records[i] + offset), rows[i]));
}

FORCE_INLINE __m256d load_two_pairs(const char *const *records, size_t offset) {
    return _mm256_loadu2_m128d((const double *)(records[1] + offset), (const double *)(records[0] + offset));
}

FORCE_INLINE void lane_gather_difference2(const char *const *from, const char *const *to, size_t offset,
                                          lane_t *values) {
    __m128 pairs[4];
    UNROLL for (size_t i = 0; i < 4; ++i) {
        pairs[i] = _mm256_cvtpd_ps(
            _mm256_sub_pd(load_two_pairs(to + 2 * i, offset), load_two_pairs(from + 2 * i, offset)));
    }
    const lane_t front = _mm256_set_m128(pairs[2], pairs[0]);
    const lane_t back = _mm256_set_m128(pairs[3], pairs[1]);
    values[0] = _mm256_shuffle_ps(front, back, _MM_SHUFFLE(2, 0, 2, 0));
    values[1] = _mm256_shuffle_ps(front, back, _MM_SHUFFLE(3, 1, 3, 1));
}
