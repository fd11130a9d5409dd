// The mass properties of a closed surface: the volume integrals of 1, x and x x^T, summed over the signed
// simplices between an apex and each facet.
#pragma once

#include "geometry/primitives/geometry.h"
#include "geometry/primitives/precise.h"

// Initialise with zeros and an apex near the solid, which limits cancellation.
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

// Adds the facet whose corners are the DIM `indices` into `vertices`.
void moments_add_facet(moments_t *moments, const vec_t *vertices, const uint32_t *indices);

// Whether the volume is positive, and so is the variance of x in every direction. That holds for any solid,
// but may fail for a self-intersecting surface.
bool moments_are_of_a_solid(const moments_t *moments);

// Returns the volume, centroid and inertia. The volume must not be zero.
mass_shape_t moments_to_mass(const moments_t *moments);

// Returns the inertia of a unit mass, from the mean of x x^T about its centroid. Each dimension's mass.c
// defines it.
inertia_t inertia_from_covariance(const dvec_t covariance[DIM]);
