// The action "throw", which throws a boomerang.
#pragma once

#include "io/actions/action.h"
#include "io/actions/names.h"

extern const json_key_t throw_keys[];

finish_fn finish_throw;

play_fn play_throw;

// Writes a "throw" that resumes the body's flight, if it is in one.
void write_flight(writer_t *writer, json_object *list, const entry_t *body);
