// The mass properties of 2D geometries: area, centroid and moment of inertia.
#include "geometry/primitives/moments.h"

// A rectangle and two half discs. The halves' centroids lie 4 r / 3 pi beyond the ends of the core.
static mass_shape_t capsule_mass(float radius, float half) {
    const float middle = 4 * radius * half;
    const float ends = PI * radius * radius;
    const float area = middle + ends;
    const float middle_moment = (radius * radius + half * half) / 3;
    const float ends_moment = radius * radius / 2 + half * half + 8 * radius * half / (3 * PI);
    return (mass_shape_t){area, vec_splat(0), middle / area * middle_moment + ends / area * ends_moment};
}

mass_shape_t geometry_mass(const geometry_t *geometry) {
    const vec_t half = geometry->half;
    const hull_t *hull = geometry->hull;
    switch (geometry->type) {
    case ED_GEOMETRY_SPHERE: return capsule_mass(geometry->radius, 0);
    case ED_GEOMETRY_CAPSULE: return capsule_mass(geometry->radius, half.y);
    case ED_GEOMETRY_HULL: return (mass_shape_t){hull->volume, hull->centroid, hull->inertia};
    default: return (mass_shape_t){4 * half.x * half.y, vec_splat(0), vec_length_sq(half) / 3};
    }
}

inertia_t inertia_from_covariance(const dvec_t covariance[DIM]) {
    return (float)(covariance[0].at[0] + covariance[1].at[1]);
}
