// Four lanes of SSE2. scalar.h says what each operation does. Include math/lanes.h, not this.
#pragma once

#include "base/compiler.h"
#include "math/repeat.h"

#include <emmintrin.h>

#define PATH_SYMBOL(name) DIM_SYMBOL(name##_sse2)
enum { LANES = 4 };
typedef __m128 lane_t;
typedef __m128 mask_t;

FORCE_INLINE lane_t lane_splat(float value) {
    return _mm_set1_ps(value);
}

FORCE_INLINE lane_t lane_load(const float *from) {
    return _mm_loadu_ps(from);
}

FORCE_INLINE lane_t lane_assemble(const float *from) {
    return _mm_setr_ps(from[0], from[1], from[2], from[3]);
}

FORCE_INLINE void lane_store(float *to, lane_t a) {
    _mm_storeu_ps(to, a);
}

FORCE_INLINE lane_t lane_add(lane_t a, lane_t b) {
    return _mm_add_ps(a, b);
}

FORCE_INLINE lane_t lane_sub(lane_t a, lane_t b) {
    return _mm_sub_ps(a, b);
}

FORCE_INLINE lane_t lane_mul(lane_t a, lane_t b) {
    return _mm_mul_ps(a, b);
}

FORCE_INLINE lane_t lane_div(lane_t a, lane_t b) {
    return _mm_div_ps(a, b);
}

FORCE_INLINE lane_t lane_min(lane_t a, lane_t b) {
    return _mm_min_ps(a, b);
}

FORCE_INLINE lane_t lane_max(lane_t a, lane_t b) {
    return _mm_max_ps(a, b);
}

FORCE_INLINE lane_t lane_sqrt(lane_t a) {
    return _mm_sqrt_ps(a);
}

FORCE_INLINE lane_t lane_neg(lane_t a) {
    return _mm_xor_ps(a, _mm_set1_ps(-0.0F));
}

FORCE_INLINE lane_t lane_abs(lane_t a) {
    return _mm_andnot_ps(_mm_set1_ps(-0.0F), a);
}

FORCE_INLINE mask_t lane_less(lane_t a, lane_t b) {
    return _mm_cmplt_ps(a, b);
}

FORCE_INLINE mask_t lane_at_most(lane_t a, lane_t b) {
    return _mm_cmple_ps(a, b);
}

FORCE_INLINE lane_t lane_select(mask_t mask, lane_t yes, lane_t no) {
    return _mm_or_ps(_mm_and_ps(mask, yes), _mm_andnot_ps(mask, no));
}

FORCE_INLINE mask_t mask_and(mask_t a, mask_t b) {
    return _mm_and_ps(a, b);
}

FORCE_INLINE mask_t mask_or(mask_t a, mask_t b) {
    return _mm_or_ps(a, b);
}

FORCE_INLINE uint32_t mask_bits(mask_t mask) {
    return (uint32_t)_mm_movemask_ps(mask);
}

FORCE_INLINE void lane_transpose4(const lane_t *in, lane_t *out) {
    const lane_t front01 = _mm_unpacklo_ps(in[0], in[1]);
    const lane_t front23 = _mm_unpacklo_ps(in[2], in[3]);
    const lane_t back01 = _mm_unpackhi_ps(in[0], in[1]);
    const lane_t back23 = _mm_unpackhi_ps(in[2], in[3]);
    out[0] = _mm_shuffle_ps(front01, front23, _MM_SHUFFLE(1, 0, 1, 0));
    out[1] = _mm_shuffle_ps(front01, front23, _MM_SHUFFLE(3, 2, 3, 2));
    out[2] = _mm_shuffle_ps(back01, back23, _MM_SHUFFLE(1, 0, 1, 0));
    out[3] = _mm_shuffle_ps(back01, back23, _MM_SHUFFLE(3, 2, 3, 2));
}

FORCE_INLINE void lane_gather4(const char *const *records, size_t offset, lane_t *values) {
    lane_t rows[4];
    REPEAT(i, 4, rows[i] = _mm_loadu_ps((const float *)(records[i] + offset)));
    lane_transpose4(rows, values);
}

FORCE_INLINE void lane_scatter4(char *const *records, size_t offset, const lane_t *values) {
    lane_t rows[4];
    lane_transpose4(values, rows);
    REPEAT(i, 4, _mm_storeu_ps((float *)(records[i] + offset), rows[i]));
}

FORCE_INLINE void lane_gather_difference2(const char *const *from, const char *const *to, size_t offset,
                                          lane_t *values) {
    lane_t rows[4];
    REPEAT(i, 4,
           rows[i] = _mm_cvtpd_ps(_mm_sub_pd(_mm_loadu_pd((const double *)(to[i] + offset)),
                                             _mm_loadu_pd((const double *)(from[i] + offset)))));
    const lane_t front = _mm_unpacklo_ps(rows[0], rows[1]);
    const lane_t back = _mm_unpacklo_ps(rows[2], rows[3]);
    values[0] = _mm_movelh_ps(front, back);
    values[1] = _mm_movehl_ps(back, front);
}
