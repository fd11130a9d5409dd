// Reads and writes what only a renderer needs: the scene's "view", and colours.
#pragma once

#include "io/objects/names.h"
#include "io/scene/writer.h"
#include "math/math.h"

read_fn read_view;        // nothing
read_fn read_body_colors; // scene_item_t, from a body's object

void write_view(writer_t *writer, json_object *root, const ed_scene *scene);
