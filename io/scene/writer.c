#include "io/scene/writer.h"

#include "io/json/utf8.h"

#include <stdlib.h>
#include <string.h>

typedef struct allocation {
    struct allocation *next;
    double content[]; // nothing here needs more alignment
} allocation_t;

void *writer_allocate(writer_t *writer, size_t count, size_t size) {
    const bool fits = count <= (SIZE_MAX - sizeof(allocation_t)) / size;
    allocation_t *allocation = fits ? calloc(1, sizeof *allocation + count * size) : NULL;
    if (!allocation) {
        writer->out_of_memory = true;
        return NULL;
    }
    allocation->next = writer->allocations;
    writer->allocations = allocation;
    return allocation->content;
}

void writer_release(writer_t *writer) {
    for (name_table_t *table = writer->tables; table < writer->tables + NAME_TABLE_COUNT; ++table) {
        if (table->by_id) lh_table_free(table->by_id);
        if (table->by_name) lh_table_free(table->by_name);
    }
    while (writer->allocations) {
        allocation_t *allocation = writer->allocations;
        writer->allocations = allocation->next;
        free(allocation);
    }
}

const char *writer_sanitize_text(writer_t *writer, const char *text) {
    if (text_is_unicode(text)) return text;
    const size_t size = strlen(text) + 1;
    char *copy = writer_allocate(writer, size, 1);
    if (!copy) return "?";
    text_make_printable(memcpy(copy, text, size));
    return copy;
}
