// Reads and writes a definition by its table of fields. The keys of a nested record, such as a filter, stand
// beside the definition's own.
#pragma once

#include "fields/field.h"
#include "io/json/keys.h"
#include "io/objects/names.h"
#include "io/scene/writer.h"

// All the keys that an object may have. Any member may be null. A row of `own` or `shared` takes the place of
// a field with the same key.
typedef struct object_keys {
    const field_table_t *table;
    void *def; // what `table` describes, with its defaults in place
    const json_key_t *shared, *own;
    void *to;                   // what the offsets in `shared` and `own` count from
    const field_table_t *later; // fields that the caller reads afterwards, with read_fields
} object_keys_t;

// Reads an object, and refuses a key that is unknown, missing, or of no effect.
bool read_definition(const reader_t *reader, const node_t *node, const object_keys_t *keys);

// Reads the keys of a table from an object that may have others too.
bool read_fields(const reader_t *reader, const node_t *object, const field_table_t *table, void *def);

// Refuses an object that has any key of a table, since that applies only with the key `needed`.
bool forbid_fields(const reader_t *reader, const node_t *object, const field_table_t *table,
                   const char *needed);

// Writes the fields that are required, or that differ from `defaults`. If that is null, the table's hold.
void write_fields(writer_t *writer, json_object *to, const field_table_t *table, const void *def,
                  const void *defaults);

// Whether two definitions are equal in every field that has a key.
bool same_fields(const field_table_t *table, const void *a, const void *b);

// How many floats a scene gives for a field. One stands alone, and more are a list. A material's vectors have
// room for three in either dimension.
static inline size_t float_count(const field_t *field) {
    return min_u32((uint32_t)(field->size / sizeof(float)), DIM);
}
