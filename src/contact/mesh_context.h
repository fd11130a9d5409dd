// The state of a mesh pair's narrow-phase update, and the steps that its touching and speculative contacts
// share.
#pragma once

#include "collide/facet.h"
#include "collide/patches.h"
#include "collide/speculative.h"
#include "contact/narrow_context.h"
#include "geometry/trimesh/box_path.h"

typedef struct mesh_context {
    narrow_context_t *narrow;
    patches_t *patches;
    pair_t pair;
    speculative_t speculative;
    inner_ball_t inner_ball;
    box_path_t box;
    vec_t lead;            // how much farther b may go on its course before its next update
    rot_t end_rotation;    // b's rotation at the end of the step
    bool rotates;          // b rotates by enough to matter
    bool is_hit_confirmed; // a cast has found that b hits
    bool nears_edge;       // b is within the margin of a facet with a sharp edge
    bool is_behind;        // b reaches a facet of a solid mesh from its inner side
    vec_t near_up;         // the normal of a facet whose plane a round b nearly touches, or zero
} mesh_context_t;

// Whether every point, once moved by `translation`, is within `reach` of an edge in the mask `edges`, or
// beyond it.
bool facet_reaches_edges(const facet_pair_t *facet, uint32_t edges, const manifold_t *manifold,
                         vec_t translation, float reach);

// Corrects a facet's contact if it is at an internal edge between the mesh and a neighbour.
void facet_correct_internal_edge(narrow_context_t *narrow, const facet_pair_t *facet, manifold_t *manifold);

// Collides b with a facet, and corrects internal edges. Returns a mask of the facet's sharp edges if there
// was a contact, and otherwise 0.
uint32_t collide_corrected_facet(narrow_context_t *narrow, facet_pair_t *facet, manifold_t *manifold);

// Adds a manifold to the patches, unless it is empty or a one-way material lets b through.
void mesh_add_manifold(const mesh_context_t *mesh, uint32_t facet, const manifold_t *manifold,
                       bool is_speculative);
