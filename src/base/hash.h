// A 64-bit hash, built up word by word.
#pragma once

#include "base/compiler.h"

#include <string.h>

// Mixes a word into a hash. The multiplication by an odd number and the xor-shift are both bijections, so a
// change to one word always changes the hash.
static inline uint64_t hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

// Mixes `count` floats, or other 32-bit items, into a hash.
static inline uint64_t hash_floats(uint64_t hash, const void *floats, size_t count) {
    for (size_t i = 0; i < count; ++i) {
        uint32_t bits = 0;
        memcpy(&bits, (const char *)floats + i * sizeof bits, sizeof bits);
        hash = hash_word(hash, bits);
    }
    return hash;
}
