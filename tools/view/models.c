#include "tools/view/models.h"

#include "base/compiler.h"

#include <stdlib.h>
#include <string.h>

static size_t bucket_of(const geometry_key_t *key) {
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(key->words); ++i)
        hash = (hash ^ hash >> 32 ^ key->words[i]) * 0x9E3779B97F4A7C15U;
    return (size_t)(hash >> 32) % MODEL_BUCKETS;
}

model_t *models_get(models_t *models, const geometry_key_t *key, bool *is_new) {
    size_t *first = &models->buckets[bucket_of(key)];
    *is_new = false;
    for (size_t at = *first; at; at = models->all.items[at - 1].next_in_bucket)
        if (memcmp(&models->all.items[at - 1].key, key, sizeof *key) == 0) return &models->all.items[at - 1];
    *is_new = true;
    model_t *model = list_add(&models->all);
    *model = (model_t){.key = *key, .next_in_bucket = *first};
    *first = models->all.count;
    return model;
}

void models_clear_instances(models_t *models) {
    for (size_t i = 0; i < models->all.count; ++i)
        for (int layer = 0; layer < LAYER_COUNT; ++layer)
            models->all.items[i].instances[layer].count = 0;
}

void models_release(models_t *models) {
    for (size_t i = 0; i < models->all.count; ++i) {
        free(models->all.items[i].vertices.items);
        for (int layer = 0; layer < LAYER_COUNT; ++layer)
            free(models->all.items[i].instances[layer].items);
    }
    free(models->all.items);
    memset(models, 0, sizeof *models);
}
