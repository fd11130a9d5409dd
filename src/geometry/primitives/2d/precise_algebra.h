// The maths in doubles that differs in 2D. Include geometry/primitives/precise.h, not this.
#pragma once

static inline double dvec_cross(dvec_t a, dvec_t b) {
    return a.at[0] * b.at[1] - a.at[1] * b.at[0];
}

// The velocity at the end of `arm`.
static inline dvec_t dvec_spin(angular_t turn, dvec_t arm) {
    return (dvec_t){{-(double)turn * arm.at[1], (double)turn * arm.at[0]}};
}

// At right angles to a side, and as long; outward if the side runs anticlockwise.
static inline dvec_t facet_normal(const dvec_t corners[DIM]) {
    return (dvec_t){{corners[1].at[1] - corners[0].at[1], corners[0].at[0] - corners[1].at[0]}};
}

// The axes are of unit length to the last bit of a double, though the rotation is not.
static inline frame_t frame_from(transform_t transform) {
    const dvec_t rough = {{(double)transform.rotation.cos, (double)transform.rotation.sin}};
    const dvec_t x = dvec_normalize_or(rough, dvec_on_axis(AXIS_X, 1));
    return (frame_t){{x, {{-x.at[1], x.at[0]}}}, dvec_from(transform.position)};
}

// In a facet's plane, and at right angles to a ridge, which here is a point.
FORCE_INLINE vec_t facet_across(vec_t along, vec_t normal) {
    (void)along;
    return vec_perp(normal);
}
