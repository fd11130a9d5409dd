// The mass properties of 3D geometries: volume, centroid and inertia tensor.
#include "geometry/primitives/moments.h"

static inertia_t round_inertia(float across, float along) {
    return inertia_diagonal((vec_t){across, along, across});
}

// A cylinder and two half balls. The halves' centroids lie 3 r / 8 beyond the ends of the core.
static mass_shape_t capsule_mass(float radius, float half) {
    const float radius_sq = radius * radius;
    const float length = 2 * half + 4 * radius / 3; // of a cylinder of the same volume
    const float middle = 2 * half / length;
    const float ends = 4 * radius / 3 / length;
    const float across = middle * (radius_sq / 4 + half * half / 3) +
                         ends * (0.4F * radius_sq + half * half + 0.75F * radius * half);
    const float along = (middle / 2 + 0.4F * ends) * radius_sq;
    return (mass_shape_t){PI * radius_sq * length, vec_splat(0), round_inertia(across, along)};
}

mass_shape_t geometry_mass(const geometry_t *geometry) {
    const vec_t half = geometry->half;
    const vec_t square = vec_mul(half, half);
    const hull_t *hull = geometry->hull;
    switch (geometry->type) {
    case ED_GEOMETRY_SPHERE: return capsule_mass(geometry->radius, 0);
    case ED_GEOMETRY_CAPSULE: return capsule_mass(geometry->radius, half.y);
    case ED_GEOMETRY_HULL: return (mass_shape_t){hull->volume, hull->centroid, hull->inertia};
    case ED_GEOMETRY_CYLINDER:
        return (mass_shape_t){2 * PI * square.x * half.y, vec_splat(0),
                              round_inertia(square.x / 4 + square.y / 3, square.x / 2)};
    case ED_GEOMETRY_CONE:
        return (mass_shape_t){2 * PI * square.x * half.y / 3, (vec_t){0, -half.y / 2, 0},
                              round_inertia(0.15F * (square.x + square.y), 0.3F * square.x)};
    default:
        return (mass_shape_t){8 * half.x * half.y * half.z, vec_splat(0),
                              inertia_diagonal((vec_t){(square.y + square.z) / 3, (square.x + square.z) / 3,
                                                       (square.x + square.y) / 3})};
    }
}

inertia_t inertia_from_covariance(const dvec_t covariance[DIM]) {
    const double *x = covariance[0].at;
    const double *y = covariance[1].at;
    const double *z = covariance[2].at;
    return (inertia_t){(float)(y[1] + z[2]), (float)(x[0] + z[2]), (float)(x[0] + y[1]),
                       (float)-x[1],         (float)-x[2],         (float)-y[2]};
}
