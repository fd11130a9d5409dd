// Convex shapes placed in a's axes about b's origin, and the support functions of their cores.
#pragma once

#include "collide/pair.h"
#include "geometry/primitives/support.h"

typedef struct placed_convex {
    const geometry_t *geometry;
    basis_t basis;
    vec_t origin;
} placed_convex_t;

typedef struct placed_pair {
    placed_convex_t a, b;
} placed_pair_t;

// Two vertices of a core, which may be the same one.
typedef struct vertex_set {
    uint32_t first, second;
} vertex_set_t;

// The witness of two cores: where they are closest, or overlap most along the best axis.
typedef struct witness {
    vec_t normal; // from a towards b
    vec_t on_b;
    float distance;    // between the cores; minus the depth where they overlap
    vertex_set_t a, b; // the vertex, edge or diagonal of each hull that touches
} witness_t;

static inline uint32_t edge_feature_between(uint32_t from, uint32_t to) {
    return edge_feature(181 * min_u32(from, to) + max_u32(from, to));
}

static inline placed_pair_t place_pair(const pair_t *pair) {
    return (placed_pair_t){{pair->a, {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, vec_neg(pair->b_in_a.position)},
                           {pair->b, rot_to_basis(pair->b_in_a.rotation), {0, 0, 0}}};
}

static inline vec_t placed_point(const placed_convex_t *convex, vec_t local) {
    return vec_add(convex->origin, basis_apply(&convex->basis, local));
}

static inline bool is_smooth(const geometry_t *geometry) {
    return geometry->type == ED_GEOMETRY_CYLINDER || geometry->type == ED_GEOMETRY_CONE;
}

// Returns the component of `direction` across the y axis, normalised.
static inline vec_t radial_direction(vec_t direction) {
    return vec_normalize_or((vec_t){direction.x, 0, direction.z}, (vec_t){1, 0, 0});
}

// ---- Cores with vertices: all but the smooth ones. Bit k of a box's vertex is set on the + side of axis k.

static inline uint32_t core_vertex_count(const geometry_t *geometry) {
    switch (geometry->type) {
    case ED_GEOMETRY_HULL: return geometry->hull->vertex_count;
    case ED_GEOMETRY_BOX: return 8;
    case ED_GEOMETRY_CAPSULE: return 2;
    default: return 1;
    }
}

static inline vec_t core_vertex(const geometry_t *geometry, uint32_t index) {
    ASSERT(geometry->type != ED_GEOMETRY_HULL || index < geometry->hull->vertex_count);
    static const vec_t signs[8] = {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1},
                                   {-1, -1, 1},  {1, -1, 1},  {-1, 1, 1},  {1, 1, 1}};
    switch (geometry->type) {
    case ED_GEOMETRY_HULL: return geometry->hull->vertices[index];
    case ED_GEOMETRY_BOX: return vec_mul(geometry->half, signs[index]);
    case ED_GEOMETRY_CAPSULE: return (vec_t){0, geometry->half.y * signs[index].x, 0};
    default: return vec_splat(0);
    }
}

// Returns a hull's support vertex, by hill climbing along edges from `best`. On a convex hull a local maximum
// is the global one. A fine hull is climbed in doubles, since its vertices may be too close for floats to
// order.
static inline uint32_t hull_climb(const hull_t *hull, vec_t direction, uint32_t best) {
    // The doubling is for GCC 12, whose vectoriser drops a rounding to floats that is at once widened again.
    if (hull->vertex_count > 32) return hull_top_vertex(hull, dvec_from(vec_scale(direction, 2)), best);
    const vec_t *vertices = hull->vertices;
    float highest = vec_dot(direction, vertices[best]);
    for (uint32_t from = NO_INDEX; from != best;) { // each round rises, so none repeats
        from = best;
        const uint32_t *end = hull->neighbors + hull->vertex_neighbors[from + 1];
        for (const uint32_t *next = hull->neighbors + hull->vertex_neighbors[from]; next < end; ++next) {
            const uint32_t vertex = *next;
            const float height = vec_dot(direction, vertices[vertex]);
            best = height > highest ? vertex : best;
            highest = max_float(height, highest);
        }
    }
    return best;
}

// Returns the support vertex: the farthest along `direction`, which is in the shape's frame. `hint` is a
// vertex near it.
static inline uint32_t farthest_vertex(const geometry_t *geometry, vec_t direction, uint32_t hint) {
    switch (geometry->type) {
    case ED_GEOMETRY_HULL: return hull_climb(geometry->hull, direction, hint);
    case ED_GEOMETRY_BOX:
        return (uint32_t)(direction.x > 0) | (uint32_t)(direction.y > 0) << 1U |
               (uint32_t)(direction.z > 0) << 2U;
    case ED_GEOMETRY_CAPSULE: return direction.y > 0;
    default: return 0;
    }
}
