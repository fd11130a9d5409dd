// Immutable, reference-counted blocks: hulls, meshes, and the like. Any thread may retain or release one.
#pragma once

#include "base/array.h"

#include <stdatomic.h>

// The first member of such a block.
typedef struct shared {
    atomic_uint references;
    heap_t heap;               // that the block came from; it holds nothing else
    const struct shared *held; // a block that this one has a reference to, or null
} shared_t;

// Part of the state, in which each entry that is not null holds a reference.
typedef struct asset {
    const shared_t *block;
} asset_t;

typedef ARRAY(asset_t) assets_t;

// Has the entry hold `block`, which may be null, in place of what it held.
void asset_set(asset_t *asset, const void *block);

// A block of `size` bytes with one reference, of which the first `cleared` are zeroed but for the shared_t.
// `allocator` may be null. Null when out of memory.
void *shared_allocate(const ed_allocator *allocator, size_t cleared, size_t size);

// Each takes the address of a block, and ignores null.
void shared_retain(const void *block);
void shared_release(const void *block);
