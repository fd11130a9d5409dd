// The contacts of a convex shape with a mesh.
#pragma once

#include "collide/patches.h"
#include "contact/narrow_context.h"

// Finds the patches of the convex shape b on the facets of the mesh a.
void collide_mesh_pair(narrow_context_t *narrow, patches_t *patches);
