#include "io/scene/name_table.h"

#include "io/json/utf8.h"
#include "io/scene/export_warnings.h"
#include "io/scene/put.h"

#include <stdio.h>
#include <string.h>

// The room for a space or a noun, and the digits of a size.
enum { NUMBER_ROOM = 32 };

// Knuth's multiplicative hash.
static unsigned long hash_id(const void *key) {
    return (unsigned long)(*(const uint64_t *)key * 0x9E3779B97F4A7C15U >> 32);
}

static int same_id(const void *left, const void *right) {
    return *(const uint64_t *)left == *(const uint64_t *)right;
}

static entry_t *look_up(struct lh_table *table, const void *key) {
    void *entry = NULL;
    if (table) lh_table_lookup_ex(table, key, &entry);
    return entry;
}

static void insert(writer_t *writer, struct lh_table *table, const void *key, entry_t *entry) {
    if (!table || lh_table_insert(table, key, entry) != 0) writer->out_of_memory = true;
}

entry_t *name_table_find(const name_table_t *table, uint64_t id) {
    return look_up(table->by_id, &id);
}

static void add_entry(writer_t *writer, name_table_t *table, entry_t *entry) {
    if (!table->by_id) table->by_id = lh_table_new(16, NULL, hash_id, same_id);
    insert(writer, table->by_id, &entry->id, entry);
}

entry_t *name_table_add(writer_t *writer, name_table_t *table, uint64_t id) {
    entry_t *entry = name_table_find(table, id);
    if (entry) return entry;
    entry = writer_allocate(writer, 1, sizeof *entry);
    if (!entry) return NULL;
    entry->id = id;
    add_entry(writer, table, entry);
    return entry;
}

void name_table_fill(writer_t *writer, name_table_t *table, const void *handles, size_t count,
                     const scene_item_t *items, size_t item_count) {
    table->entries = handles ? writer_allocate(writer, count, sizeof *table->entries) : NULL;
    table->count = table->entries ? count : 0;
    for (size_t i = 0; i < table->count; ++i) {
        entry_t *entry = &table->entries[i];
        memcpy(&entry->id, (const char *)handles + i * sizeof entry->id, sizeof entry->id);
        entry->index = i;
        add_entry(writer, table, entry);
    }
    for (size_t i = 0; i < item_count; ++i) {
        entry_t *entry = name_table_find(table, items[i].id);
        if (!entry) continue;
        entry->item = &items[i];
        entry->name = items[i].name;
    }
}

static bool claim(writer_t *writer, name_table_t *table, entry_t *entry, const char *name) {
    if (look_up(table->by_name, name)) return false;
    if (!table->by_name) table->by_name = lh_kchar_table_new(16, NULL);
    insert(writer, table->by_name, name, entry);
    entry->name = name;
    return true;
}

// The first entry with a name counts its duplicates, so that thousands of them need no search.
void name_table_set_name(writer_t *writer, name_table_t *table, entry_t *entry, const char *name) {
    if (claim(writer, table, entry, name)) return;
    entry_t *first = look_up(table->by_name, name);
    const size_t size = strlen(name) + NUMBER_ROOM;
    char *numbered = writer_allocate(writer, size, 1);
    entry->name = name;
    if (!numbered) return;
    do {
        (void)snprintf(numbered, size, "%s %zu", name, ++first->duplicates + 1);
    } while (!claim(writer, table, entry, numbered));
}

static void assign_new_name(writer_t *writer, name_table_t *table, entry_t *entry, const char *noun) {
    if (entry->name && *entry->name) {
        name_table_set_name(writer, table, entry, writer_sanitize_text(writer, entry->name));
        add_export_warning(writer, WARN_NAME, entry->name);
        return;
    }
    char *name = writer_allocate(writer, NUMBER_ROOM, 1);
    if (name) (void)snprintf(name, NUMBER_ROOM, "%s%zu", noun, entry->index);
    name_table_set_name(writer, table, entry, name ? name : noun);
}

// Names that can be kept are claimed first, so that none of them is lost to a generated one.
void name_table_make_unique(writer_t *writer, name_table_t *table, const char *noun) {
    for (size_t i = 0; i < table->count; ++i) {
        const char *name = table->entries[i].name;
        if (name && *name && text_is_unicode(name)) claim(writer, table, &table->entries[i], name);
    }
    for (size_t i = 0; i < table->count; ++i) {
        entry_t *entry = &table->entries[i];
        if (!entry->name || look_up(table->by_name, entry->name) != entry)
            assign_new_name(writer, table, entry, noun);
    }
}

void put_name(writer_t *writer, json_object *to, const entry_t *entry, const char *noun) {
    char default_name[NUMBER_ROOM];
    (void)snprintf(default_name, sizeof default_name, "%s%zu", noun, entry->index);
    if (strcmp(entry->name, default_name) != 0) put_text(writer, to, "name", entry->name);
}
