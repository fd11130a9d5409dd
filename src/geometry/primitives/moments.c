#include "geometry/primitives/moments.h"

static void add_outer_product(dvec_t sum[DIM], dvec_t v, double weight) {
    FOR_EACH_AXIS sum[axis] = dvec_add_scaled(sum[axis], v, weight * v.at[axis]);
}

// For the simplex of the apex and the corners c, with s = sum c:
//
// mean of x     = s / (DIM + 1)
// mean of x x^T = (s s^T + sum c c^T) / ((DIM + 1) (DIM + 2))
void moments_add_facet(moments_t *moments, const vec_t *vertices, const uint32_t *indices) {
    dvec_t corners[DIM];
    dvec_t sum = dvec_zero();
    for (int i = 0; i < DIM; ++i) {
        corners[i] = dvec_sub(dvec_from(vertices[indices[i]]), moments->apex);
        sum = dvec_add(sum, corners[i]);
    }
    const double volume = cone_volume(corners);
    const double weight = volume / ((DIM + 1) * (DIM + 2));
    moments->volume += volume;
    moments->first = dvec_add_scaled(moments->first, sum, volume / (DIM + 1));
    add_outer_product(moments->second, sum, weight);
    for (int i = 0; i < DIM; ++i)
        add_outer_product(moments->second, corners[i], weight);
}

static dvec_t find_mean(const moments_t *moments) {
    return dvec_scale(moments->first, 1 / moments->volume);
}

static void find_covariance(const moments_t *moments, dvec_t covariance[DIM]) {
    FOR_EACH_AXIS covariance[axis] = moments->second[axis];
    add_outer_product(covariance, find_mean(moments), -moments->volume);
    FOR_EACH_AXIS covariance[axis] = dvec_scale(covariance[axis], 1 / moments->volume);
}

// A symmetric matrix is positive definite if Gaussian elimination finds only positive pivots.
bool moments_are_of_a_solid(const moments_t *moments) {
    if (moments->volume <= 0) return false;
    dvec_t covariance[DIM];
    find_covariance(moments, covariance);
    for (int i = 0; i < DIM; ++i) {
        const double pivot = covariance[i].at[i];
        if (pivot <= 0) return false;
        add_outer_product(covariance, covariance[i], -1 / pivot);
    }
    return true;
}

mass_shape_t moments_to_mass(const moments_t *moments) {
    dvec_t covariance[DIM];
    find_covariance(moments, covariance);
    return (mass_shape_t){(float)moments->volume, dvec_round(dvec_add(moments->apex, find_mean(moments))),
                          inertia_from_covariance(covariance)};
}
