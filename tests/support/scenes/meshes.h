// Meshes for tests. Each function fails the test if it cannot make one, and the caller releases it.
#pragma once

#include "support/check.h"

// A closed blob about 1 m across, round the origin, with deep hollows and no symmetry. `detail` is at least
// 4. It has 4 detail (detail - 1) triangles, or 4 detail segments.
edn_mesh *blob_mesh(int detail);

// A box about the origin. `size` holds the full lengths.
edn_mesh *box_mesh(vec_t size);

// ---- Facets that are not yet a mesh

// A triangle soup, in which each facet has DIM corners of its own. It is empty when zeroed.
typedef struct soup {
    vec_t *corners;
    uint32_t count, capacity; // of corners
} soup_t;

void soup_free(soup_t *soup);
void soup_add_facet(soup_t *soup, const vec_t corners[DIM]);

// Each of these adds a closed surface that faces outwards.
void soup_add_box(soup_t *soup, vec_t center, vec_t size);
void soup_add_ball(soup_t *soup, vec_t center, double radius, int detail);

// Adds the face of a box that is at the high end of an axis, or the low one.
void soup_add_box_face(soup_t *soup, vec_t center, vec_t size, int axis, bool is_high);

// Reverses the winding of the facets from `first` up to `end`.
void soup_flip(soup_t *soup, uint32_t first, uint32_t end);

static inline uint32_t soup_facet_count(const soup_t *soup) {
    return soup->count / DIM;
}

// Builds a mesh, or returns null on failure. `allocator` and `error` may be null.
edn_mesh *soup_try_mesh(const soup_t *soup, const ed_allocator *allocator, ed_error *error);

// Builds a mesh, and frees the soup.
edn_mesh *soup_to_mesh(soup_t *soup);
