// GJK's simplex solver: the point of a simplex nearest to a target. The solver works in doubles, so that a
// simplex may span a floor of kilometres and still give the direction of a gap of microns.
#pragma once

#include "geometry/primitives/precise.h"

// A vertex of the Minkowski difference: a vertex of a minus a vertex of b.
typedef struct simplex_vertex {
    dvec_t at;
    uint32_t a, b;
} simplex_vertex_t;

typedef struct simplex {
    simplex_vertex_t vertices[4];
    uint32_t count;
} simplex_t;

typedef struct nearest {
    dvec_t offset; // to the target
    double distance_sq;
    double weights[3];   // barycentric coordinates
    uint8_t vertices[3]; // in rising order
    uint8_t count;
} nearest_t;

static inline nearest_t nearest_on_vertex(const dvec_t *to_target, uint8_t i) {
    return (nearest_t){to_target[i], dvec_dot(to_target[i], to_target[i]), {1, 0, 0}, {i, 0, 0}, 1};
}

static inline nearest_t nearest_on_edge(const dvec_t *to_target, uint8_t i, uint8_t j) {
    const dvec_t edge = dvec_sub(to_target[i], to_target[j]);
    const double along = dvec_dot(to_target[i], edge);
    const double length_sq = dvec_dot(edge, edge);
    if (along <= 0) return nearest_on_vertex(to_target, i);
    if (along >= length_sq) return nearest_on_vertex(to_target, j);
    const double t = along / length_sq;
    const dvec_t offset = dvec_sub(to_target[i], dvec_scale(edge, t));
    return (nearest_t){offset, dvec_dot(offset, offset), {1 - t, t, 0}, {i, j, 0}, 2};
}

static inline void keep_nearer(nearest_t *best, nearest_t other) {
    if (other.distance_sq < best->distance_sq) *best = other;
}

// A vertex's weight is the share of the area that lies opposite it. Where one is negative, the nearest point
// may be on that opposite edge.
static inline void try_triangle(const dvec_t *to_target, uint8_t i, uint8_t j, uint8_t k, nearest_t *best) {
    const dvec_t first = dvec_sub(to_target[i], to_target[j]);
    const dvec_t second = dvec_sub(to_target[i], to_target[k]);
    const dvec_t normal = dvec_cross(first, second);
    const double area = dvec_dot(normal, normal);
    const dvec_t across = dvec_cross(normal, to_target[i]);
    const double share_j = dvec_dot(across, second);
    const double share_k = -dvec_dot(across, first);
    const double share_i = area - share_j - share_k;
    const bool flat = area <= 1e-22 * dvec_dot(first, first) * dvec_dot(second, second);
    if (!flat && share_i >= 0 && share_j >= 0 && share_k >= 0) {
        const double inverse = 1 / area;
        const double height = dvec_dot(normal, to_target[i]);
        keep_nearer(best, (nearest_t){dvec_scale(normal, height * inverse),
                                      height * height * inverse,
                                      {share_i * inverse, share_j * inverse, share_k * inverse},
                                      {i, j, k},
                                      3});
        return;
    }
    if (flat || share_i < 0) keep_nearer(best, nearest_on_edge(to_target, j, k));
    if (flat || share_j < 0) keep_nearer(best, nearest_on_edge(to_target, i, k));
    if (flat || share_k < 0) keep_nearer(best, nearest_on_edge(to_target, i, j));
}

// Returns the simplex's nearest point, and drops the vertices that it does not need. For a tetrahedron, the
// target must be outside, and nearest to a face that has the last vertex.
static inline nearest_t simplex_approach(simplex_t *simplex, dvec_t target) {
    ASSERT(simplex->count >= 1 && simplex->count <= 4);
    dvec_t to_target[4];
    to_target[0] = dvec_sub(target, simplex->vertices[0].at);
    for (uint32_t i = 1; i < simplex->count; ++i)
        to_target[i] = dvec_sub(target, simplex->vertices[i].at);
    nearest_t best = {.distance_sq = DBL_MAX, .count = 1};
    if (simplex->count <= 2) {
        best = simplex->count == 2 ? nearest_on_edge(to_target, 0, 1) : nearest_on_vertex(to_target, 0);
    } else if (simplex->count == 3) {
        try_triangle(to_target, 0, 1, 2, &best);
    } else {
        try_triangle(to_target, 0, 1, 3, &best);
        try_triangle(to_target, 0, 2, 3, &best);
        try_triangle(to_target, 1, 2, 3, &best);
    }
    if (best.count < simplex->count) {
        for (uint32_t i = 0; i < best.count; ++i)
            simplex->vertices[i] = simplex->vertices[best.vertices[i]];
        simplex->count = best.count;
    }
    return best;
}
