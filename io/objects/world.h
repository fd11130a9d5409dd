// Reads and writes the world's settings, which are keys of the root object.
#pragma once

#include "io/objects/names.h"
#include "io/scene/writer.h"
#include "math/math.h"

// Checks the names of all the root's keys, and makes the scene's world.
bool read_world(const reader_t *reader, const node_t *root);

void write_world_settings(writer_t *writer, json_object *root);
