// A body's "wings", and the scene's "wind" and "air_density". Only 3D has them.
#pragma once

#include "io/objects/names.h"
#include "io/scene/writer.h"
#include "math/math.h"

// Each reader changes the scene's world.
read_fn read_wings;       // takes the edn_body that gets them
read_fn read_wind;        // nothing
read_fn read_air_density; // nothing

void write_wings(writer_t *writer, json_object *to, edn_body body);
void write_air(writer_t *writer, json_object *root);
