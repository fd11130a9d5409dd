// Kernels for a ball or a capsule against a ball, a capsule or a box. Most such pairs in a moving pile are
// apart, and need nothing but a bound on their gap. The others need their manifolds.
#pragma once

#include "contact/names.h"
#include "world/world.h"

typedef struct core_pair {
    const shape_collision_t *a, *b;
    const pair_pose_t *pose;
} core_pair_t;

static inline float core_pair_margin(const core_pair_t *pair) {
    return min_float(pair->a->margin, pair->b->margin);
}

// Whether the kernels take two geometries in this order.
static inline bool is_core_pair(const geometry_t *a, const geometry_t *b) {
    return (b->radius > 0) & ((a->radius > 0) | (a->type == ED_GEOMETRY_BOX));
}

// A kernel that writes a lower bound on the distance between each pair's shapes. It is exact for two with
// radii that are apart. `gaps` must have room for `count` rounded up to a multiple of eight.
typedef void core_gaps_fn(const core_pair_t *pairs, uint32_t count, float *gaps);

// A kernel that finds what collide_shapes would, and returns a bit for each pair that it has done. It leaves
// those whose cores touch. `manifolds` must have room for MAX_CORE_MANIFOLDS.
enum { MAX_CORE_MANIFOLDS = 32 };
typedef uint32_t core_manifolds_fn(const core_pair_t *pairs, uint32_t count, manifold_t *manifolds);

#define DECLARE_CORE_KERNELS(id, path)                                                                       \
    core_gaps_fn DIM_SYMBOL(core_gaps_##path);                                                               \
    core_manifolds_fn DIM_SYMBOL(core_manifolds_##path);
FOR_EACH_PATH(DECLARE_CORE_KERNELS)

// These return the kernels for an instruction set, which must be available.
core_gaps_fn *core_gaps_for(ed_simd path);
core_manifolds_fn *core_manifolds_for(ed_simd path);
