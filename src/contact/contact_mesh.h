// What the stages of a meeting with level geometry share.
#pragma once

#include "collide/facet.h"
#include "contact/names.h"
#include "contact/narrow_context.h"
#include "geometry/trimesh/box_path.h"

typedef struct trimesh_meeting {
    narrow_context_t *meeting;
    pair_t pair;
    speculative_t speculative;
    inner_ball_t middle;
    box_path_t box;
    vec_t lead;   // how much farther b may go, on its present course, before it is compared again
    rot_t turned; // b's rotation at the end of the step
    bool turns;   // by enough to matter
    bool is_sure; // a cast has found that b hits
    patches_t *patches;
    bool nears_edge; // b is within the margin of a facet with a sharp ridge
    bool is_behind;  // b reaches a facet of a solid mesh from its inner side
    vec_t near_up;   // of a facet whose plane a round b all but touches, or zero
} trimesh_meeting_t;

// ---- meeting_level.c

// Whether each point, once moved by `shift`, is within `reach` of one of `ridges` or beyond it.
bool facet_reaches_ridges(const facet_pair_t *facet, uint32_t ridges, const manifold_t *manifold,
                          vec_t translation, float reach);

void facet_mend_seams(narrow_context_t *meeting, const facet_pair_t *facet, manifold_t *manifold);

// Returns the facet's sharp ridges, if there is a contact.
uint32_t meet_facet_now(narrow_context_t *meeting, facet_pair_t *facet, manifold_t *manifold);

// Adds it to the patches, unless a one-way material lets it through.
void trimesh_keep(const trimesh_meeting_t *own, uint32_t facet, const manifold_t *manifold, bool is_ahead);

// ---- meeting_level_ahead.c

// For a manifold that does not touch yet, at a facet with sharp `ridges`.
void trimesh_look_ahead(const trimesh_meeting_t *own, const trimesh_facet_t *facet,
                        const facet_pair_t *placed, uint32_t ridges, manifold_t *manifold);

// The rest of b's face, which a fast motion may bring down on the facet in this step.
void trimesh_widen(const trimesh_meeting_t *own, const facet_pair_t *placed, float gap);

// For a facet that b is `gap` from, at the least. One whose plane b only skims is not worth a cast.
void trimesh_anticipate(trimesh_meeting_t *own, trimesh_facet_t *facet, const facet_pair_t *placed,
                        float gap);

// Whether the patches are only planes that b crosses on its way past a corner.
bool trimesh_is_near_miss(const trimesh_meeting_t *own);
