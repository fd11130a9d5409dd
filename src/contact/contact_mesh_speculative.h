// Speculative contacts with the facets of a mesh.
#pragma once

#include "contact/mesh_context.h"

// Checks a manifold that does not touch yet against b's motion, at a facet with the sharp `edges`.
void mesh_check_speculative(const mesh_context_t *mesh, const trimesh_facet_t *facet,
                            const facet_pair_t *facet_pair, uint32_t edges, manifold_t *manifold);

// Adds the rest of b's face, which fast motion may bring down on the facet in this step.
void mesh_extend_manifold(const mesh_context_t *mesh, const facet_pair_t *facet_pair, float gap);

// Adds any speculative contact with a facet that is at least `gap` from b. A facet whose plane b only skims
// is not worth a cast.
void mesh_speculate(mesh_context_t *mesh, trimesh_facet_t *facet, const facet_pair_t *facet_pair, float gap);

// Whether the patches are only planes that b crosses on its way past a corner.
bool mesh_is_near_miss(const mesh_context_t *mesh);
