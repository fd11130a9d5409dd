// The integrals of 1, x and x x^T over a solid, summed over the facets of its surface.
#pragma once

#include "geometry/primitives/geometry.h"
#include "geometry/primitives/precise.h"

// Start with zeros, and an apex near the solid, so that little cancels.
typedef struct moments {
    dvec_t apex; // x is measured from here
    double volume;
    dvec_t first;
    dvec_t second[DIM];
} moments_t;

// The volume of the simplex between the origin and a facet; negative if the facet faces the origin.
static inline double cone_volume(const dvec_t corners[DIM]) {
    return dvec_dot(corners[0], facet_normal(corners)) / (DIM * (DIM - 1));
}

// The facet's corners are these DIM indices into `vertices`.
void moments_add_facet(moments_t *moments, const vec_t *vertices, const uint32_t *indices);

// Whether the volume is positive, and so is the variance of x in every direction. That holds for any solid,
// but need not for a surface that passes through itself.
bool moments_are_of_a_solid(const moments_t *moments);

// The volume must not be zero.
mass_shape_t moments_to_mass(const moments_t *moments);

// Each dimension's own: the inertia of a mass of 1, from the mean of x x^T about its centroid.
inertia_t inertia_from_covariance(const dvec_t covariance[DIM]);
