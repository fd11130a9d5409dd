// A radix sort of 64-bit keys.
#pragma once

#include "base/compiler.h"
#include "base/names.h"

static inline uint64_t make_key(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}

static inline uint32_t key_high(uint64_t key) {
    return (uint32_t)(key >> 32);
}

static inline uint32_t key_low(uint64_t key) {
    return (uint32_t)key;
}

// Sorts stably by the bits from `first_bit`, a multiple of 8, upwards. `spare` is working memory as long as
// `keys`.
void sort_keys(uint64_t *keys, uint64_t *spare, uint32_t count, uint32_t first_bit);
