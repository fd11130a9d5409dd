// Explains json-c's syntax errors in terms of the author's likely mistake.
#pragma once

#include "io/json/names.h"
#include "io/json/source.h"

// Whether json-c has accepted all of the text.
bool syntax_check(const source_t *source, json_tokener *tokener);
