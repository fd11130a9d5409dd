// The actions that only one dimension has. The other refuses them at load, and so never plays them.
#pragma once

#include "io/actions/action.h"
#include "io/actions/names.h"

play_fn play_set_tiles; // 2D
play_fn play_set_wind;  // 3D
