// Reads and writes a body's "floats": a mesh or points that give it buoyancy, in place of its shapes.
#pragma once

#include "io/objects/names.h"
#include "io/scene/writer.h"
#include "math/math.h"

read_fn read_body_floats; // takes the edn_body that gets them

void write_floats(writer_t *writer, json_object *to, const entry_t *body);
