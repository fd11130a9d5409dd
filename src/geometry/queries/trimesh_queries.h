// Distance, shape cast and time of impact of a geometry b against a static triangle mesh, or one of its
// facets. Results are in the mesh shape's frame.
#pragma once

#include "geometry/queries/queries.h"
#include "geometry/trimesh/trimesh.h"

// ---- One facet

// A facet as a flat hull whose origin is its first corner. The struct points into itself, so it must not be
// copied.
typedef struct facet_convex {
    geometry_t geometry;
    hull_t hull;
    vec_t vertices[DIM];
} facet_convex_t;

void facet_convex_init(facet_convex_t *convex, const trimesh_facet_t *facet);

// geometry_distance and geometry_cast, with a facet as a. A cast misses the back faces of a solid mesh.
closest_t facet_distance(const trimesh_facet_t *facet, const geometry_t *b, transform_t b_in_a);
cast_result_t facet_cast(const geometry_t *trimesh, trimesh_facet_t *facet, const geometry_t *b,
                         transform_t b_in_a, vec_t translation, float limit, cast_hit_t *hit);

// As facet_distance, but beyond `limit` it may give only a separating axis and the distance along it. The
// search starts from the normal `guess`.
#define facet_distance_within DIM_SYMBOL(facet_distance_within)
closest_t facet_distance_within(const trimesh_facet_t *facet, const geometry_t *b, transform_t b_in_a,
                                vec_t guess, float limit);

// ---- The whole mesh. Here b is bounded and convex.

// Returns the distance to the nearest facet, whichever side of it b is on.
closest_t trimesh_surface_distance(const geometry_t *trimesh, const geometry_t *b, transform_t b_in_a,
                                   uint32_t *facet);

// Whether the mesh is solid and contains the centre of b's inner ball. If so, sets that ball's penetration
// and the nearest facet.
bool trimesh_contains_shape(const geometry_t *trimesh, const geometry_t *b, transform_t b_in_a,
                            closest_t *closest, uint32_t *facet);

// The functions of queries.h, for a triangle mesh as a.
closest_t trimesh_distance(const geometry_t *trimesh, const geometry_t *b, transform_t b_in_a);
cast_result_t trimesh_shape_cast(const geometry_t *trimesh, const geometry_t *b, transform_t b_in_a,
                                 vec_t translation, float limit, cast_hit_t *hit);
cast_result_t trimesh_time_of_impact(const geometry_t *trimesh, const sweep_t *mesh_sweep,
                                     const geometry_t *b, const sweep_t *sweep_b, float target,
                                     float tolerance, float max_time, float *time);
