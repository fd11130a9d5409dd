// Reads the scene's "actions", checks the list as a whole, and plays one of them.
#pragma once

#include "io/actions/names.h"
#include "io/json/reader.h"
#include "math/math.h"

read_fn read_actions; // nothing

bool play_action(ed_scene *scene, const source_t *source, size_t index, uint64_t step);
