// The shells that a world has built, so that bodies of one form share one.
//
// A shell follows from its parts alone, so the cache is no part of the state. It is found by a 64-bit hash of
// them, and keeps no hull or mesh alive.
#pragma once

#include "features/water/mesh/buoyancy_mesh.h"
#include "features/water/names.h"

typedef struct shell_slot {
    shell_t *shell;
} shell_slot_t;

typedef struct shell_cache {
    ARRAY(shell_slot_t) table; // open addressing, and at most half full
    uint32_t count;
    size_t bytes, swept_bytes; // of all its shells, now and after the last sweep
} shell_cache_t;

// Builds it if need be. Null when out of memory.
shell_t *shell_cache_find(shell_cache_t *cache, const shell_tools_t *tools, const part_t *parts,
                          uint32_t count, uint32_t fineness);

static inline bool shell_cache_needs_sweep(const shell_cache_t *cache) {
    return cache->bytes > 2 * cache->swept_bytes + 65536;
}

// Frees the shells that are not marked as used, and clears the marks.
void shell_cache_sweep(shell_cache_t *cache, heap_t *heap);
void shell_cache_release(shell_cache_t *cache, heap_t *heap);
