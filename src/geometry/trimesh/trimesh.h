// Static triangle meshes ("level geometry" in the API), which collide facet by facet. A facet is a sub-shape
// of the mesh shape. The geometry_t has the type ED_GEOMETRY_MESH, and as `half` its scale, so each is a
// scaled shape. Everything here is in that geometry's frame.
//
// Facets are two-sided (double-sided), so a back face collides too. A mesh that is closed and faces outwards
// is solid as well: queries find what is inside it, and contacts push that out.
#pragma once

#include "geometry/trimesh/facet.h"

// Divides by the shape's scale, which takes a vector into the frame of the mesh's BVH.
static inline vec_t trimesh_unscale(const geometry_t *trimesh, vec_t v) {
    float parts[DIM];
    FOR_EACH_AXIS parts[axis] = vec_at(v, axis) / vec_at(trimesh->half, axis);
    return vec_load(parts);
}

// The AABB with two opposite corners, widened to allow for their rounding.
static inline aabb_t aabb_from_corners(vec_t a, vec_t b) {
    return aabb_to_world((aabb_t){vec_min(a, b), vec_max(a, b)}, (point_t){0});
}

static inline aabb_t trimesh_unscale_box(const geometry_t *trimesh, aabb_t box) {
    return aabb_from_corners(trimesh_unscale(trimesh, box.low), trimesh_unscale(trimesh, box.high));
}

// ---- Traversal

// Visits a facet, whose normal is unset. Returns what a tree_reached_fn does: the fraction beyond which the
// traversal need not look, or a negative one to end it.
typedef float facet_fn(void *context, trimesh_facet_t *facet);

// Visits the facets whose bounds overlap or touch `box`.
void trimesh_overlap(const geometry_t *trimesh, aabb_t box, facet_fn *visit, void *context);

// Visits the facets that `box` may hit as it moves by up to `limit` times `translation`, mostly nearest
// first.
void trimesh_cast(const geometry_t *trimesh, aabb_t box, vec_t translation, float limit, facet_fn *visit,
                  void *context);

// Visits the facets that may be within `limit` times `range` of `box`, mostly nearest first.
void trimesh_nearby(const geometry_t *trimesh, aabb_t box, float range, float limit, facet_fn *visit,
                    void *context);

// Visits the facets that a ray's line passes through. No ray slips between facets that share corners.
void trimesh_trace(const geometry_t *trimesh, vec_t origin, vec_t translation, float limit, facet_fn *visit,
                   void *context);

// Visits the facets that b may reach in its sweep, while the mesh moves by `mesh_sweep`.
void trimesh_sweep(const geometry_t *trimesh, const sweep_t *mesh_sweep, const geometry_t *b,
                   const sweep_t *sweep_b, facet_fn *visit, void *context);

// ---- The whole mesh

// Whether a point is inside the mesh. Always false for a mesh that is not solid.
bool trimesh_contains(const geometry_t *trimesh, vec_t point);

// Returns the AABB of the scaled mesh.
aabb_t trimesh_bounds(const geometry_t *trimesh);
