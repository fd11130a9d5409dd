// Warnings of what loading changed or left out, which the scene keeps for the host to show.
#pragma once

#include "io/scene/names.h"
#include "io/scene/scene.h"

// Adds a warning, formatted as by fail_at. It fails only when out of memory.
bool warn_at(ed_scene *scene, const source_t *source, const node_t *node, const char *format, ...)
    PRINTF_LIKE(4, 5);

#define add_warning(reader, node, ...) warn_at((reader)->scene, (reader)->source, node, __VA_ARGS__)
