// Reads a file, and turns its bytes into UTF-8 with line feeds.
#pragma once

#include "io/json/names.h"
#include "io/json/source.h"

// Returns the file's bytes, from malloc.
void *text_read_file(const source_t *source, size_t *size);

// Sets the source's text from bytes in UTF-8, UTF-16 or UTF-32.
bool text_decode(source_t *source, const uint8_t *bytes, size_t size);

// Sets the source's text from UTF-16 or UTF-32, or else keeps the bytes unconverted. OBJ and STL files have
// comments and names in every old code page, and only their ASCII matters.
bool text_decode_any_code_page(source_t *source, const uint8_t *bytes, size_t size);
