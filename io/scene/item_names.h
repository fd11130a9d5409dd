// The names of a scene's bodies, joints and waters while it is read.
#pragma once

#include "io/scene/names.h"
#include "io/scene/scene.h"

// One of the scene's lists, within which names are unique.
typedef struct name_scope {
    struct lh_table *table;
    const scene_item_t *items;
    const char *key;  // of the list
    const char *noun; // followed by an item's index, it is the default name
} name_scope_t;

// Names the item that `node` describes. `name` is null if the file gives none.
bool add_name(const reader_t *reader, const node_t *node, const name_scope_t *scope, const char *name,
              scene_item_t *item);

// Reads a name, and finds its item in `table`.
bool read_item_name(const reader_t *reader, const node_t *node, struct lh_table *table, const char *noun,
                    const scene_item_t **to);

read_fn read_body_name; // const scene_item_t *
