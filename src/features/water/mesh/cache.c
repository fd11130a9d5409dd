#include "features/water/mesh/cache.h"

#include "base/hash.h"

static uint64_t hash_part(uint64_t hash, const part_t *part) {
    const geometry_t *geometry = &part->geometry;
    hash = hash_floats(hash, &part->transform, DIM + ROT_SIZE);
    if (part->mesh) return hash_word(hash_word(hash, ED_GEOMETRY_MESH), part->mesh->fingerprint);
    hash = hash_floats(hash_word(hash, geometry->type), &geometry->radius, 1);
    if (!geometry->hull) return hash_floats(hash, &geometry->half, DIM);
    return hash_word(hash, geometry->hull->fingerprint);
}

// Returns the slot that has the key, or the empty one where it would go, by linear probing.
static mesh_slot_t *slot_for(const mesh_cache_t *cache, uint64_t key) {
    const uint32_t mask = cache->table.count - 1;
    ASSERT(cache->count < cache->table.count && (cache->table.count & mask) == 0);
    uint32_t at = (uint32_t)key & mask;
    while (cache->table.data[at].mesh && cache->table.data[at].mesh->key != key)
        at = (at + 1) & mask;
    return &cache->table.data[at];
}

static bool make_room(mesh_cache_t *cache, heap_t *heap) {
    if (2 * (cache->count + 1) <= cache->table.count) return true;
    mesh_cache_t larger = *cache;
    larger.table.raw = (array_t){0};
    if (!EXTEND(heap, larger.table, max_u32(2 * cache->table.count, 16))) return false;
    for (uint32_t i = 0; i < cache->table.count; ++i) {
        buoyancy_mesh_t *mesh = cache->table.data[i].mesh;
        if (mesh) slot_for(&larger, mesh->key)->mesh = mesh;
    }
    RELEASE(heap, cache->table);
    *cache = larger;
    return true;
}

buoyancy_mesh_t *mesh_cache_find(mesh_cache_t *cache, const buoyancy_mesh_tools_t *tools, const part_t *parts,
                                 uint32_t count, uint32_t subdivisions) {
    uint64_t key = hash_word(1, subdivisions);
    for (uint32_t i = 0; i < count; ++i)
        key = hash_part(key, &parts[i]);
    buoyancy_mesh_t *mesh = cache->count ? slot_for(cache, key)->mesh : NULL;
    if (mesh) return mesh;
    mesh = make_room(cache, tools->heap) ? buoyancy_mesh_build(tools, parts, count, subdivisions) : NULL;
    if (!mesh) return NULL;
    mesh->key = key;
    slot_for(cache, key)->mesh = mesh;
    cache->bytes += mesh->size;
    ++cache->count;
    return mesh;
}

// The sweep starts at an empty slot, so that each mesh that stays is put back behind those before it in its
// run.
void mesh_cache_sweep(mesh_cache_t *cache, heap_t *heap) {
    uint32_t start = 0;
    while (start < cache->table.count && cache->table.data[start].mesh)
        ++start;
    for (uint32_t i = 0; i < cache->table.count; ++i) {
        mesh_slot_t *slot = &cache->table.data[(start + i) % cache->table.count];
        buoyancy_mesh_t *mesh = slot->mesh;
        slot->mesh = NULL;
        if (mesh && mesh->is_used) {
            mesh->is_used = false;
            slot_for(cache, mesh->key)->mesh = mesh;
        } else if (mesh) {
            --cache->count;
            cache->bytes -= mesh->size;
            heap_release(heap, mesh, mesh->size);
        }
    }
    cache->swept_bytes = cache->bytes;
}

void mesh_cache_release(mesh_cache_t *cache, heap_t *heap) {
    mesh_cache_sweep(cache, heap);
    ASSERT(cache->count == 0 && cache->bytes == 0);
    RELEASE(heap, cache->table);
}
