// Writes what a world has in progress as actions for step 1: flights, grabs, character input and forces.
#pragma once

#include "io/actions/names.h"
#include "io/scene/writer.h"
#include "math/math.h"

void write_pending_actions(writer_t *writer, json_object *list);
