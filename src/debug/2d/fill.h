// Filling a closed outline with triangles.
#pragma once

#include "debug/pen.h"
#include "geometry/level.h"

// At least the part of it that is in `window`, which is in the level's frame.
void fill_outline(const pen_t *pen, const geometry_t *level, aabb_t window);
