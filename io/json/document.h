// Parses text into a tree, with json-c.
#pragma once

#include "io/json/names.h"
#include "io/json/source.h"

// Returns the root object, for the caller to release.
json_object *document_parse(const source_t *source);
