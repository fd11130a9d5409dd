// A registry: a list of arrays and plain blocks that are saved, restored and freed together, as by a
// snapshot.
#pragma once

#include "base/pool.h"

typedef struct registry_entry {
    array_t *array; // null for a block
    void *block;
    size_t size; // of an item, or of the block
} registry_entry_t;

// The listed arrays and blocks must stay at their addresses. The list grows on `heap`. A failure to grow
// sticks in `out_of_memory`, so the owner checks once, before it uses any of the arrays.
typedef struct registry {
    ARRAY(registry_entry_t) entries;
    heap_t *heap;
    bool out_of_memory;
} registry_t;

// A registry on the stack, for a function that lists a known number of temporary arrays.
#define LOCAL_REGISTRY(size) ((registry_t){.entries = {.raw = {(registry_entry_t[size]){{0}}, 0, size}}})

void registry_add_array(registry_t *registry, array_t *array, size_t item_size);
void registry_add_block(registry_t *registry, void *block, size_t size);
void registry_add_pool(registry_t *registry, pool_t *pool);

#define REGISTER(registry, array) registry_add_array(registry, &(array).raw, sizeof *(array).data)
#define REGISTER_BLOCK(registry, block) registry_add_block(registry, &(block), sizeof(block))

// An image is a copy of all that a registry lists. It must start on a cache line.
size_t registry_image_size(const registry_t *registry);
void registry_save(const registry_t *registry, uint8_t *image);

// registry_restore cannot fail once registry_reserve_for has succeeded for the same image.
bool registry_reserve_for(heap_t *heap, const registry_t *registry, const uint8_t *image);
void registry_restore(const registry_t *registry, const uint8_t *image);

// Frees the listed arrays, and the list.
void registry_release(heap_t *heap, registry_t *registry);
