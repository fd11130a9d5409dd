// Forms as triangles and edges. Each dimension has its own.
#pragma once

#include "draw/context.h"
#include "draw/names.h"

// `eye` is the definition's origin in the form's own frame. A plane is drawn about the pen's place, out to
// the range, and `eye` holds its grid still. A mesh's facets are left out if they are beyond the range.
void draw_outline_and_faces(const draw_context_t *context, const edn_geometry *geometry, vec_t eye);

// A plain solid that has this inertia for a mass of 1.
void draw_inertia(const draw_context_t *context, inertia_t inertia);
