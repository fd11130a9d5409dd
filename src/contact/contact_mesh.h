// The contacts of a convex shape with a mesh.
#pragma once

#include "contact/mesh_context.h"

// Finds the patches of the convex shape b on the facets of the mesh a.
void collide_mesh_pair(narrow_context_t *narrow, patches_t *patches);

typedef void mesh_patches_fn(void *context, const narrow_context_t *narrow, const patches_t *patches);

// Does the same for several pairs, none of which may be under a height field, and calls `found` for each in
// turn.
enum { MAX_MESH_PAIRS = MAX_PATH_SEARCHES };
void collide_mesh_pairs(narrow_context_t *narrows, uint32_t count, mesh_patches_fn *found, void *context);
