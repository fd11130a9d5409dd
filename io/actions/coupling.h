// The actions "set_gear" and "set_pulley".
#pragma once

#include "io/actions/action.h"
#include "io/actions/names.h"

extern const json_key_t set_gear_keys[], set_pulley_keys[];

finish_fn finish_set_gear, finish_set_pulley;
play_fn play_set_gear, play_set_pulley;
