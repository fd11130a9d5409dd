// What the files of one load share: their limits, and what has been made from them.
#include "io/import/importer.h"

#include "io/import/import.h"

#include <stdlib.h>
#include <string.h>

// The FNV-1a hash of a key.
static unsigned long hash_cook_key(const void *key) {
    const uint8_t *bytes = key;
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < sizeof(cook_key_t); ++i)
        hash = (hash ^ bytes[i]) * 16777619U;
    return hash;
}

static int same_cook_key(const void *a, const void *b) {
    return memcmp(a, b, sizeof(cook_key_t)) == 0;
}

static void release_cooked_entry(struct lh_entry *entry) {
    cooked_release(lh_entry_v(entry));
}

static void release_file_entry(struct lh_entry *entry) {
    soup_release(lh_entry_v(entry));
    free(lh_entry_v(entry));
    free(lh_entry_k(entry));
}

importer_t *importer_create(void) {
    importer_t *importer = calloc(1, sizeof *importer);
    if (!importer) return NULL;
    importer->files = lh_kchar_table_new(16, release_file_entry);
    importer->cooked = lh_table_new(16, release_cooked_entry, hash_cook_key, same_cook_key);
    importer->made = lh_kptr_table_new(16, NULL);
    if (importer->files && importer->cooked && importer->made) return importer;
    importer_destroy(importer);
    return NULL;
}

void importer_destroy(importer_t *importer) {
    if (!importer) return;
    if (importer->files) lh_table_free(importer->files);
    if (importer->cooked) lh_table_free(importer->cooked);
    if (importer->made) lh_table_free(importer->made);
    free(importer);
}

bool spend_items(const reader_t *reader, const node_t *node, size_t count) {
    importer_t *importer = reader->source->importer;
    if (count > MAX_IMPORT_ITEMS - importer->items_used)
        return refuse(reader, node,
                      "is too large: a scene's models may have %zu vertices and triangles in all",
                      MAX_IMPORT_ITEMS);
    importer->items_used += count;
    return true;
}

bool grow_list(const reader_t *reader, void *list, size_t count, size_t item_size) {
    enum { LEAST_CAPACITY = 16 };
    const bool is_full = count == 0 || (count >= LEAST_CAPACITY && (count & (count - 1)) == 0);
    if (!is_full) return true;
    void *items = NULL;
    memcpy(&items, list, sizeof items);
    items = realloc(items, (count ? 2 * count : LEAST_CAPACITY) * item_size);
    if (!items) return fail_memory(reader->source);
    memcpy(list, &items, sizeof items);
    return true;
}

bool build_builtin_scene(const reader_t *reader, const char *json) {
    source_t own = *reader->source;
    own.text = NULL;
    const node_t root = {.json = json_tokener_parse(json)};
    const bool built =
        root.json ? reader->scene->dimension->build(reader->scene, &own, &root) : fail_memory(&own);
    json_object_put(root.json);
    return built;
}
