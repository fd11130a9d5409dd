// Distance, shape cast and time of impact of a geometry b against a static triangle mesh, or one of its
// facets. Results are in the mesh shape's frame.
#pragma once

#include "geometry/queries/queries.h"
#include "geometry/trimesh/trimesh.h"

// ---- One facet

// A facet as a flat hull about its first corner. It points into itself, so it must not be copied.
typedef struct facet_convex {
    geometry_t geometry;
    hull_t hull;
    vec_t vertices[DIM];
} facet_convex_t;

void facet_convex_init(facet_convex_t *form, const trimesh_facet_t *facet);

closest_t facet_distance(const trimesh_facet_t *facet, const geometry_t *b, transform_t b_in_a);
cast_result_t facet_cast(const geometry_t *level, trimesh_facet_t *facet, const geometry_t *b,
                         transform_t b_in_a, vec_t translation, float limit, cast_hit_t *hit);

// ---- The whole mesh. Here b is bounded and convex.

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
