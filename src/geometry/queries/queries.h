// Queries on one or two geometries of any type: bounds, distance, ray casts, shape casts and time of impact.
// None allocates or keeps state.
//
// These functions handle convex geometry themselves, and dispatch to trimesh_queries.h and concave_queries.h,
// which call back here for each facet or convex piece. A triangle mesh has no ray cast here (see
// trimesh_trace). In a pair with one, the other geometry must be bounded and convex, and in a shape cast the
// mesh must be a.
#pragma once

#include "geometry/primitives/geometry.h"

// The tight bounds of the turned form, about its origin.
aabb_t geometry_bounds(const geometry_t *geometry, rot_t rotation);

// `pivot` is in the form's frame.
extent_t geometry_extent(const geometry_t *geometry, vec_t pivot);

// The first point of origin + t * shift on the form, for t from 0 to `max_fraction`. A ray that starts on the
// surface hits at 0 if it goes in, and misses if not. The hit does not depend on `max_fraction`.
cast_result_t geometry_raycast(const geometry_t *geometry, vec_t origin, vec_t translation,
                               float max_fraction, cast_hit_t *hit);

// ---- Two forms. Results are in a's frame. Either may be a plane, but not both.

closest_t geometry_distance(const geometry_t *a, const geometry_t *b, transform_t b_in_a);

// The same for b, which is no plane, moving by t * shift. It starts inside only if it overlaps by more than
// rounding could explain, so a second cast from where the first stopped hits again.
cast_result_t geometry_cast(const geometry_t *a, const geometry_t *b, transform_t b_in_a, vec_t translation,
                            float max_fraction, cast_hit_t *hit);

// The first time, up to `max_time`, at which the distance has fallen to `target`, give or take `tolerance`.
// It starts inside if the distance at time 0 is below target + tolerance. It may be early, and is never late.
// The time does not depend on `max_time`.
cast_result_t geometry_time_of_impact(const geometry_t *a, const sweep_t *sweep_a, const geometry_t *b,
                                      const sweep_t *sweep_b, float target, float tolerance, float max_time,
                                      float *time);
