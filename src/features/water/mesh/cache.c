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

// Where the key is, or would go.
static shell_slot_t *slot_for(const shell_cache_t *cache, uint64_t key) {
    const uint32_t mask = cache->table.count - 1;
    uint32_t at = (uint32_t)key & mask;
    while (cache->table.data[at].shell && cache->table.data[at].shell->key != key)
        at = (at + 1) & mask;
    return &cache->table.data[at];
}

static bool make_room(shell_cache_t *cache, heap_t *heap) {
    if (2 * (cache->count + 1) <= cache->table.count) return true;
    shell_cache_t larger = *cache;
    larger.table.raw = (array_t){0};
    if (!EXTEND(heap, larger.table, max_u32(2 * cache->table.count, 16))) return false;
    for (uint32_t i = 0; i < cache->table.count; ++i) {
        shell_t *shell = cache->table.data[i].shell;
        if (shell) slot_for(&larger, shell->key)->shell = shell;
    }
    RELEASE(heap, cache->table);
    *cache = larger;
    return true;
}

shell_t *shell_cache_find(shell_cache_t *cache, const shell_tools_t *tools, const part_t *parts,
                          uint32_t count, uint32_t fineness) {
    uint64_t key = hash_word(1, fineness);
    for (uint32_t i = 0; i < count; ++i)
        key = hash_part(key, &parts[i]);
    shell_t *shell = cache->count ? slot_for(cache, key)->shell : NULL;
    if (shell) return shell;
    shell = make_room(cache, tools->heap) ? shell_build(tools, parts, count, fineness) : NULL;
    if (!shell) return NULL;
    shell->key = key;
    slot_for(cache, key)->shell = shell;
    cache->bytes += shell->size;
    ++cache->count;
    return shell;
}

// It starts at an empty slot, so that each shell that stays is put back behind the ones before it in its run.
void shell_cache_sweep(shell_cache_t *cache, heap_t *heap) {
    uint32_t start = 0;
    while (start < cache->table.count && cache->table.data[start].shell)
        ++start;
    for (uint32_t i = 0; i < cache->table.count; ++i) {
        shell_slot_t *slot = &cache->table.data[(start + i) % cache->table.count];
        shell_t *shell = slot->shell;
        slot->shell = NULL;
        if (shell && shell->is_used) {
            shell->is_used = false;
            slot_for(cache, shell->key)->shell = shell;
        } else if (shell) {
            --cache->count;
            cache->bytes -= shell->size;
            heap_release(heap, shell, shell->size);
        }
    }
    cache->swept_bytes = cache->bytes;
}

void shell_cache_release(shell_cache_t *cache, heap_t *heap) {
    shell_cache_sweep(cache, heap);
    RELEASE(heap, cache->table);
}
