// Immutable, reference-counted blocks: hulls, meshes, and the like. Any thread may retain or release one.
#pragma once

#include "base/array.h"

#include <stdatomic.h>

// The header of a shared block, and its first member.
typedef struct shared {
    atomic_uint references;
    heap_t heap;               // the block's own heap, which holds nothing else
    const struct shared *held; // a block that this one has a reference to, or null
} shared_t;

// A reference to a shared block from the world's state. An asset that is not null owns one reference.
typedef struct asset {
    const shared_t *block;
} asset_t;

typedef ARRAY(asset_t) assets_t;

// Makes the asset refer to `block`, which may be null, and releases the block that it referred to before.
void asset_set(asset_t *asset, const void *block);

// Allocates a block of `size` bytes with one reference, and zeroes its first `cleared` bytes apart from the
// header. `allocator` may be null. Returns null when out of memory.
void *shared_allocate(const ed_allocator *allocator, size_t cleared, size_t size);

// These functions add and drop a reference to a block. Both ignore null.
void shared_retain(const void *block);
void shared_release(const void *block);
