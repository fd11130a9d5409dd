// The writer's memory, and its lists of what the file names.
#include "io/write/writer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// For a space or a noun, and the digits of a size.
enum { NUMBER_ROOM = 32 };

typedef struct scrap {
    struct scrap *next;
    double content[]; // nothing here needs more alignment
} scrap_t;

void *writer_allocate(writer_t *writer, size_t count, size_t size) {
    const bool fits = count <= (SIZE_MAX - sizeof(scrap_t)) / size;
    scrap_t *scrap = fits ? calloc(1, sizeof *scrap + count * size) : NULL;
    if (!scrap) {
        writer->is_short_of_memory = true;
        return NULL;
    }
    scrap->next = writer->scraps;
    writer->scraps = scrap;
    return scrap->content;
}

void writer_release(writer_t *writer) {
    for (roster_t *roster = writer->rosters; roster < writer->rosters + ROSTER_COUNT; ++roster) {
        if (roster->by_id) lh_table_free(roster->by_id);
        if (roster->by_name) lh_table_free(roster->by_name);
    }
    while (writer->scraps) {
        scrap_t *scrap = writer->scraps;
        writer->scraps = scrap->next;
        free(scrap);
    }
}

// ---- By id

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
    if (!table || lh_table_insert(table, key, entry) != 0) writer->is_short_of_memory = true;
}

entry_t *roster_find(const roster_t *roster, uint64_t id) {
    return look_up(roster->by_id, &id);
}

static void add_entry(writer_t *writer, roster_t *roster, entry_t *entry) {
    if (!roster->by_id) roster->by_id = lh_table_new(16, NULL, hash_id, same_id);
    insert(writer, roster->by_id, &entry->id, entry);
}

entry_t *roster_enter(writer_t *writer, roster_t *roster, uint64_t id) {
    entry_t *entry = roster_find(roster, id);
    if (entry) return entry;
    entry = writer_allocate(writer, 1, sizeof *entry);
    if (!entry) return NULL;
    entry->id = id;
    add_entry(writer, roster, entry);
    return entry;
}

void roster_fill(writer_t *writer, roster_t *roster, const void *handles, size_t count,
                 const scene_item_t *items, size_t item_count) {
    roster->entries = handles ? writer_allocate(writer, count, sizeof *roster->entries) : NULL;
    roster->count = roster->entries ? count : 0;
    for (size_t i = 0; i < roster->count; ++i) {
        entry_t *entry = &roster->entries[i];
        memcpy(&entry->id, (const char *)handles + i * sizeof entry->id, sizeof entry->id);
        entry->place = i;
        add_entry(writer, roster, entry);
    }
    for (size_t i = 0; i < item_count; ++i) {
        entry_t *entry = roster_find(roster, items[i].id);
        if (!entry) continue;
        entry->item = &items[i];
        entry->name = items[i].name;
    }
}

// ---- By name

const char *writer_mend_text(writer_t *writer, const char *text) {
    if (text_is_unicode(text)) return text;
    const size_t size = strlen(text) + 1;
    char *copy = writer_allocate(writer, size, 1);
    if (!copy) return "?";
    text_make_printable(memcpy(copy, text, size));
    return copy;
}

static bool claim(writer_t *writer, roster_t *roster, entry_t *entry, const char *name) {
    if (look_up(roster->by_name, name)) return false;
    if (!roster->by_name) roster->by_name = lh_kchar_table_new(16, NULL);
    insert(writer, roster->by_name, name, entry);
    entry->name = name;
    return true;
}

// The first with a name counts its namesakes, so that thousands of them take no search.
void roster_name(writer_t *writer, roster_t *roster, entry_t *entry, const char *name) {
    if (claim(writer, roster, entry, name)) return;
    entry_t *first = look_up(roster->by_name, name);
    const size_t size = strlen(name) + NUMBER_ROOM;
    char *numbered = writer_allocate(writer, size, 1);
    entry->name = name;
    if (!numbered) return;
    do {
        (void)snprintf(numbered, size, "%s %zu", name, ++first->namesakes + 1);
    } while (!claim(writer, roster, entry, numbered));
}

static void name_anew(writer_t *writer, roster_t *roster, entry_t *entry, const char *noun) {
    if (entry->name && *entry->name) {
        roster_name(writer, roster, entry, writer_mend_text(writer, entry->name));
        note_loss(writer, LOSS_NAME, entry->name);
        return;
    }
    char *name = writer_allocate(writer, NUMBER_ROOM, 1);
    if (name) (void)snprintf(name, NUMBER_ROOM, "%s%zu", noun, entry->place);
    roster_name(writer, roster, entry, name ? name : noun);
}

// Names that can be kept are claimed first, so that none of them is lost to one that is made up.
void roster_settle_names(writer_t *writer, roster_t *roster, const char *noun) {
    for (size_t i = 0; i < roster->count; ++i) {
        const char *name = roster->entries[i].name;
        if (name && *name && text_is_unicode(name)) claim(writer, roster, &roster->entries[i], name);
    }
    for (size_t i = 0; i < roster->count; ++i) {
        entry_t *entry = &roster->entries[i];
        if (!entry->name || look_up(roster->by_name, entry->name) != entry)
            name_anew(writer, roster, entry, noun);
    }
}

void put_name(writer_t *writer, json_object *to, const entry_t *entry, const char *noun) {
    char usual[NUMBER_ROOM];
    (void)snprintf(usual, sizeof usual, "%s%zu", noun, entry->place);
    if (strcmp(entry->name, usual) != 0) put_text(writer, to, "name", entry->name);
}
