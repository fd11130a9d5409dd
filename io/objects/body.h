// Reads and writes the items of "bodies".
#pragma once

#include "io/objects/names.h"
#include "io/scene/writer.h"
#include "math/math.h"

read_fn read_body;     // scene_item_t; adds to the scene's world
read_fn read_sleepers; // nothing, from the list of bodies once their joints have woken them

void write_body(writer_t *writer, json_object *list, const entry_t *body);
