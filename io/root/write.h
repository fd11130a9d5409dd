// Writes the root object of a scene file, section by section.
#pragma once

#include "io/root/names.h"
#include "io/scene/writer.h"
#include "math/math.h"

void write_root(writer_t *writer, json_object *root);
