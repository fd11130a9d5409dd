// The actions "grab", "drag" and "release", which work a mouse joint.
#pragma once

#include "io/actions/action.h"
#include "io/actions/names.h"

extern const json_key_t drag_keys[];
extern const json_key_t release_keys[];

play_fn play_grab;
play_fn play_drag;
play_fn play_release;

// Writes a "grab" and a "drag" for each of the world's grabs.
void write_grabs(writer_t *writer, json_object *list);
