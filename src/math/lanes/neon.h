// Four lanes of ARM64's NEON. scalar.h says what each operation does. Include math/lanes.h, not this.
#pragma once

#include "base/compiler.h"

#include <arm_neon.h>

#define PATH_SYMBOL(name) DIM_SYMBOL(name##_neon)
enum { LANES = 4 };
typedef float32x4_t lane_t;
typedef uint32x4_t mask_t;

FORCE_INLINE lane_t lane_splat(float value) {
    return vdupq_n_f32(value);
}

FORCE_INLINE lane_t lane_load(const float *from) {
    return vld1q_f32(from);
}

FORCE_INLINE lane_t lane_assemble(const float *from) {
    return lane_load(from);
}

FORCE_INLINE void lane_store(float *to, lane_t a) {
    vst1q_f32(to, a);
}

FORCE_INLINE lane_t lane_add(lane_t a, lane_t b) {
    return vaddq_f32(a, b);
}

FORCE_INLINE lane_t lane_sub(lane_t a, lane_t b) {
    return vsubq_f32(a, b);
}

FORCE_INLINE lane_t lane_mul(lane_t a, lane_t b) {
    return vmulq_f32(a, b);
}

FORCE_INLINE lane_t lane_div(lane_t a, lane_t b) {
    return vdivq_f32(a, b);
}

// The minimum and maximum instructions treat NaN and the two zeros otherwise than a comparison does.
FORCE_INLINE lane_t lane_min(lane_t a, lane_t b) {
    return vbslq_f32(vcltq_f32(a, b), a, b);
}

FORCE_INLINE lane_t lane_max(lane_t a, lane_t b) {
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

FORCE_INLINE lane_t lane_sqrt(lane_t a) {
    return vsqrtq_f32(a);
}

FORCE_INLINE lane_t lane_neg(lane_t a) {
    return vnegq_f32(a);
}

FORCE_INLINE lane_t lane_abs(lane_t a) {
    return vabsq_f32(a);
}

FORCE_INLINE mask_t lane_less(lane_t a, lane_t b) {
    return vcltq_f32(a, b);
}

FORCE_INLINE mask_t lane_at_most(lane_t a, lane_t b) {
    return vcleq_f32(a, b);
}

FORCE_INLINE lane_t lane_select(mask_t mask, lane_t yes, lane_t no) {
    return vbslq_f32(mask, yes, no);
}

FORCE_INLINE mask_t mask_and(mask_t a, mask_t b) {
    return vandq_u32(a, b);
}

FORCE_INLINE mask_t mask_or(mask_t a, mask_t b) {
    return vorrq_u32(a, b);
}

FORCE_INLINE uint32_t mask_bits(mask_t mask) {
    const uint32_t bits[LANES] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(bits)));
}

FORCE_INLINE void lane_transpose4(const lane_t *in, lane_t *out) {
    const lane_t front02 = vzip1q_f32(in[0], in[2]);
    const lane_t front13 = vzip1q_f32(in[1], in[3]);
    const lane_t back02 = vzip2q_f32(in[0], in[2]);
    const lane_t back13 = vzip2q_f32(in[1], in[3]);
    out[0] = vzip1q_f32(front02, front13);
    out[1] = vzip2q_f32(front02, front13);
    out[2] = vzip1q_f32(back02, back13);
    out[3] = vzip2q_f32(back02, back13);
}

FORCE_INLINE void lane_gather4(const char *const *records, size_t offset, lane_t *values) {
    lane_t rows[4];
    UNROLL for (int i = 0; i < 4; ++i) rows[i] = vld1q_f32((const float *)(records[i] + offset));
    lane_transpose4(rows, values);
}

FORCE_INLINE void lane_scatter4(char *const *records, size_t offset, const lane_t *values) {
    lane_t rows[4];
    lane_transpose4(values, rows);
    UNROLL for (int i = 0; i < 4; ++i) vst1q_f32((float *)(records[i] + offset), rows[i]);
}

FORCE_INLINE void lane_gather_difference2(const char *const *from, const char *const *to, size_t offset,
                                          lane_t *values) {
    float32x2_t pairs[4];
    UNROLL for (int i = 0; i < 4; ++i) {
        pairs[i] = vcvt_f32_f64(vsubq_f64(vld1q_f64((const double *)(to[i] + offset)),
                                          vld1q_f64((const double *)(from[i] + offset))));
    }
    const lane_t front = vcombine_f32(pairs[0], pairs[1]);
    const lane_t back = vcombine_f32(pairs[2], pairs[3]);
    values[0] = vuzp1q_f32(front, back);
    values[1] = vuzp2q_f32(front, back);
}
