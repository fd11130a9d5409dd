// Serialising definitions by their tables of fields.
#pragma once

#include "fields/field.h"
#include "state/values.h"

// Serialises the saved rows from the member at `first` up to, but not including, the one at `end`. A field
// that is newer than the file takes its default. FIRST_FIELD and LAST_FIELD stand for the table's ends.
void serialize_field_span(stream_t *stream, const field_table_t *table, void *def, size_t first, size_t end);

#define FIRST_FIELD SIZE_MAX
#define LAST_FIELD SIZE_MAX

static inline void serialize_fields(stream_t *stream, const field_table_t *table, void *def) {
    serialize_field_span(stream, table, def, FIRST_FIELD, LAST_FIELD);
}

// Serialises one value by a row that the table itself does not save.
void serialize_field(stream_t *stream, const field_t *field, void *value);
