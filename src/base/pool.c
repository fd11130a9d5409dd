#include "base/pool.h"

bool pool_reserve(heap_t *heap, pool_t *pool) {
    return pool->state.first_free || RESERVE_MORE(heap, pool->slots, 1);
}

uint32_t pool_take(pool_t *pool) {
    const uint32_t index = pool_next(pool);
    ASSERT(index <= pool->slots.count && !pool_is_live(pool, index));
    if (index == pool->slots.count) PUSH(pool->slots) = (pool_slot_t){0, 0};
    pool_slot_t *slot = &pool->slots.data[index];
    pool->state.first_free = slot->next_free;
    *slot = (pool_slot_t){slot->generation + 1, 0};
    ++pool->state.live_count;
    return index;
}

void pool_give(pool_t *pool, uint32_t index) {
    ASSERT(pool_is_live(pool, index) && pool->state.live_count > 0);
    pool_slot_t *slot = &pool->slots.data[index];
    --pool->state.live_count;
    if (++slot->generation >> HANDLE_GENERATION_BITS) return;
    slot->next_free = pool->state.first_free;
    pool->state.first_free = index + 1;
}
