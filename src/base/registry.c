#include "base/registry.h"

#include <string.h>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#endif

// Bytes. A rollback buffer of images this large would not stay in any cache.
enum { LARGE_IMAGE = 2 << 20 };

static void add_entry(registry_t *registry, registry_entry_t entry) {
    ASSERT(registry->heap || registry->entries.count < registry->entries.capacity);
    if (RESERVE_MORE(registry->heap, registry->entries, 1)) {
        PUSH(registry->entries) = entry;
    } else {
        registry->out_of_memory = true;
    }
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

// An image holds every entry's count, and then every entry's items. The items start on cache lines, as the
// arrays do, since aligned copies are the fastest.
static size_t counts_size(const registry_t *registry) {
    return round_up(registry->entries.count * sizeof(uint32_t), CACHE_LINE);
}

static size_t padded_size(const registry_entry_t *entry, uint32_t count) {
    return round_up(count * entry->size, CACHE_LINE);
}

static uint32_t count_in(const uint8_t *image, uint32_t entry) {
    uint32_t count = 0;
    memcpy(&count, image + entry * sizeof count, sizeof count);
    return count;
}

size_t registry_image_size(const registry_t *registry) {
    size_t size = counts_size(registry);
    for (uint32_t i = 0; i < registry->entries.count; ++i)
        size += padded_size(&registry->entries.data[i], entry_count(&registry->entries.data[i]));
    return size;
}

#if defined(__SSE2__) || defined(_M_X64)
// Copies with non-temporal stores, which neither fetch the target's cache lines nor evict others.
static void copy_non_temporal(uint8_t *to, const uint8_t *from, size_t size) {
    const size_t whole = size - size % CACHE_LINE;
    for (size_t at = 0; at < whole; at += sizeof(__m128i))
        _mm_stream_si128((__m128i *)(to + at), _mm_loadu_si128((const __m128i *)(from + at)));
    _mm_sfence();
    memcpy(to + whole, from + whole, size - whole);
}
#else
#define copy_non_temporal memcpy
#endif

void registry_save(const registry_t *registry, uint8_t *image) {
    const bool is_large = registry_image_size(registry) >= LARGE_IMAGE;
    uint8_t *items = image + counts_size(registry);
    for (uint32_t i = 0; i < registry->entries.count; ++i) {
        const registry_entry_t *entry = &registry->entries.data[i];
        const uint32_t count = entry_count(entry);
        memcpy(image + i * sizeof count, &count, sizeof count);
        if (!count) continue;
        if (is_large) {
            copy_non_temporal(items, entry_data(entry), count * entry->size);
        } else {
            memcpy(items, entry_data(entry), count * entry->size);
        }
        items += padded_size(entry, count);
    }
}

bool registry_reserve_for(heap_t *heap, const registry_t *registry, const uint8_t *image) {
    for (uint32_t i = 0; i < registry->entries.count; ++i) {
        const registry_entry_t *entry = &registry->entries.data[i];
        if (entry->array && !array_reserve(heap, entry->array, count_in(image, i), entry->size)) return false;
    }
    return true;
}

void registry_restore(const registry_t *registry, const uint8_t *image) {
    const uint8_t *items = image + counts_size(registry);
    for (uint32_t i = 0; i < registry->entries.count; ++i) {
        const registry_entry_t *entry = &registry->entries.data[i];
        const uint32_t count = count_in(image, i);
        ASSERT(!entry->array || count <= entry->array->capacity);
        if (entry->array) entry->array->count = count;
        if (count) memcpy(entry_data(entry), items, count * entry->size);
        items += padded_size(entry, count);
    }
}

void registry_release(heap_t *heap, registry_t *registry) {
    for (uint32_t i = 0; i < registry->entries.count; ++i) {
        const registry_entry_t *entry = &registry->entries.data[i];
        if (entry->array) array_release(heap, entry->array, entry->size);
    }
    if (registry->heap) RELEASE(registry->heap, registry->entries);
}
