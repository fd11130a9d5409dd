#include "base/shared.h"

#include <string.h>

void *shared_allocate(const ed_allocator *allocator, size_t cleared, size_t size) {
    ASSERT(cleared <= size && sizeof(shared_t) <= size);
    heap_t heap;
    heap_init(&heap, allocator);
    shared_t *block = heap_allocate(&heap, size);
    if (!block) return NULL;
    memset(block, 0, cleared);
    atomic_init(&block->references, 1);
    block->heap = heap;
    return block;
}

// The cast is safe: the reference count is the only part of a block that changes, and no block is defined
// const.
void shared_retain(const void *block) {
    if (block) atomic_fetch_add_explicit(&((shared_t *)block)->references, 1, memory_order_relaxed);
}

void shared_release(const void *block) {
    shared_t *owned = (shared_t *)block;
    while (owned && atomic_fetch_sub_explicit(&owned->references, 1, memory_order_acq_rel) == 1) {
        heap_t heap = owned->heap;
        shared_t *held = (shared_t *)owned->held;
        heap_release(&heap, owned, heap.bytes_held);
        owned = held;
    }
}

void asset_set(asset_t *asset, const void *block) {
    shared_retain(block);
    shared_release(asset->block);
    asset->block = block;
}
