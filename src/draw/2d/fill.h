// Filling a closed outline with triangles.
#pragma once

#include "draw/context.h"
#include "draw/names.h"
#include "geometry/trimesh/trimesh.h"

// At least the part of it that is in `window`, which is in the level's frame.
void fill_outline(const draw_context_t *context, const geometry_t *level, aabb_t window);
