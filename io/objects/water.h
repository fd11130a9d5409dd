// Reads and writes the scene's "water", and reads its "water_time".
#pragma once

#include "io/objects/names.h"
#include "io/scene/writer.h"
#include "math/math.h"

read_fn read_waters;     // nothing
read_fn read_water_time; // nothing

void write_water(writer_t *writer, json_object *list, const entry_t *water);
