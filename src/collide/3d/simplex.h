// The point of a simplex nearest to a target. It is in doubles, so that a simplex may span a floor of
// kilometres and still give the direction of a gap of microns.
#pragma once

#include "math/math.h"

typedef struct wide {
    double x, y, z;
} wide_t;

static inline wide_t widen(vec_t v) {
    return (wide_t){(double)v.x, (double)v.y, (double)v.z};
}

static inline vec_t narrow(wide_t v) {
    return (vec_t){(float)v.x, (float)v.y, (float)v.z};
}

static inline wide_t wide_sub(wide_t a, wide_t b) {
    return (wide_t){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline wide_t wide_scale(wide_t v, double s) {
    return (wide_t){v.x * s, v.y * s, v.z * s};
}

static inline double wide_dot(wide_t a, wide_t b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline wide_t wide_cross(wide_t a, wide_t b) {
    return (wide_t){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// A vertex of a less a vertex of b.
typedef struct simplex_vertex {
    wide_t at;
    uint32_t a, b;
} simplex_vertex_t;

typedef struct simplex {
    simplex_vertex_t vertices[4];
    uint32_t count;
} simplex_t;

typedef struct nearest {
    wide_t offset; // to the target
    double distance_sq;
    double weights[3];   // of the vertices, with a sum of 1
    uint8_t vertices[3]; // in rising order
    uint8_t count;
} nearest_t;

static inline nearest_t nearest_on_vertex(const wide_t *to_target, uint8_t i) {
    return (nearest_t){to_target[i], wide_dot(to_target[i], to_target[i]), {1, 0, 0}, {i, 0, 0}, 1};
}

static inline nearest_t nearest_on_edge(const wide_t *to_target, uint8_t i, uint8_t j) {
    const wide_t edge = wide_sub(to_target[i], to_target[j]);
    const double along = wide_dot(to_target[i], edge);
    const double length_sq = wide_dot(edge, edge);
    if (along <= 0) return nearest_on_vertex(to_target, i);
    if (along >= length_sq) return nearest_on_vertex(to_target, j);
    const double t = along / length_sq;
    const wide_t offset = wide_sub(to_target[i], wide_scale(edge, t));
    return (nearest_t){offset, wide_dot(offset, offset), {1 - t, t, 0}, {i, j, 0}, 2};
}

static inline void keep_nearer(nearest_t *best, nearest_t other) {
    if (other.distance_sq < best->distance_sq) *best = other;
}

// A vertex's weight is the share of the area that lies opposite it. Where one is negative, the nearest point
// may be on that opposite edge.
static inline void try_triangle(const wide_t *to_target, uint8_t i, uint8_t j, uint8_t k, nearest_t *best) {
    const wide_t first = wide_sub(to_target[i], to_target[j]);
    const wide_t second = wide_sub(to_target[i], to_target[k]);
    const wide_t normal = wide_cross(first, second);
    const double area = wide_dot(normal, normal);
    const wide_t turned = wide_cross(normal, to_target[i]);
    const double share_j = wide_dot(turned, second);
    const double share_k = -wide_dot(turned, first);
    const double share_i = area - share_j - share_k;
    const bool flat = area <= 1e-22 * wide_dot(first, first) * wide_dot(second, second);
    if (!flat && share_i >= 0 && share_j >= 0 && share_k >= 0) {
        const double inverse = 1 / area;
        const double height = wide_dot(normal, to_target[i]);
        keep_nearer(best, (nearest_t){wide_scale(normal, height * inverse),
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

// Drops the vertices that the nearest point does not need. The target is outside a tetrahedron, and nearest
// to a face that has its last vertex.
static inline nearest_t simplex_reduce(simplex_t *simplex, wide_t target) {
    wide_t to_target[4];
    to_target[0] = wide_sub(target, simplex->vertices[0].at);
    for (uint32_t i = 1; i < simplex->count; ++i)
        to_target[i] = wide_sub(target, simplex->vertices[i].at);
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
