// Checks and repairs of strings that should be UTF-8, such as names from a program.
#pragma once

#include "io/json/names.h"

#include <stdbool.h>

bool text_is_unicode(const char *text);

// Replaces control characters and invalid UTF-8, such as a truncated character, with question marks.
void text_make_printable(char *text);
