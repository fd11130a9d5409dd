// Queries on one or two geometries of any type: bounds, distance, ray casts, shape casts and time of impact.
// None allocates or keeps state.
//
// These functions handle convex geometry themselves, and dispatch to trimesh_queries.h and concave_queries.h,
// which call back here for each facet or convex piece. A triangle mesh has no ray cast here (see
// trimesh_trace). In a pair with one, the other geometry must be bounded and convex, and in a shape cast the
// mesh must be a.
#pragma once

#include "geometry/primitives/geometry.h"

// Returns the AABB of a rotated geometry, relative to its origin. It is tight, except for a triangle mesh.
aabb_t geometry_bounds(const geometry_t *geometry, rot_t rotation);

// Returns the geometry's extent about `pivot`, which is in the geometry's frame.
extent_t geometry_extent(const geometry_t *geometry, vec_t pivot);

// Ray cast: finds the first point of origin + t * translation on the geometry, for t from 0 to
// `max_fraction`. A ray that starts on the surface hits at 0 if it goes in, and misses if not. The hit does
// not depend on `max_fraction`.
cast_result_t geometry_raycast(const geometry_t *geometry, vec_t origin, vec_t translation,
                               float max_fraction, cast_hit_t *hit);

// ---- Two geometries. Results are in a's frame. Either may be a plane, but not both.

// Returns the closest points and the signed distance.
closest_t geometry_distance(const geometry_t *a, const geometry_t *b, transform_t b_in_a);

// Shape cast: finds where b, which is no plane, first touches a as it moves by t * translation. The cast
// starts inside only if the overlap is more than rounding could explain, so a second cast from where the
// first stopped hits again.
cast_result_t geometry_cast(const geometry_t *a, const geometry_t *b, transform_t b_in_a, vec_t translation,
                            float max_fraction, cast_hit_t *hit);

// Time of impact (TOI): finds the first time, up to `max_time`, at which the distance has fallen to `target`,
// give or take `tolerance`. The sweep starts inside if the distance at time 0 is below target + tolerance.
// The time may be early, is never late, and does not depend on `max_time`.
cast_result_t geometry_time_of_impact(const geometry_t *a, const sweep_t *sweep_a, const geometry_t *b,
                                      const sweep_t *sweep_b, float target, float tolerance, float max_time,
                                      float *time);
