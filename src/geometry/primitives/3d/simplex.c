// The point of a vertex, segment, triangle or tetrahedron that is closest to the origin.
#include "geometry/primitives/simplex.h"

// The signed area, times |normal|, that the origin's projection spans with a side.
FORCE_INLINE double area_with_side(dvec_t normal, dvec_t from, dvec_t to) {
    return dvec_dot(normal, dvec_cross(from, dvec_sub(to, from)));
}

// A vertex's barycentric weight is the area on the opposite side. Where that is not positive, the origin is
// beyond the side.
FORCE_INLINE nearest_t nearest_on_triangle(const dvec_t *points, int a, int b, int last) {
    const dvec_t corners[3] = {points[a], points[b], points[last]};
    const dvec_t normal = facet_normal(corners);
    const double normal_sq = dvec_length_sq(normal);
    const double area_a = area_with_side(normal, corners[1], corners[2]);
    const double area_b = area_with_side(normal, corners[2], corners[0]);
    const double area_last = area_with_side(normal, corners[0], corners[1]);
    if (area_a > 0 && area_b > 0 && area_last > 0 && normal_sq > NO_LENGTH_SQ) {
        // The normal gives the point a far better direction than the weights could.
        const dvec_t point = dvec_scale(normal, dvec_dot(normal, corners[2]) / normal_sq);
        const double inverse = 1 / (area_a + area_b + area_last);
        nearest_t nearest = {point, dvec_length_sq(point), {0}};
        nearest.weights[a] = area_a * inverse;
        nearest.weights[b] = area_b * inverse;
        nearest.weights[last] = area_last * inverse;
        return nearest;
    }
    if ((area_a > 0) != (area_b > 0)) return nearest_on_segment(points, last, area_a > 0 ? a : b);
    nearest_t best = nearest_on_segment(points, last, a);
    keep_nearer(&best, nearest_on_segment(points, last, b));
    return best;
}

FORCE_INLINE double volume_with_face(dvec_t a, dvec_t b, dvec_t c) {
    const dvec_t corners[3] = {a, b, c};
    return dvec_dot(a, facet_normal(corners));
}

FORCE_INLINE nearest_t nearest_in_tetrahedron(const dvec_t *points) {
    const double volumes[4] = {
        volume_with_face(points[1], points[2], points[3]), volume_with_face(points[2], points[0], points[3]),
        volume_with_face(points[0], points[1], points[3]), volume_with_face(points[0], points[2], points[1])};
    const double total = (volumes[0] + volumes[1]) + (volumes[2] + volumes[3]);
    const bool within_sides = volumes[0] * total > 0 && volumes[1] * total > 0 && volumes[2] * total > 0;
    if (within_sides && volumes[3] * total > 0)
        return (nearest_t){
            dvec_zero(), 0, {volumes[0] / total, volumes[1] / total, volumes[2] / total, volumes[3] / total}};
    nearest_t best = {dvec_zero(), DBL_MAX, {0, 0, 0, 1}};
    for (int i = 0; i < 3; ++i)
        if (within_sides || volumes[i] * total <= 0)
            keep_nearer(&best, nearest_on_triangle(points, (i + 1) % 3, (i + 2) % 3, 3));
    return best;
}

dvec_t simplex_reduce(simplex_t *simplex) {
    ASSERT(simplex->count >= 1 && simplex->count <= DIM + 1);
    nearest_t nearest;
    switch (simplex->count) {
    case 1: nearest = nearest_at_vertex(simplex->points, 0); break;
    case 2: nearest = nearest_on_segment(simplex->points, 1, 0); break;
    case 3: nearest = nearest_on_triangle(simplex->points, 0, 1, 2); break;
    default: nearest = nearest_in_tetrahedron(simplex->points); break;
    }
    return simplex_keep(simplex, &nearest);
}
