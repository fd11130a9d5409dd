// Looks words up in tables, and suggests corrections for those that are misspelt.
#pragma once

#include "io/json/names.h"
#include "io/json/reader.h"

// A table whose rows each start with a name. It ends at a row whose name is null.
typedef struct words {
    const void *rows;
    size_t stride;
} words_t;

#define WORDS(table) ((words_t){(table), sizeof *(table)})

// Returns the row that a string names, in any letter case. `what` is for messages, such as "shape type".
const void *read_word(const reader_t *reader, const node_t *node, const char *what, words_t words);

// Returns the word at the least edit distance, or null if none is near enough to be what was meant.
const char *nearest_word(const char *word, const words_t *tables, size_t table_count);

// Refuses a word that none of the tables has, and suggests the nearest that one has.
bool refuse_word(const reader_t *reader, const node_t *node, const char *what, const char *word,
                 const words_t *tables, size_t table_count);

// Refuses a name that is not among a table's keys, and suggests the nearest that is.
bool refuse_name(const reader_t *reader, const node_t *node, struct lh_table *table, const char *noun,
                 const char *name);

// Refuses an object that lacks a key. Its other keys are not checked yet, so one may be this key, misspelt.
bool refuse_missing_key(const reader_t *reader, const node_t *object, const char *key, const char *advice);
