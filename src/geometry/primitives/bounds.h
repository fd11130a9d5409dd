// The axis-aligned bounding box (AABB) of a convex geometry.
#pragma once

#include "geometry/primitives/geometry.h"

// Returns the tight AABB of a rotated geometry, relative to its origin. Not for triangle meshes.
aabb_t convex_bounds(const geometry_t *geometry, rot_t rotation);
