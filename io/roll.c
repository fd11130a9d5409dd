// Gives bodies and waters their names, and finds them again.
#include "io/reader.h"

#include <stdio.h>

static const scene_item_t *find_item(struct lh_table *table, const char *name) {
    void *item = NULL;
    lh_table_lookup_ex(table, name, &item);
    return item;
}

bool enrol(const reader_t *reader, const node_t *node, const roll_t *roll, const char *name,
           scene_item_t *item) {
    const node_t name_node = node_member(node, "name");
    char made_up[32];
    if (!name) {
        (void)snprintf(made_up, sizeof made_up, "%s%zu", roll->noun, node->index);
        name = made_up;
    }
    if (!*name) return refuse(reader, &name_node, "must not be empty");
    const scene_item_t *namesake = find_item(roll->table, name);
    if (namesake)
        return refuse(reader, &name_node, "\"%.100s\" is already the name of %s[%td]", name, roll->key,
                      namesake - roll->items);
    item->name = scene_copy_text(reader->scene, reader->source, name);
    return item->name && (lh_table_insert(roll->table, item->name, item) == 0 || fail_memory(reader->source));
}

bool read_item_name(const reader_t *reader, const node_t *node, struct lh_table *table, const char *noun,
                    const scene_item_t **to) {
    const char *name = "";
    if (!read_text(reader, node, &name)) return false;
    *to = find_item(table, name);
    return *to || refuse_name(reader, node, table, noun, name);
}
