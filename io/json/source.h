// A file that is being read, and a position in its tree of JSON values.
//
// Throughout io/, a function that returns false or null has filled in the source's error.
#pragma once

#include "base/compiler.h"

#include <eider/status.h>
#include <json-c/json.h>

typedef struct source {
    const char *name;
    char *text; // UTF-8 that ends in a line feed and a zero; from malloc; null if it is not loaded
    size_t length;
    ed_error *error;
    bool is_file;              // the name is a path, so the file may refer to other files
    struct importer *importer; // set while a scene loads
} source_t;

// A JSON value and its path from the root. Nodes live on the stack.
typedef struct node {
    json_object *json;         // null for JSON's null, and for a member that is absent
    const struct node *parent; // null for the root
    const char *key;           // null for an item of a list
    size_t index;
} node_t;
