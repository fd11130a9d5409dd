// An id pool: it allocates the indices of parallel arrays, and makes the generational handles that name them,
// such as a body id.
//
// A slot's generation rises when the slot is taken and again when it is given back, so it is odd while the
// slot is in use. A slot whose generations have run out is retired, so a stale handle stays stale.
#pragma once

#include "base/array.h"

enum { HANDLE_INDEX_BITS = 24, HANDLE_GENERATION_BITS = 24, MAX_HANDLES = 1 << HANDLE_INDEX_BITS };

typedef struct pool_slot {
    uint32_t generation;
    uint32_t next_free; // an index plus one; 0 ends the list
} pool_slot_t;

typedef struct pool {
    ARRAY(pool_slot_t) slots;
    struct {
        uint32_t first_free; // the head of the free list, coded as `next_free` is
        uint32_t live_count;
    } state;
} pool_t;

// Returns the index that the next pool_take will give.
static inline uint32_t pool_next(const pool_t *pool) {
    return pool->state.first_free ? pool->state.first_free - 1 : pool->slots.count;
}

static inline bool pool_is_live(const pool_t *pool, uint32_t index) {
    return index < pool->slots.count && (pool->slots.data[index].generation & 1U);
}

// Reserves room for one pool_take. Returns false when out of memory.
bool pool_reserve(heap_t *heap, pool_t *pool);
uint32_t pool_take(pool_t *pool);
void pool_give(pool_t *pool, uint32_t index);

// Returns a slot's handle. From the top bit down it holds the world's id, the generation and the index. A
// live slot's handle is never 0, since its generation is odd.
static inline uint64_t pool_handle(const pool_t *pool, uint32_t index, uint32_t world_id) {
    const uint64_t high = (uint64_t)world_id << HANDLE_GENERATION_BITS | pool->slots.data[index].generation;
    return high << HANDLE_INDEX_BITS | index;
}

static inline uint32_t handle_index(uint64_t handle) {
    return (uint32_t)handle & (MAX_HANDLES - 1U);
}

static inline uint32_t handle_world_id(uint64_t handle) {
    return (uint32_t)(handle >> (HANDLE_INDEX_BITS + HANDLE_GENERATION_BITS));
}

// Returns whether a handle names a live slot of this pool and this world.
static inline bool pool_holds(const pool_t *pool, uint64_t handle, uint32_t world_id) {
    const uint32_t index = handle_index(handle);
    return pool_is_live(pool, index) && pool_handle(pool, index, world_id) == handle;
}
