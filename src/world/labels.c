#include "world/labels.h"

#include <string.h>

static size_t stored_size(const char *text) {
    return text && *text ? strlen(text) + 1 : 0;
}

static uint32_t append(array_t *texts, const char *text) {
    const size_t size = stored_size(text);
    if (!size) return 0;
    ASSERT(texts->count + size <= texts->capacity);
    const uint32_t offset = texts->count;
    memcpy((char *)texts->data + offset, text, size);
    texts->count += (uint32_t)size;
    return offset;
}

// Copies the texts that are still in use to a new array, with enough room to spare that compaction is rare.
static bool move_to_new_array(world_t *world, array_t *texts, size_t extra) {
    const pool_t *pool = &world->bodies.pool;
    size_t size = 1 + extra;
    for (uint32_t body = 0; body < pool->slots.count; ++body) {
        if (pool_is_live(pool, body))
            size += stored_size(body_label(world, body, LABEL_NAME)) +
                    stored_size(body_label(world, body, LABEL_TAG));
    }
    if (!array_reserve(&world->heap, texts, size + size / 2 + pool->slots.count, 1) ||
        !array_extend(&world->heap, texts, 1, 1))
        return false;
    for (uint32_t body = 0; body < pool->slots.count; ++body) {
        for (label_t label = 0; label < LABEL_COUNT && pool_is_live(pool, body); ++label) {
            edit_body_info(world, body)->labels[label] = append(texts, body_label(world, body, label));
        }
    }
    return true;
}

bool labels_store(world_t *world, const char *const *texts, uint32_t count, uint32_t *offsets) {
    size_t size = 0;
    for (uint32_t i = 0; i < count; ++i)
        size += stored_size(texts[i]);
    array_t *own = &world->bodies.texts.raw;
    array_t target = *own;
    const bool moves = size && (!own->count || own->count + size > own->capacity);
    if (moves) {
        target = (array_t){0};
        if (!move_to_new_array(world, &target, size)) return false;
    }
    for (uint32_t i = 0; i < count; ++i)
        offsets[i] = append(&target, texts[i]);
    // The old array is freed last, since a new text may have come from it.
    if (moves) array_release(&world->heap, own, 1);
    *own = target;
    return true;
}
