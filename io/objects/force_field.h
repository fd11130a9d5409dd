// Reads and writes a trigger's "field": a force field.
#pragma once

#include "io/objects/names.h"
#include "io/scene/writer.h"
#include "math/math.h"

read_fn read_force_field; // edn_field_def

void write_force_field(writer_t *writer, json_object *to, const entry_t *body, edn_shape shape);
