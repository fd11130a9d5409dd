// The action "water_height", which queries the height of a water's surface.
#pragma once

#include "io/actions/action.h"
#include "io/actions/names.h"

extern const json_key_t water_height_keys[];

finish_fn finish_water_height;

play_fn play_water_height;
