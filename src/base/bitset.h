// Sets of indices. They list their members in rising order, whatever order those were added in, which is how
// threads report their findings without the result depending on who was first.
#pragma once

#include "base/array.h"

#include <stdatomic.h>

typedef ARRAY(uint64_t) bitset_t;

// Makes room for the indices below `limit`.
static inline bool bitset_extend(heap_t *heap, bitset_t *set, uint32_t limit) {
    return EXTEND(heap, *set, divide_up(limit, 64));
}

static inline bool bitset_has(const bitset_t *set, uint32_t index) {
    return set->data[index / 64] >> index % 64 & 1U;
}

static inline void bitset_add(bitset_t *set, uint32_t index) {
    set->data[index / 64] |= (uint64_t)1 << index % 64;
}

static inline void bitset_remove(bitset_t *set, uint32_t index) {
    set->data[index / 64] &= ~((uint64_t)1 << index % 64);
}

// Replaces the content of `list`, which must have room, with the members.
void bitset_list(const bitset_t *set, indices_t *list);

// A set that any number of threads may add to at once.
typedef ARRAY(atomic_uint) flags_t;

static inline bool flags_extend(heap_t *heap, flags_t *flags, uint32_t limit) {
    return EXTEND(heap, *flags, divide_up(limit, 32));
}

static inline void flags_raise(flags_t *flags, uint32_t index) {
    atomic_fetch_or_explicit(&flags->data[index / 32], 1U << index % 32, memory_order_relaxed);
}

// As bitset_list, and empties the set.
void flags_drain(flags_t *flags, indices_t *list);
