// An allocator that counts what it has handed out. For one thread at a time.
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

// Aligned to a cache line, and not cleared. Null when out of memory.
void *heap_allocate(heap_t *heap, size_t size);

// Null is ignored.
void heap_release(heap_t *heap, void *memory, size_t size);
