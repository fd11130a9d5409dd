// Sampling triangles, for convex decomposition in 3D.
#pragma once

#include "geometry/decompose/patch.h"

// Returns the vector from a point to the closest point of a triangle. That is in the interior, or on an edge
// whose opposite corner has a negative barycentric weight.
static inline dvec_t offset_to_facet(const vec_t corners[DIM], vec_t point) {
    dvec_t at[DIM];
    FOR_EACH_AXIS at[axis] = dvec_sub(dvec_from(corners[axis]), dvec_from(point));
    const dvec_t u = dvec_sub(at[1], at[0]);
    const dvec_t v = dvec_sub(at[2], at[0]);
    const double uv = dvec_dot(u, v);
    const double total = dvec_length_sq(u) * dvec_length_sq(v) - uv * uv;
    const double of_u = uv * dvec_dot(v, at[0]) - dvec_length_sq(v) * dvec_dot(u, at[0]);
    const double of_v = uv * dvec_dot(u, at[0]) - dvec_length_sq(u) * dvec_dot(v, at[0]);
    const double weights[3] = {total - of_u - of_v, of_u, of_v};
    if (weights[0] > 0 && of_u > 0 && of_v > 0)
        return dvec_add_scaled(dvec_add_scaled(at[0], u, of_u / total), v, of_v / total);
    dvec_t best = at[0];
    FOR_EACH_AXIS {
        if (weights[axis] > 0) continue;
        const dvec_t offset = closest_on_segment(at[(axis + 1) % DIM], at[(axis + 2) % DIM]);
        if (dvec_length_sq(offset) < dvec_length_sq(best)) best = offset;
    }
    return best;
}

// Returns a triangle as a patch whose length runs from its shortest edge to the opposite corner.
static inline quad_t quad_of(const vec_t corners[DIM]) {
    quad_t best = {{corners[0], corners[0], corners[1], corners[1]}};
    float shortest = FLT_MAX;
    for (int tip = 0; tip < DIM; ++tip) {
        const quad_t quad = {
            {corners[(tip + 1) % DIM], corners[(tip + 2) % DIM], corners[tip], corners[tip]}};
        if (span_of(&quad, 0, 1) >= shortest) continue;
        shortest = span_of(&quad, 0, 1);
        best = quad;
    }
    return best;
}

// Maps two uniform numbers from 0 to 1 to a uniform point of a triangle.
static inline vec_t facet_point(const vec_t corners[DIM], const float uniform[DIM - 1]) {
    return vec_lerp(corners[2], vec_lerp(corners[0], corners[1], uniform[0]), sqrtf(uniform[1]));
}
