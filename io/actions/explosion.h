// The actions "explode" and "explosion_force".
#pragma once

#include "io/actions/action.h"
#include "io/actions/names.h"

extern const json_key_t explode_keys[];

finish_fn finish_explode;

play_fn play_explode;
play_fn play_explosion_force;
