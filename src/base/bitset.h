// Bit sets of indices. A set lists its members in rising order, whatever order they were added in. Threads
// report their results through sets, so that no result depends on which thread was first.
#pragma once

#include "base/array.h"

#include <stdatomic.h>

typedef ARRAY(uint64_t) bitset_t;

// Makes room for the indices below `limit`.
static inline bool bitset_extend(heap_t *heap, bitset_t *set, uint32_t limit) {
    return EXTEND(heap, *set, divide_up(limit, 64));
}

static inline bool bitset_has(const bitset_t *set, uint32_t index) {
    ASSERT(index / 64 < set->count);
    return set->data[index / 64] >> index % 64 & 1U;
}

static inline void bitset_add(bitset_t *set, uint32_t index) {
    ASSERT(index / 64 < set->count);
    set->data[index / 64] |= (uint64_t)1 << index % 64;
}

static inline void bitset_remove(bitset_t *set, uint32_t index) {
    ASSERT(index / 64 < set->count);
    set->data[index / 64] &= ~((uint64_t)1 << index % 64);
}

// Replaces the content of `list`, which must have room, with the set's members.
void bitset_list(const bitset_t *set, indices_t *list);

// Likewise with the members of both of two sets.
void bitset_list_common(const bitset_t *a, const bitset_t *b, indices_t *list);

// An atomic bit set, which any number of threads may add to at once.
typedef ARRAY(atomic_uint) flags_t;

static inline bool flags_extend(heap_t *heap, flags_t *flags, uint32_t limit) {
    return EXTEND(heap, *flags, divide_up(limit, 32));
}

static inline void flags_raise(flags_t *flags, uint32_t index) {
    ASSERT(index / 32 < flags->count);
    atomic_fetch_or_explicit(&flags->data[index / 32], 1U << index % 32, memory_order_relaxed);
}

// Replaces the content of `list`, which must have room, with the set's members, and empties the set.
void flags_drain(flags_t *flags, indices_t *list);
