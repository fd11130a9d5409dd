// The sections of a save, which a reader finds by their tags. docs/rollback.md has the layout.
#pragma once

#include "serial/stream.h"

enum { TAG_SIZE = 4 };

typedef enum section_role {
    // A game could tell if it were lost. Its tag is in capitals, and it may only gain fields.
    SECTION_STATE,
    // It only lets the simulation go on bit for bit, so a save loads without it. Its tag is in small letters,
    // and is its revision: a change of layout or meaning takes a new tag, and readers skip the old one.
    SECTION_CACHE,
    // A cache that shares the graph's colours with the others of this role, so all are read or none.
    SECTION_SOLVER_CACHE,
    // It is read only in place of the solver's caches.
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
    uint32_t since; // the first version of the format that has it
    uint32_t order; // its place among the sections of version 1, which the world's hash depends on; else 0
    const struct field_table *(*const *tables)(void); // of the definitions in it, ending with a null; or null
} section_format_t;
