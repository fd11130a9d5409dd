// Queries on concave solids. queries.h dispatches here when either geometry is one, and the results mean the
// same. The depth of an overlap is that of the deepest pair of parts.
#pragma once

#include "geometry/decompose/concave.h"
#include "geometry/queries/queries.h"

closest_t concave_distance(const geometry_t *a, const geometry_t *b, transform_t b_in_a);
cast_result_t concave_raycast(const concave_t *concave, vec_t origin, vec_t translation, float limit,
                              cast_hit_t *hit);
cast_result_t concave_cast(const geometry_t *a, const geometry_t *b, transform_t b_in_a, vec_t translation,
                           float limit, cast_hit_t *hit);
cast_result_t concave_time_of_impact(const geometry_t *a, const sweep_t *sweep_a, const geometry_t *b,
                                     const sweep_t *sweep_b, float target, float tolerance, float max_time,
                                     float *time);

typedef void closest_fn(void *context, const closest_t *closest);

// Visits each facet or piece of a concave a that is within `range` of a convex b.
void concave_nearby(const geometry_t *a, const geometry_t *b, transform_t b_in_a, float range,
                    closest_fn *visit, void *context);
