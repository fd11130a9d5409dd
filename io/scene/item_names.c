#include "io/scene/item_names.h"

#include "io/json/values.h"
#include "io/json/words.h"
#include "io/scene/storage.h"

#include <stdio.h>

static const scene_item_t *find_item(struct lh_table *table, const char *name) {
    void *item = NULL;
    lh_table_lookup_ex(table, name, &item);
    return item;
}

bool add_name(const reader_t *reader, const node_t *node, const name_scope_t *scope, const char *name,
              scene_item_t *item) {
    const node_t name_node = node_member(node, "name");
    char default_name[32];
    if (!name) {
        (void)snprintf(default_name, sizeof default_name, "%s%zu", scope->noun, node->index);
        name = default_name;
    }
    if (!*name) return refuse(reader, &name_node, "must not be empty");
    const scene_item_t *duplicate = find_item(scope->table, name);
    if (duplicate)
        return refuse(reader, &name_node, "\"%.100s\" is already the name of %s[%td]", name, scope->key,
                      duplicate - scope->items);
    item->name = scene_copy_text(reader->scene, reader->source, name);
    return item->name &&
           (lh_table_insert(scope->table, item->name, item) == 0 || fail_memory(reader->source));
}

bool read_item_name(const reader_t *reader, const node_t *node, struct lh_table *table, const char *noun,
                    const scene_item_t **to) {
    const char *name = "";
    if (!read_text(reader, node, &name)) return false;
    *to = find_item(table, name);
    return *to || refuse_name(reader, node, table, noun, name);
}

bool read_body_name(const reader_t *reader, const node_t *node, void *to) {
    return read_item_name(reader, node, reader->bodies, "body", to);
}
