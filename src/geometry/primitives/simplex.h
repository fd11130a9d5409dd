// The point of a simplex that is closest to the origin: the distance sub-algorithm of GJK.
#pragma once

#include "geometry/names.h"
#include "geometry/primitives/precise.h"

typedef struct simplex {
    dvec_t points[DIM + 1];
    dvec_t sources[DIM + 1]; // where each point came from; blending these gives a witness point
    double weights[DIM + 1]; // barycentric
    int count;
} simplex_t;

// Returns the closest point, keeps only the vertices of its feature, and sets their weights. If all DIM + 1
// are kept, they enclose the origin. Only features with the last vertex are searched, since GJK has ruled out
// the rest.
dvec_t simplex_reduce(simplex_t *simplex);

FORCE_INLINE void simplex_add(simplex_t *simplex, dvec_t point, dvec_t source) {
    ASSERT(simplex->count <= DIM);
    simplex->points[simplex->count] = point;
    simplex->sources[simplex->count] = source;
    ++simplex->count;
}

// The witness point: the sources, blended by the weights.
FORCE_INLINE dvec_t simplex_source(const simplex_t *simplex) {
    dvec_t sum = dvec_zero();
    for (int i = 0; i < simplex->count; ++i)
        sum = dvec_add_scaled(sum, simplex->sources[i], simplex->weights[i]);
    return sum;
}

// ---- For each dimension's simplex.c

// The nearest point of one feature. Vertices outside the feature have a weight of 0.
typedef struct nearest {
    dvec_t point;
    double distance_sq;
    double weights[DIM + 1];
} nearest_t;

FORCE_INLINE void keep_nearer(nearest_t *best, nearest_t other) {
    if (other.distance_sq < best->distance_sq) *best = other;
}

FORCE_INLINE nearest_t nearest_at_vertex(const dvec_t *points, int vertex) {
    nearest_t nearest = {points[vertex], dvec_length_sq(points[vertex]), {0}};
    nearest.weights[vertex] = 1;
    return nearest;
}

FORCE_INLINE nearest_t nearest_on_segment(const dvec_t *points, int from, int to) {
    const dvec_t side = dvec_sub(points[to], points[from]);
    const double length_sq = dvec_length_sq(side);
    const double along = -dvec_dot(points[from], side);
    if (along <= 0 || length_sq <= NO_LENGTH_SQ) return nearest_at_vertex(points, from);
    if (along >= length_sq) return nearest_at_vertex(points, to);
    const double inverse = 1 / length_sq;
    // Projecting twice keeps a very short result at right angles to a very long side.
    const dvec_t rough = dvec_add_scaled(points[from], side, along * inverse);
    const dvec_t point = dvec_add_scaled(rough, side, -dvec_dot(rough, side) * inverse);
    nearest_t nearest = {point, dvec_length_sq(point), {0}};
    nearest.weights[from] = (length_sq - along) * inverse;
    nearest.weights[to] = along * inverse;
    return nearest;
}

FORCE_INLINE dvec_t simplex_keep(simplex_t *simplex, const nearest_t *nearest) {
    const int count = simplex->count;
    simplex->count = 0;
    for (int i = 0; i < count; ++i) {
        if (nearest->weights[i] == 0) continue;
        simplex->weights[simplex->count] = nearest->weights[i];
        simplex_add(simplex, simplex->points[i], simplex->sources[i]);
    }
    return nearest->point;
}
