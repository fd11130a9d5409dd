#include "base/bitset.h"

// Writes the members of one word, and returns where they end.
FORCE_INLINE uint32_t *list_word(uint32_t *next, uint32_t word, uint64_t bits) {
    // Most words are full while a world is awake.
    if (bits == UINT64_MAX) {
        UNROLL for (uint32_t bit = 0; bit < 64; ++bit) next[bit] = 64 * word + bit;
        return next + 64;
    }
    for (; bits; bits &= bits - 1)
        *next++ = 64 * word + lowest_bit(bits);
    return next;
}

void bitset_list(const bitset_t *set, indices_t *list) {
    bitset_list_common(set, set, list);
}

void bitset_list_common(const bitset_t *a, const bitset_t *b, indices_t *list) {
    uint32_t *next = list->data;
    for (uint32_t word = 0, count = min_u32(a->count, b->count); word < count; ++word)
        next = list_word(next, word, a->data[word] & b->data[word]);
    list->count = list->data ? (uint32_t)(next - list->data) : 0;
    ASSERT(list->count <= list->capacity);
}

void flags_drain(flags_t *flags, indices_t *list) {
    uint32_t count = 0;
    for (uint32_t word = 0; word < flags->count; ++word) {
        uint32_t bits = atomic_load_explicit(&flags->data[word], memory_order_relaxed);
        if (bits) atomic_store_explicit(&flags->data[word], 0, memory_order_relaxed);
        for (; bits; bits &= bits - 1)
            list->data[count++] = 32 * word + lowest_bit(bits);
    }
    list->count = count;
    ASSERT(list->count <= list->capacity);
}
