// Writes the actions that a scene has yet to play.
#pragma once

#include "io/actions/names.h"
#include "io/scene/writer.h"
#include "math/math.h"

void write_remaining_actions(writer_t *writer, json_object *list);
