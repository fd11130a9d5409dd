// Filling a closed 2D mesh with triangles, by trapezoidal decomposition.
#pragma once

#include "draw/context.h"
#include "draw/names.h"
#include "geometry/trimesh/trimesh.h"

// Fills at least the part of the mesh that is in `window`, which is in the geometry's frame.
void fill_outline(const draw_context_t *draw, const geometry_t *trimesh, aabb_t window);
