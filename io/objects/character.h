// Reads and writes a body's "character": a character controller.
#pragma once

#include "io/objects/names.h"
#include "io/scene/writer.h"
#include "math/math.h"

read_fn read_character; // takes the edn_body that becomes one

void write_character(writer_t *writer, json_object *to, edn_body body);
