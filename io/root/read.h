// Reads the root object of a scene file: makes the world, and then what is in it.
#pragma once

#include "io/root/names.h"
#include "io/scene/scene.h"
#include "math/math.h"

bool read_root(ed_scene *scene, const source_t *source, const node_t *root);
