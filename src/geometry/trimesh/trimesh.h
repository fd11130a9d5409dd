// Level geometry: a mesh that is met facet by facet. Its geometry_t has the type ED_GEOMETRY_MESH, and its
// scale as `half`. Everything here is in that form's frame.
//
// Facets have two sides. A mesh that is closed and faces outwards is solid as well: queries find what is
// inside it, and contacts push that out.
#pragma once

#include "geometry/mesh/mesh.h"
#include "geometry/primitives/precise.h"

typedef struct trimesh_facet {
    vec_t corners[DIM];
    vec_t normal; // of unit length, and outward if the mesh is solid
    uint32_t index;
} trimesh_facet_t;

// Leaves the normal unset.
static inline void trimesh_corners(const geometry_t *level, uint32_t index, trimesh_facet_t *facet) {
    const uint32_t *corners = &level->mesh->indices[(size_t)DIM * index];
    FOR_EACH_AXIS facet->corners[axis] = vec_mul(level->mesh->vertices[corners[axis]], level->half);
    facet->index = index;
}

static inline bool trimesh_is_mirrored(const geometry_t *level) {
    bool mirrored = false;
    FOR_EACH_AXIS mirrored ^= vec_at(level->half, axis) < 0;
    return mirrored;
}

void trimesh_find_normal(const geometry_t *level, trimesh_facet_t *facet);

static inline uint32_t trimesh_material(const geometry_t *level, uint32_t facet) {
    return level->mesh->materials ? level->mesh->materials[facet] : 0;
}

// The ridge opposite a corner: an edge, or in 2D the other end.
typedef struct trimesh_edge {
    vec_t point;
    vec_t out; // of the facet, in its plane
} trimesh_edge_t;

FORCE_INLINE trimesh_edge_t trimesh_edge(const trimesh_facet_t *facet, int corner) {
    const vec_t point = facet->corners[(corner + 1) % DIM];
    const vec_t inward = vec_sub(facet->corners[corner], point);
    const vec_t across =
        facet_across(vec_sub(facet->corners[(corner + DIM - 1) % DIM], point), facet->normal);
    return (trimesh_edge_t){point, vec_scale(across, -copysignf(1, vec_dot(across, inward)) /
                                                         sqrtf(max_float(vec_length_sq(across), TINY)))};
}

// The unit direction from that ridge into the facet beyond, or zero if there is not exactly one.
vec_t trimesh_beyond(const geometry_t *level, const trimesh_facet_t *facet, int corner, vec_t out);

// A facet as a flat hull about its first corner. It points into itself, so it must not be copied.
typedef struct facet_convex {
    geometry_t geometry;
    hull_t hull;
    vec_t vertices[DIM];
} facet_convex_t;

void facet_convex_init(facet_convex_t *form, const trimesh_facet_t *facet);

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

// ---- One facet

// For a facet that trimesh_trace has found. It sets the facet's normal if it hits. A solid mesh is hit
// only from outside, unless `from_inside_too`.
bool facet_raycast(const geometry_t *level, trimesh_facet_t *facet, vec_t origin, vec_t translation,
                   float limit, bool from_inside_too, cast_hit_t *hit);

closest_t facet_distance(const trimesh_facet_t *facet, const geometry_t *b, transform_t b_in_a);
cast_result_t facet_cast(const geometry_t *level, trimesh_facet_t *facet, const geometry_t *b,
                         transform_t b_in_a, vec_t translation, float limit, cast_hit_t *hit);

// ---- The whole. In these, b is bounded and convex.

// False for a mesh that is not solid.
bool trimesh_contains(const geometry_t *level, vec_t point);

// To the nearest facet, whichever side b is on.
closest_t trimesh_surface_distance(const geometry_t *level, const geometry_t *b, transform_t b_in_a,
                                   uint32_t *facet);

// Whether the mesh is solid and has b's middle inside it. If so, it gives how deep b's inner ball is.
bool trimesh_engulfs(const geometry_t *level, const geometry_t *b, transform_t b_in_a, closest_t *closest,
                     uint32_t *facet);

// What the functions of geometry.h do when a is level geometry.
closest_t trimesh_distance(const geometry_t *level, const geometry_t *b, transform_t b_in_a);
cast_result_t trimesh_shape_cast(const geometry_t *level, const geometry_t *b, transform_t b_in_a,
                                 vec_t translation, float limit, cast_hit_t *hit);
cast_result_t trimesh_time_of_impact(const geometry_t *level, const sweep_t *own, const geometry_t *b,
                                     const sweep_t *sweep_b, float target, float tolerance, float max_time,
                                     float *time);

aabb_t trimesh_bounds(const geometry_t *level);
