// Reads and writes the angular quantities, which each dimension spells in its own way.
#pragma once

#include "io/objects/names.h"
#include "io/scene/writer.h"
#include "math/math.h"

read_fn read_rotation; // rot_t
read_fn read_inertia;  // inertia_t

void put_rotation(writer_t *writer, json_object *to, const char *key, rot_t value);
void put_optional_angular(writer_t *writer, json_object *to, const char *key, angular_t value);
void put_inertia(writer_t *writer, json_object *to, inertia_t value);
