// The maths in doubles that differs in 2D. Include geometry/primitives/precise.h, not this.
#pragma once

static inline double dvec_cross(dvec_t a, dvec_t b) {
    return a.at[0] * b.at[1] - a.at[1] * b.at[0];
}

// rotation x arm: the velocity of the end of `arm` at that angular velocity.
static inline dvec_t dvec_angular_cross(angular_t rotation, dvec_t arm) {
    return (dvec_t){{-(double)rotation * arm.at[1], (double)rotation * arm.at[0]}};
}

// The normal of a segment, as long as the segment. It points outward if the boundary runs anticlockwise.
static inline dvec_t facet_normal(const dvec_t corners[DIM]) {
    return (dvec_t){{corners[1].at[1] - corners[0].at[1], corners[0].at[0] - corners[1].at[0]}};
}

// Normalises the axes in doubles, since a float rotation is of unit length only to a float's precision.
static inline frame_t frame_from(transform_t transform) {
    const dvec_t rough = {{(double)transform.rotation.cos, (double)transform.rotation.sin}};
    const dvec_t x = dvec_normalize_or(rough, dvec_on_axis(AXIS_X, 1));
    return (frame_t){{x, {{-x.at[1], x.at[0]}}}, dvec_from(transform.position)};
}

// A direction along a segment, of either sign. An edge is a vertex in 2D, so `along` is unused.
FORCE_INLINE vec_t facet_across_edge(vec_t along, vec_t normal) {
    (void)along;
    return vec_perp(normal);
}
