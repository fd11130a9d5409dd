// The buoyancy meshes that a world has built, so that bodies with the same geometry share one.
//
// A mesh follows from its parts alone, so the cache is no part of the state. A mesh is found by a 64-bit hash
// of its parts, and keeps no hull or source mesh alive.
#pragma once

#include "features/water/mesh/buoyancy_mesh.h"
#include "features/water/mesh/names.h"

typedef struct mesh_slot {
    buoyancy_mesh_t *mesh;
} mesh_slot_t;

typedef struct mesh_cache {
    ARRAY(mesh_slot_t) table; // open addressing, and at most half full
    uint32_t count;
    size_t bytes, swept_bytes; // of all the meshes, at present and after the last sweep
} mesh_cache_t;

// Returns the mesh of these parts, and builds it if need be. Returns null when out of memory.
buoyancy_mesh_t *mesh_cache_find(mesh_cache_t *cache, const buoyancy_mesh_tools_t *tools, const part_t *parts,
                                 uint32_t count, uint32_t subdivisions);

static inline bool mesh_cache_needs_sweep(const mesh_cache_t *cache) {
    return cache->bytes > 2 * cache->swept_bytes + 65536;
}

// Frees the meshes that are not marked as used, and clears the marks.
void mesh_cache_sweep(mesh_cache_t *cache, heap_t *heap);
void mesh_cache_release(mesh_cache_t *cache, heap_t *heap);
