// Prints a JSON tree as people would type it.
#pragma once

#include "io/json/names.h"

#include <json-c/json.h>

// Returns the text, from malloc, or null when out of memory.
char *print_json(json_object *root, size_t *length);
