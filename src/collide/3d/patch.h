// The flat part of a core that is turned towards another form: a face, or a segment.
#pragma once

#include "collide/3d/placed_convex.h"

typedef struct patch_corner {
    vec_t position;
    uint32_t vertex, edge; // its part, and that of the edge to the next corner
} patch_corner_t;

enum { RIM_CORNERS = 16 };

// A face runs anticlockwise about its normal. A plane's has no corners, and a segment has no normal.
typedef struct patch {
    const form_t *form;
    vec_t normal;
    float offset; // normal . x on the face
    uint32_t count;
    uint32_t first_edge;                 // of a hull's face, which may have any number and stays in the hull
    patch_corner_t corners[RIM_CORNERS]; // of the others
    bool is_sole; // of a hull, and then it is in `corners`, which may be a little behind its plane
} patch_t;

// The patch that faces most along `direction` and has the `touching` vertices. `other` is the other form's
// origin.
void patch_facing(const form_t *form, vec_t direction, vertex_set_t touching, vec_t other, float slack,
                  patch_t *patch);

static inline patch_corner_t patch_corner(const patch_t *patch, uint32_t index) {
    const geometry_t *geometry = patch->form->geometry;
    if (geometry->type != ED_GEOMETRY_HULL || patch->is_sole) return patch->corners[index];
    const half_edge_t *edge = &geometry->hull->edges[patch->first_edge + index];
    return (patch_corner_t){form_place(patch->form, geometry->hull->vertices[edge->origin]),
                            vertex_part(edge->origin), edge_between(edge->origin, edge->target)};
}

// A face seen more edge-on than this has no trustworthy height.
#define LEAST_ALIGNMENT 0.2F

// The points of b's patch that are over a's face, with that face's normal, which the manifold has. If
// `lowest` is not null, it is added should they have missed it.
void clip_to_face(const pair_t *pair, const patch_t *a, const patch_t *b, const manifold_point_t *lowest,
                  manifold_t *manifold);

// The manifold of the overlap of a's patch and b's, seen along the witness's normal.
void clip_patches(const pair_t *pair, const witness_t *witness, const patch_t *a, const patch_t *b,
                  manifold_t *manifold);
