// Drawing geometries as triangles and edges. Each dimension has its own implementation.
#pragma once

#include "draw/context.h"
#include "draw/names.h"

// Draws a geometry. `eye` is the draw definition's origin in the geometry's frame. A plane is drawn about the
// context's origin, out to the range, and `eye` holds its grid still. A mesh's facets are left out if they
// are beyond the range.
void draw_edges_and_faces(const draw_context_t *draw, const edn_geometry *geometry, vec_t eye);

// Draws a simple solid that has this inertia for a mass of 1.
void draw_inertia(const draw_context_t *draw, inertia_t inertia);

// Draws the axis of a hinge, which is the frame's z, to `radius` on each side of the origin.
void draw_hinge_axis(const draw_context_t *draw, float radius);
