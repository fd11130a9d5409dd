// Whole files, by paths in UTF-8. This is all the file I/O that the engine has.
#pragma once

#include "base/array.h"
#include "serial/names.h"

// Each returns 0, or an errno.

// Afterwards the path has its old content or the new, even if the machine stops on the way.
int file_replace(const char *path, const uint8_t *bytes, size_t size);

// Fills an empty array, which the caller releases. A file larger than `most` gives EFBIG.
int file_read(const char *path, size_t most, heap_t *heap, bytes_t *bytes);
