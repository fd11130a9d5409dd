// The contacts of a convex shape with a mesh.
#pragma once

#include "contact/mesh_context.h"

// Finds the patches of the convex shape b on the facets of the mesh a.
void collide_mesh_pair(narrow_context_t *narrow, patches_t *patches);

// The two halves of collide_mesh_pair, for a b that cannot be under a height field. The first gives the
// search of the mid phase, and the second takes its leaves.
void mesh_pair_begin(mesh_context_t *mesh, narrow_context_t *narrow, path_search_t *search);
void mesh_pair_finish(mesh_context_t *mesh, const path_search_t *search, const near_leaves_t *leaves,
                      patches_t *patches);
