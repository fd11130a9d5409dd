// The best separating axis of two cores with vertices, whether they are apart or overlap.
#pragma once

#include "collide/3d/placed_convex.h"

// The simplex cache has a word for each vertex of the simplex, with the low 16 bits of its two indices, and
// then their count. A truncated index still names a vertex, so it only makes a poor start.
enum { CACHED_COUNT = 3 };

static inline uint32_t cache_vertices(uint32_t a, uint32_t b) {
    return a << 16U | (b & 0xFFFFU);
}

static inline uint32_t cached_vertex_a(uint32_t word, const geometry_t *a) {
    return min_u32(word >> 16U, core_vertex_count(a) - 1);
}

static inline uint32_t cached_vertex_b(uint32_t word, const geometry_t *b) {
    return min_u32(word & 0xFFFFU, core_vertex_count(b) - 1);
}

// Returns the witness along the best axis, starting from the pair's cache and updating it. Beyond the margin,
// the witness has only its normal and a lower bound on the distance.
witness_t find_separating_axis(const pair_t *pair, const placed_pair_t *placed);
