// Rejects what json-c accepts but misreads: repeated keys and malformed numbers.
#pragma once

#include "io/json/names.h"
#include "io/json/source.h"

// json-c must have accepted the text, so that its brackets match and its depth is small.
bool strict_check(const source_t *source);
