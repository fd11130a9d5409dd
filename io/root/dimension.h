// The tables through which the code that is compiled once reaches each dimension's.
#pragma once

#include "io/scene/scene.h"

extern const dimension_t ed2__io_scene_dimension;
extern const dimension_t ed3__io_scene_dimension;
