// The scene for a model that has no physics of its own: it is dropped in a pond.
#pragma once

#include "io/import/import.h"
#include "io/names.h"

bool drop_in_pond(const reader_t *reader, const soup_t *soup);
