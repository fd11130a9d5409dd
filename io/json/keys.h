// Reads an object into a struct, by a table with one row for each key.
#pragma once

#include "io/json/names.h"
#include "io/json/words.h"

// A table ends at a row whose name is null.
typedef struct json_key {
    const char *name;
    read_fn *read;
    size_t offset; // of the value, in the struct that the object is read into
    enum { KEY_OPTIONAL, KEY_REQUIRED } need;
} json_key_t;

// A row for 2D, to say why a key of 3D's is refused.
#define KEY_OF_3D(name)                                                                                      \
    { name, read_only_3d, 0, KEY_OPTIONAL }

enum { KIND_ONLY_3D = 1, KIND_ONLY_2D = 2 };

// The first member of each row in a table of shape, joint, wave or action types.
typedef struct kind {
    const char *name;
    const json_key_t *keys; // beside those that all kinds share
    unsigned flags;
} kind_t;

// Reads an object by two tables, of which `own` may be null. A key that neither has is refused.
bool read_object(const reader_t *reader, const node_t *node, const json_key_t *shared, const json_key_t *own,
                 void *to);

typedef struct object_rows {
    const json_key_t *shared, *own;
    void *to;
    read_fn *read_other; // reads or refuses a member that neither table has, and is given `context`
    void *context;
} object_rows_t;

// As read_object. With `read_other`, either table may be null.
bool read_rows(const reader_t *reader, const node_t *node, object_rows_t rows);

// Returns the row for a key, from `own` if both tables have it, or null.
const json_key_t *find_row(const json_key_t *shared, const json_key_t *own, const char *key);

// Refuses an object that lacks the key.
bool require_key(const reader_t *reader, const node_t *object, const char *key);

// Checks that an object has one of two keys, and not both.
bool expect_one_key(const reader_t *reader, const node_t *object, const char *key, const char *other);

// Returns the row for the kind that an object names under `key`.
const void *read_kind(const reader_t *reader, const node_t *object, const char *key, const char *what,
                      words_t kinds);
