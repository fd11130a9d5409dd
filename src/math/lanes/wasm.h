// Four lanes of WebAssembly's SIMD128. scalar.h says what each operation does. Include math/lanes.h, not
// this.
#pragma once

#include "base/compiler.h"

#include <wasm_simd128.h>

#define PATH_SYMBOL(name) DIM_SYMBOL(name##_wasm)
enum { LANES = 4 };
typedef v128_t lane_t;
typedef v128_t mask_t;

FORCE_INLINE lane_t lane_splat(float value) {
    return wasm_f32x4_splat(value);
}

FORCE_INLINE lane_t lane_load(const float *from) {
    return wasm_v128_load(from);
}

FORCE_INLINE lane_t lane_assemble(const float *from) {
    return lane_load(from);
}

FORCE_INLINE void lane_store(float *to, lane_t a) {
    wasm_v128_store(to, a);
}

FORCE_INLINE lane_t lane_add(lane_t a, lane_t b) {
    return wasm_f32x4_add(a, b);
}

FORCE_INLINE lane_t lane_sub(lane_t a, lane_t b) {
    return wasm_f32x4_sub(a, b);
}

FORCE_INLINE lane_t lane_mul(lane_t a, lane_t b) {
    return wasm_f32x4_mul(a, b);
}

FORCE_INLINE lane_t lane_div(lane_t a, lane_t b) {
    return wasm_f32x4_div(a, b);
}

// These two instructions give their first argument when the comparison fails, and the other paths their
// second.
FORCE_INLINE lane_t lane_min(lane_t a, lane_t b) {
    return wasm_f32x4_pmin(b, a);
}

FORCE_INLINE lane_t lane_max(lane_t a, lane_t b) {
    return wasm_f32x4_pmax(b, a);
}

FORCE_INLINE lane_t lane_sqrt(lane_t a) {
    return wasm_f32x4_sqrt(a);
}

FORCE_INLINE lane_t lane_neg(lane_t a) {
    return wasm_f32x4_neg(a);
}

FORCE_INLINE lane_t lane_abs(lane_t a) {
    return wasm_f32x4_abs(a);
}

FORCE_INLINE mask_t lane_less(lane_t a, lane_t b) {
    return wasm_f32x4_lt(a, b);
}

FORCE_INLINE mask_t lane_at_most(lane_t a, lane_t b) {
    return wasm_f32x4_le(a, b);
}

FORCE_INLINE lane_t lane_select(mask_t mask, lane_t yes, lane_t no) {
    return wasm_v128_bitselect(yes, no, mask);
}

FORCE_INLINE mask_t mask_and(mask_t a, mask_t b) {
    return wasm_v128_and(a, b);
}

FORCE_INLINE mask_t mask_or(mask_t a, mask_t b) {
    return wasm_v128_or(a, b);
}

FORCE_INLINE uint32_t mask_bits(mask_t mask) {
    return (uint32_t)wasm_i32x4_bitmask(mask);
}

// The shuffles are those that x86 and ARM64 each do in one instruction.
FORCE_INLINE void lane_transpose4(const lane_t *in, lane_t *out) {
    const lane_t front02 = wasm_i32x4_shuffle(in[0], in[2], 0, 4, 1, 5);
    const lane_t front13 = wasm_i32x4_shuffle(in[1], in[3], 0, 4, 1, 5);
    const lane_t back02 = wasm_i32x4_shuffle(in[0], in[2], 2, 6, 3, 7);
    const lane_t back13 = wasm_i32x4_shuffle(in[1], in[3], 2, 6, 3, 7);
    out[0] = wasm_i32x4_shuffle(front02, front13, 0, 4, 1, 5);
    out[1] = wasm_i32x4_shuffle(front02, front13, 2, 6, 3, 7);
    out[2] = wasm_i32x4_shuffle(back02, back13, 0, 4, 1, 5);
    out[3] = wasm_i32x4_shuffle(back02, back13, 2, 6, 3, 7);
}

FORCE_INLINE void lane_gather4(const char *const *records, size_t offset, lane_t *values) {
    lane_t rows[4];
    UNROLL for (int i = 0; i < 4; ++i) rows[i] = wasm_v128_load(records[i] + offset);
    lane_transpose4(rows, values);
}

FORCE_INLINE void lane_scatter4(char *const *records, size_t offset, const lane_t *values) {
    lane_t rows[4];
    lane_transpose4(values, rows);
    UNROLL for (int i = 0; i < 4; ++i) wasm_v128_store(records[i] + offset, rows[i]);
}

FORCE_INLINE void lane_gather_difference2(const char *const *from, const char *const *to, size_t offset,
                                          lane_t *values) {
    lane_t rows[4];
    UNROLL for (int i = 0; i < 4; ++i) {
        rows[i] = wasm_f32x4_demote_f64x2_zero(
            wasm_f64x2_sub(wasm_v128_load(to[i] + offset), wasm_v128_load(from[i] + offset)));
    }
    const lane_t front02 = wasm_i32x4_shuffle(rows[0], rows[2], 0, 4, 1, 5);
    const lane_t front13 = wasm_i32x4_shuffle(rows[1], rows[3], 0, 4, 1, 5);
    values[0] = wasm_i32x4_shuffle(front02, front13, 0, 4, 1, 5);
    values[1] = wasm_i32x4_shuffle(front02, front13, 2, 6, 3, 7);
}
