// The sections of a save, which a reader finds by their tags. docs/rollback.md has the layout.
#pragma once

#include "serial/stream.h"

enum { TAG_SIZE = 4 };

typedef enum section_role {
    // State is what a game would miss. Its tag is in capitals, and its layout may only gain fields.
    SECTION_STATE,
    // A cache only lets the simulation go on bit for bit, so a save loads without it. Its tag starts with a
    // small letter, and is its revision: a change of layout or meaning takes a new tag, and readers skip the
    // old one.
    SECTION_CACHE,
    // The solver's caches share the constraint graph's colours, so all are read or none.
    SECTION_SOLVER_CACHE,
    // A fallback is read only in place of the solver's caches. Its tag and layout follow the rules of state.
    SECTION_FALLBACK
} section_role_t;

// The `tables` of a section.
#define SECTION_TABLES(...)                                                                                  \
    .tables = (const struct field_table *(*const[])(void)) {                                                 \
        __VA_ARGS__, NULL                                                                                    \
    }

typedef struct section_format {
    char tag[TAG_SIZE + 1];
    section_role_t role;
    uint32_t since;    // the first version of the format that has the section
    uint32_t extended; // the last version that added a field outside `tables` (see stream_has_field), or 0
    uint32_t order;    // its place among the sections of version 1, which the world's hash depends on; or 0
    const struct field_table *(*const *tables)(void); // of the definitions in it, ending with a null; or null
} section_format_t;

static inline bool section_is_cache(const section_format_t *format) {
    return format->role == SECTION_CACHE || format->role == SECTION_SOLVER_CACHE;
}

static inline bool tag_is_of_cache(const char *tag) {
    return tag[0] >= 'a' && tag[0] <= 'z';
}

// A writer calls these round a section's content, and gives the second what the first returned. A digest has
// no tags or sizes.
size_t section_begin(stream_t *stream, const char *tag);
void section_end(stream_t *stream, size_t start);

// A section of a file: its content is from `start` up to `end`.
typedef struct section_span {
    char tag[TAG_SIZE + 1];
    size_t start, end;
} section_span_t;

// Steps a reader over its next section. Returns false at the end, or if the section is cut off.
bool section_skip(stream_t *stream, section_span_t *span);
