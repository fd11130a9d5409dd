#include "base/heap.h"

#include <stdlib.h>

#ifdef _WIN32
#include <malloc.h>
#define allocate_aligned(alignment, size) _aligned_malloc(size, alignment)
#define release_aligned _aligned_free
#else
#define allocate_aligned aligned_alloc
#define release_aligned free
#endif

static void *system_allocate(void *context, size_t size, size_t alignment) {
    (void)context;
    return allocate_aligned(alignment, round_up(size, alignment));
}

static void system_release(void *context, void *memory, size_t size) {
    (void)context;
    (void)size;
    release_aligned(memory);
}

void heap_init(heap_t *heap, const ed_allocator *allocator) {
    const ed_allocator system = {system_allocate, system_release, NULL};
    heap->allocator = allocator && allocator->allocate ? *allocator : system;
    heap->bytes_held = 0;
}

void *heap_allocate(heap_t *heap, size_t size) {
    void *memory = heap->allocator.allocate(heap->allocator.context, size, CACHE_LINE);
    if (memory) heap->bytes_held += size;
    return memory;
}

void heap_release(heap_t *heap, void *memory, size_t size) {
    if (!memory) return;
    ASSERT(size <= heap->bytes_held);
    heap->bytes_held -= size;
    heap->allocator.release(heap->allocator.context, memory, size);
}
