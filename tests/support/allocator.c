#include "support/allocator.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <malloc.h>
#define aligned_alloc(alignment, size) _aligned_malloc(size, alignment)
#define aligned_free _aligned_free
#else
#define aligned_free free
#endif

// A block's size is kept in this many bytes before it.
enum { PREFIX = 64 };

static void *allocate(void *context, size_t size, size_t alignment) {
    test_heap_t *heap = context;
    assert_true(size > 0 && PREFIX % alignment == 0);
    if (++heap->requests >= heap->first_refused && heap->requests <= heap->last_refused) {
        ++heap->refusals;
        return NULL;
    }
    char *block = aligned_alloc(PREFIX, PREFIX + round_up(size, PREFIX));
    if (!block) return NULL;
    memcpy(block, &size, sizeof size);
    memset(block + PREFIX, heap->poison, round_up(size, PREFIX));
    heap->bytes_held += size;
    return block + PREFIX;
}

static void release(void *context, void *memory, size_t size) {
    test_heap_t *heap = context;
    char *block = (char *)memory - PREFIX;
    assert_memory_equal(block, &size, sizeof size);
    heap->bytes_held -= size;
    aligned_free(block);
}

ed_allocator heap_allocator(test_heap_t *heap) {
    return (ed_allocator){allocate, release, heap};
}
