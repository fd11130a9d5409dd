// Convex hulls: immutable and reference-counted. Each dimension's hull_data.h has the layout, and
// geometry/hull/hull_build.h builds them.
#pragma once

#include "base/heap.h"
#include "geometry/names.h"
#include "math/math.h"

#include DIM_HEADER(geometry/primitives, hull_data.h)

// Whether a point is no more than `slack` outside any of the hull's planes.
bool hull_contains(const hull_t *hull, vec_t point, float slack);

// The distance from `pivot` to the hull's farthest vertex.
float hull_reach(const hull_t *hull, vec_t pivot);
