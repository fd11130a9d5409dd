#include "base/registry.h"

#include <stdlib.h>
#include <string.h>

static void add_entry(registry_t *registry, registry_entry_t entry) {
    // No input can cause this: every world registers the same entries.
    if (registry->count == MAX_REGISTERED) abort();
    registry->entries[registry->count++] = entry;
}

void registry_add_array(registry_t *registry, array_t *array, size_t item_size) {
    add_entry(registry, (registry_entry_t){array, NULL, item_size});
}

void registry_add_block(registry_t *registry, void *block, size_t size) {
    add_entry(registry, (registry_entry_t){NULL, block, size});
}

void registry_add_pool(registry_t *registry, pool_t *pool) {
    REGISTER(registry, pool->slots);
    REGISTER_BLOCK(registry, pool->state);
}

static uint32_t entry_count(const registry_entry_t *entry) {
    return entry->array ? entry->array->count : 1;
}

static void *entry_data(const registry_entry_t *entry) {
    return entry->array ? entry->array->data : entry->block;
}

static uint32_t read_count(const uint8_t **image) {
    uint32_t count = 0;
    memcpy(&count, *image, sizeof count);
    *image += sizeof count;
    return count;
}

size_t registry_image_size(const registry_t *registry) {
    size_t size = 0;
    for (uint32_t i = 0; i < registry->count; ++i) {
        size += sizeof(uint32_t) + entry_count(&registry->entries[i]) * registry->entries[i].size;
    }
    return size;
}

void registry_save(const registry_t *registry, uint8_t *image) {
    for (uint32_t i = 0; i < registry->count; ++i) {
        const registry_entry_t *entry = &registry->entries[i];
        const uint32_t count = entry_count(entry);
        memcpy(image, &count, sizeof count);
        if (count) memcpy(image + sizeof count, entry_data(entry), count * entry->size);
        image += sizeof count + count * entry->size;
    }
}

bool registry_reserve_for(heap_t *heap, const registry_t *registry, const uint8_t *image) {
    for (uint32_t i = 0; i < registry->count; ++i) {
        const registry_entry_t *entry = &registry->entries[i];
        const uint32_t count = read_count(&image);
        if (entry->array && !array_reserve(heap, entry->array, count, entry->size)) return false;
        image += count * entry->size;
    }
    return true;
}

void registry_restore(const registry_t *registry, const uint8_t *image) {
    for (uint32_t i = 0; i < registry->count; ++i) {
        const registry_entry_t *entry = &registry->entries[i];
        const uint32_t count = read_count(&image);
        if (entry->array) entry->array->count = count;
        if (count) memcpy(entry_data(entry), image, count * entry->size);
        image += count * entry->size;
    }
}

void registry_release(heap_t *heap, const registry_t *registry) {
    for (uint32_t i = 0; i < registry->count; ++i) {
        const registry_entry_t *entry = &registry->entries[i];
        if (entry->array) array_release(heap, entry->array, entry->size);
    }
}
