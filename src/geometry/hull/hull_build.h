// Building the convex hull of a point cloud: Quickhull in 3D, and a monotone chain in 2D.
#pragma once

#include "base/heap.h"
#include "geometry/primitives/hull.h"

// Builds the convex hull of points that are finite and within ED_MAX_SIZE of the origin. `allocator` may be
// null. Returns ED_ERROR_FLAT_HULL, ED_ERROR_OUT_OF_MEMORY, or ED_OK and a hull with one reference. A hull's
// own vertices give the same hull again, bit for bit, so a save needs only those.
ed_status hull_build(const vec_t *points, size_t count, const ed_allocator *allocator, hull_t **hull);
