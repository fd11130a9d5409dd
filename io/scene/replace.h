// Replaces a file atomically.
#pragma once

#include "io/scene/names.h"

#include <stdbool.h>
#include <stddef.h>

// The file has either its old bytes or the new ones, whatever happens. On failure errno has the cause.
bool replace_file(const char *path, const void *bytes, size_t size);
