// The maths in doubles that differs in 3D. Include geometry/primitives/precise.h, not this.
#pragma once

FORCE_INLINE dvec_t dvec_cross(dvec_t a, dvec_t b) {
    return (dvec_t){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                     a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

// rotation x arm: the velocity of the end of `arm` at that angular velocity.
static inline dvec_t dvec_angular_cross(angular_t rotation, dvec_t arm) {
    return dvec_cross(dvec_from(rotation), arm);
}

// The normal of a triangle, as long as twice its area. It points outward if the corners run anticlockwise.
// The two long sides of a needle would cancel, so the cross product always takes a shorter one.
FORCE_INLINE dvec_t facet_normal(const dvec_t corners[DIM]) {
    const dvec_t first = dvec_sub(corners[1], corners[0]);
    const dvec_t second = dvec_sub(corners[2], corners[1]);
    const dvec_t third = dvec_sub(corners[0], corners[2]);
    return dvec_length_sq(first) < dvec_length_sq(second) ? dvec_cross(third, first)
                                                          : dvec_cross(second, third);
}

// Dividing by the quaternion's squared length makes the axes orthonormal to the last bits of a double.
static inline frame_t frame_from(transform_t transform) {
    const double x = (double)transform.rotation.x;
    const double y = (double)transform.rotation.y;
    const double z = (double)transform.rotation.z;
    const double w = (double)transform.rotation.w;
    const double s = 2 / (x * x + y * y + z * z + w * w);
    return (frame_t){{{{1 - s * (y * y + z * z), s * (x * y + w * z), s * (x * z - w * y)}},
                      {{s * (x * y - w * z), 1 - s * (x * x + z * z), s * (y * z + w * x)}},
                      {{s * (x * z + w * y), s * (y * z - w * x), 1 - s * (x * x + y * y)}}},
                     dvec_from(transform.position)};
}

// A direction in a triangle's plane, of either sign, at right angles to an edge that runs along `along`.
FORCE_INLINE vec_t facet_across_edge(vec_t along, vec_t normal) {
    return vec_cross(along, normal);
}
