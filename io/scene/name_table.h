// The writer's tables of objects, by id and by the unique name that each gets in the file.
#pragma once

#include "io/scene/names.h"
#include "io/scene/writer.h"

// Returns null if there is no such entry.
entry_t *name_table_find(const name_table_t *table, uint64_t id);

// Returns the entry with this id, which is made if it is new.
entry_t *name_table_add(writer_t *writer, name_table_t *table, uint64_t id);

// Lists `count` handles in order, and finds those that are among the scene's `items`.
void name_table_fill(writer_t *writer, name_table_t *table, const void *handles, size_t count,
                     const scene_item_t *items, size_t item_count);

// Gives an entry this name, or if that is taken the name with a number after it.
void name_table_set_name(writer_t *writer, name_table_t *table, entry_t *entry, const char *name);

// Makes the names of a list unique. An entry with none gets the default name that loading makes from `noun`.
void name_table_make_unique(writer_t *writer, name_table_t *table, const char *noun);

// Writes an entry's "name", unless it is the default.
void put_name(writer_t *writer, json_object *to, const entry_t *entry, const char *noun);

// Returns null for the null handle, or for a body that has been destroyed.
static inline const char *body_name(const writer_t *writer, uint64_t id) {
    const entry_t *entry = name_table_find(&writer->tables[BODIES], id);
    return entry ? entry->name : NULL;
}
