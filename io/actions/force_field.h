// The action "set_field", which changes or removes a trigger's force field.
#pragma once

#include "io/actions/action.h"
#include "io/actions/names.h"

extern const json_key_t set_field_keys[];

finish_fn finish_set_field;

play_fn play_set_field;
