// Names bodies and joints after their nodes.
#include "io/import/gltf/physics.h"

#include <stdio.h>
#include <string.h>

// Gives an item a name, unless that is empty or taken.
static bool try_name(const gltf_t *gltf, struct lh_table *taken, const char *name, scene_item_t *item) {
    const reader_t *reader = gltf->reader;
    if (!*name || lh_table_lookup_ex(taken, name, NULL)) return true;
    item->name = scene_copy_text(reader->scene, reader->source, name);
    return item->name && (lh_table_insert(taken, item->name, item) == 0 || fail_memory(reader->source));
}

static bool try_own_name(const gltf_t *gltf, struct lh_table *taken, uint32_t index, scene_item_t *item) {
    const node_t node = node_item(&gltf->nodes, index);
    const node_t name = node_member(&node, "name");
    const char *text = "";
    return (!name.json || read_text(gltf->reader, &name, &text)) && try_name(gltf, taken, text, item);
}

// Names an item after its node's index. Another node may have that name already, so it may take several
// attempts.
static bool make_up_name(const gltf_t *gltf, struct lh_table *taken, uint32_t index, scene_item_t *item) {
    for (unsigned long attempt = 1; !item->name; ++attempt) {
        char name[48];
        if (attempt == 1)
            (void)snprintf(name, sizeof name, "node%lu", (unsigned long)index);
        else
            (void)snprintf(name, sizeof name, "node%lu_%lu", (unsigned long)index, attempt);
        if (!try_name(gltf, taken, name, item)) return false;
    }
    return true;
}

bool name_after_nodes(const gltf_t *gltf, const name_list_t *list) {
    struct lh_table *taken = lh_kchar_table_new(16, NULL);
    if (!taken) return fail_memory(gltf->reader->source);
    bool done = true;
    for (size_t i = 0; done && i < list->count; ++i)
        done = try_own_name(gltf, taken, list->nodes[i], &list->items[i]);
    for (size_t i = 0; done && i < list->count; ++i)
        done = make_up_name(gltf, taken, list->nodes[i], &list->items[i]);
    lh_table_free(taken);
    return done;
}
