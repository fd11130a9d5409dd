// Level geometry: a mesh that is met facet by facet. Its geometry_t has the type ED_GEOMETRY_MESH, and its
// scale as `half`. Everything here is in that form's frame.
//
// Facets have two sides. A mesh that is closed and faces outwards is solid as well: queries find what is
// inside it, and contacts push that out.
#pragma once

#include "geometry/trimesh/facet.h"

// Divides by the shape's scale, which takes a vector into the frame of the mesh's BVH.
static inline vec_t unscaled(const geometry_t *level, vec_t v) {
    float parts[DIM];
    FOR_EACH_AXIS parts[axis] = vec_at(v, axis) / vec_at(level->half, axis);
    return vec_load(parts);
}

// The AABB with two opposite corners, widened to allow for their rounding.
static inline aabb_t box_between(vec_t a, vec_t b) {
    return aabb_place((aabb_t){vec_min(a, b), vec_max(a, b)}, (point_t){0});
}

static inline aabb_t unscaled_box(const geometry_t *level, aabb_t box) {
    return box_between(unscaled(level, box.low), unscaled(level, box.high));
}

// ---- Searching. A facet's normal is unset, and each call returns what a tree_reached_fn does.

typedef float facet_fn(void *context, trimesh_facet_t *facet);

// Visits the facets whose bounds overlap or touch `box`.
void trimesh_overlap(const geometry_t *level, aabb_t box, facet_fn *visit, void *context);

// These are as the tree's searches.
void trimesh_cast(const geometry_t *level, aabb_t box, vec_t translation, float limit, facet_fn *visit,
                  void *context);
void trimesh_nearby(const geometry_t *level, aabb_t box, float range, float limit, facet_fn *visit,
                    void *context);

// Visits the facets that a ray's line passes through. None slips between facets that share corners.
void trimesh_trace(const geometry_t *level, vec_t origin, vec_t translation, float limit, facet_fn *visit,
                   void *context);

// Visits the facets that b may reach in its sweep.
void trimesh_sweep(const geometry_t *level, const sweep_t *own, const geometry_t *b, const sweep_t *sweep_b,
                   facet_fn *visit, void *context);

// ---- The whole mesh

// False for a mesh that is not solid.
bool trimesh_contains(const geometry_t *level, vec_t point);

aabb_t trimesh_bounds(const geometry_t *level);
