// Manifold reduction: chooses a manifold's four points from those of a contact area.
#pragma once

#include "collide/pair.h"

// Keeps the deepest point, to within the slack, and up to three that span the most area with it. The
// manifold's normal must be set. Near ties go to the earlier point, so a body at rest keeps its choice.
void reduce_points(const manifold_point_t *points, uint32_t count, float slack, manifold_t *manifold);
