// Internal edge correction, which prevents ghost collisions between shapes, as Jolt's
// enhanced internal edge removal does. Where a static or kinematic shape lies flush against another, its
// edges and faces there are no part of the surface, and must not catch a body that slides over them. The
// internal edges within one mesh are handled in collide/facet.h.
#pragma once

#include "contact/narrow_context.h"

enum { MAX_FACES = 8 };

// A flat face of shape a.
typedef struct face {
    vec_t normal;
    float offset; // normal . x on it, with x from b's origin
} face_t;

// Returns how near to an edge a contact must be to need testing. A shape that has sunk in touches hidden
// faces farther down.
static inline float internal_edge_reach(const narrow_context_t *narrow, const manifold_t *manifold) {
    return 2 * (narrow->margin + max_float(-manifold_least_separation(manifold), 0));
}

// Corrects a contact that is at an internal edge: drops it, or if the shapes overlap gives it the surface's
// normal. `faces` are a's faces near the contact, and `facet` is the facet that made it, or NO_INDEX.
void correct_internal_edge(narrow_context_t *narrow, const face_t *faces, uint32_t face_count, uint32_t facet,
                           manifold_t *manifold);

// Corrects a contact at an internal edge, if a is a box or a hull.
void correct_solid_internal_edge(narrow_context_t *narrow, manifold_t *manifold);
