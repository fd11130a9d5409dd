// Converts text to UTF-8 with iconv, and checks and repairs strings that should be UTF-8 already.
#pragma once

#include "io/json/names.h"

#include <stdbool.h>
#include <stddef.h>

// Converts up to the first invalid character. `*length` is the room at `to`, and becomes the number of bytes
// written. Returns 0, EILSEQ for invalid or truncated text, E2BIG if the room runs out, or iconv_open's
// errno.
int utf8_convert(const char *encoding, const void *bytes, size_t size, char *to, size_t *length);

bool text_is_unicode(const char *text);

// Replaces control characters and invalid UTF-8, such as a truncated character, with question marks.
void text_make_printable(char *text);
