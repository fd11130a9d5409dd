// The list of scenes: those that come with Eider, and those beside the file that the user named.
#pragma once

#include "tools/shipped.h"
#include "tools/view/list.h"

#include <stdbool.h>

enum { TITLE_SIZE = 64 };

typedef struct catalog_entry {
    char *path;
    char title[TITLE_SIZE];
} catalog_entry_t;

typedef struct catalog {
    LIST(catalog_entry_t) entries;
    size_t shipped_count; // they come first
} catalog_t;

// Replaces the list.
void catalog_scan(catalog_t *catalog, const char *named_file);
void catalog_release(catalog_t *catalog);

bool is_same_file(const char *a, const char *b);

// "Duck pond" for scenes/duck-pond.json.
void title_from_path(const char *path, char title[TITLE_SIZE]);
