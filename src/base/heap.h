// A wrapper of the host's allocator that counts the bytes in use. A heap is not thread-safe.
#pragma once

#include "base/compiler.h"
#include "base/names.h"

#include <eider/host.h>

typedef struct heap {
    ed_allocator allocator;
    size_t bytes_held;
} heap_t;

// A null `allocator`, or one with null functions, means the C library's.
void heap_init(heap_t *heap, const ed_allocator *allocator);

// Returns uninitialised memory that is aligned to a cache line, or null when out of memory.
void *heap_allocate(heap_t *heap, size_t size);

// Frees memory of the size that was allocated. A null `memory` is ignored.
void heap_release(heap_t *heap, void *memory, size_t size);
