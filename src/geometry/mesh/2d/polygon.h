// Validating a simple polygon with holes, and building its mesh.
#pragma once

#include "geometry/mesh/mesh.h"

// Loop 0 is the outer one, and loop i + 1 is hole i. Sides are named by their first points.
typedef struct polygon_fault {
    enum { POLYGON_SOUND, LOOP_TOO_SHORT, SIDES_MEET, HOLE_OUTSIDE, HOLE_IN_HOLE } type;
    uint32_t loops[2];
    uint32_t sides[2];
} polygon_fault_t;

// Checks the polygon and builds its mesh, in O(n log n) time. The definition's counts and points must be in
// range. Returns what mesh_build does, or ED_ERROR_BAD_POLYGON and the fault.
ed_status polygon_build(const ed2_polygon_def *def, polygon_fault_t *fault, mesh_t **mesh);
