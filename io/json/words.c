#include "io/json/words.h"

#include "io/json/values.h"

#include <stdio.h>
#include <string.h>

// No word of the format is as long.
#define MAX_WORD 32

static const void *row_at(words_t words, size_t index) {
    return (const char *)words.rows + index * words.stride;
}

static const char *name_at(words_t words, size_t index) {
    return *(const char *const *)row_at(words, index);
}

// tolower would follow the locale.
static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool same_word(const char *a, const char *b) {
    while (*a && lower(*a) == lower(*b)) {
        ++a;
        ++b;
    }
    return *a == *b;
}

// The edit distance: how many letters must be added, dropped, changed or swapped with a neighbour.
static uint32_t edit_distance(const char *a, const char *b) {
    const size_t rows = strlen(a);
    const size_t columns = strlen(b);
    if (rows >= MAX_WORD || columns >= MAX_WORD) return MAX_WORD;
    uint32_t cost[MAX_WORD][MAX_WORD];
    for (uint32_t i = 0; i < MAX_WORD; ++i)
        cost[i][0] = cost[0][i] = i;
    for (size_t i = 1; i <= rows; ++i)
        for (size_t j = 1; j <= columns; ++j) {
            const uint32_t changed = cost[i - 1][j - 1] + (lower(a[i - 1]) != lower(b[j - 1]));
            cost[i][j] = min_u32(changed, min_u32(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) && lower(a[i - 2]) == lower(b[j - 1]))
                cost[i][j] = min_u32(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[rows][columns];
}

// Returns the edit distance from which a word is too different to suggest.
static size_t too_far(const char *word) {
    return min_u32(((uint32_t)strlen(word) + 1) / 3, MAX_WORD / 3) + 1;
}

const char *nearest_word(const char *word, const words_t *tables, size_t table_count) {
    const char *nearest = NULL;
    size_t least = too_far(word);
    for (size_t table = 0; table < table_count; ++table)
        for (size_t i = 0; name_at(tables[table], i); ++i) {
            const size_t distance = edit_distance(word, name_at(tables[table], i));
            if (distance >= least) continue;
            least = distance;
            nearest = name_at(tables[table], i);
        }
    return nearest;
}

static void list_words(char *list, size_t size, const words_t *tables, size_t table_count) {
    list[0] = '\0';
    for (size_t table = 0; table < table_count; ++table)
        for (size_t i = 0; name_at(tables[table], i); ++i) {
            const size_t used = strlen(list);
            (void)snprintf(list + used, size - used, "%s%s", used ? ", " : "", name_at(tables[table], i));
        }
}

bool refuse_word(const reader_t *reader, const node_t *node, const char *what, const char *word,
                 const words_t *tables, size_t table_count) {
    const char *nearest = nearest_word(word, tables, table_count);
    if (nearest)
        return refuse(reader, node, "unknown %s \"%.40s\"; did you mean \"%s\"?", what, word, nearest);
    char list[sizeof reader->source->error->message];
    list_words(list, sizeof list, tables, table_count);
    return refuse(reader, node, "unknown %s \"%.40s\"; the choices are %s", what, word, list);
}

// As nearest_word, among a table's keys.
static const char *nearest_key(const char *word, struct lh_table *table) {
    const char *nearest = NULL;
    size_t least = too_far(word);
    for (const struct lh_entry *entry = lh_table_head(table); entry; entry = lh_entry_next(entry)) {
        const size_t distance = edit_distance(word, lh_entry_k(entry));
        if (distance >= least) continue;
        least = distance;
        nearest = lh_entry_k(entry);
    }
    return nearest;
}

bool refuse_name(const reader_t *reader, const node_t *node, struct lh_table *table, const char *noun,
                 const char *name) {
    const char *nearest = nearest_key(name, table);
    if (nearest)
        return refuse(reader, node, "no %s is named \"%.100s\"; did you mean \"%s\"?", noun, name, nearest);
    return refuse(reader, node, "no %s is named \"%.100s\"", noun, name);
}

bool refuse_missing_key(const reader_t *reader, const node_t *object, const char *key, const char *advice) {
    const char *nearest = nearest_key(key, json_object_get_object(object->json));
    if (!nearest) return refuse(reader, object, "needs the key \"%s\"%s", key, advice);
    const node_t member = node_member(object, nearest);
    return refuse(reader, &member, "unknown key \"%s\"; did you mean \"%s\"?", nearest, key);
}

const void *read_word(const reader_t *reader, const node_t *node, const char *what, words_t words) {
    const char *word = "";
    if (!read_text(reader, node, &word)) return NULL;
    for (size_t i = 0; name_at(words, i); ++i)
        if (same_word(word, name_at(words, i))) return row_at(words, i);
    refuse_word(reader, node, what, word, &words, 1);
    return NULL;
}
