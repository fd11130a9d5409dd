#include "base/sort.h"

#include <string.h>

enum { FEW_KEYS = 48 };

static void insertion_sort(uint64_t *keys, uint32_t count, uint32_t first_bit) {
    for (uint32_t i = 1; i < count; ++i) {
        const uint64_t key = keys[i];
        uint32_t at = i;
        for (; at > 0 && keys[at - 1] >> first_bit > key >> first_bit; --at)
            keys[at] = keys[at - 1];
        keys[at] = key;
    }
}

static void sort_by_byte(const uint64_t *from, uint64_t *to, uint32_t count, uint32_t shift) {
    uint32_t next[257] = {0};
    for (uint32_t i = 0; i < count; ++i)
        ++next[(from[i] >> shift & 255U) + 1];
    for (uint32_t byte = 1; byte < 256; ++byte)
        next[byte] += next[byte - 1];
    for (uint32_t i = 0; i < count; ++i)
        to[next[from[i] >> shift & 255U]++] = from[i];
}

void sort_keys(uint64_t *keys, uint64_t *spare, uint32_t count, uint32_t first_bit) {
    ASSERT(first_bit < 64 && first_bit % 8 == 0);
    if (count <= FEW_KEYS) {
        insertion_sort(keys, count, first_bit);
        return;
    }
    uint64_t differing = 0;
    for (uint32_t i = 1; i < count; ++i)
        differing |= keys[i] ^ keys[0];
    uint64_t *from = keys;
    for (uint32_t shift = first_bit; shift < 64; shift += 8) {
        if (!(differing >> shift & 255U)) continue;
        uint64_t *to = from == keys ? spare : keys;
        sort_by_byte(from, to, count, shift);
        from = to;
    }
    if (from != keys) memcpy(keys, from, count * sizeof *keys);
}
