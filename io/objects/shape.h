// Reads and writes a body's "shapes".
#pragma once

#include "io/objects/names.h"
#include "io/scene/writer.h"
#include "math/math.h"

read_fn read_shape; // takes the edn_body that gets it

// Reads only the geometry, the offset and the rotation of a shape that is convex, such as a bone's.
read_fn read_convex_shape; // edn_shape_def

void write_shapes(writer_t *writer, json_object *list, const entry_t *body);
