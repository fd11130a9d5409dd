// Convex hulls: immutable and reference-counted. Each dimension's hull_data.h has the layout.
#pragma once

#include "base/heap.h"
#include "geometry/names.h"
#include "math/math.h"

#include DIM_HEADER(geometry/primitives, hull_data.h)

// The points are finite and within ED_MAX_SIZE of the origin, and `allocator` may be null. Gives
// ED_ERROR_FLAT_HULL, ED_ERROR_OUT_OF_MEMORY, or ED_OK and a hull with one reference. Its own vertices give
// the same hull again, bit for bit, so they are all that a save needs.
ed_status hull_build(const vec_t *points, size_t count, const ed_allocator *allocator, hull_t **hull);
