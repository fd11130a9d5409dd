// Reads and writes the items of "joints".
#pragma once

#include "io/objects/names.h"
#include "io/scene/writer.h"
#include "math/math.h"

read_fn read_joint; // scene_item_t; adds to the scene's world

void write_joint(writer_t *writer, json_object *list, const entry_t *joint);
