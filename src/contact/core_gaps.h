// A quick test of whether a ball or a capsule is apart from a ball, a capsule or a box. Most such pairs in a
// moving pile are, and need nothing but a new recycle distance.
#pragma once

#include "contact/names.h"
#include "world/world.h"

typedef struct core_pair {
    const shape_collision_t *a, *b;
    const pair_pose_t *pose;
} core_pair_t;

// Whether the kernel takes two geometries in this order.
static inline bool has_core_gap(const geometry_t *a, const geometry_t *b) {
    return b->radius > 0 && (a->radius > 0 || a->type == ED_GEOMETRY_BOX);
}

// A kernel that writes a lower bound on the distance between each pair's shapes. It is exact for two with
// radii that are apart. `gaps` must have room for `count` rounded up to a multiple of eight.
typedef void core_gaps_fn(const core_pair_t *pairs, uint32_t count, float *gaps);

#define DECLARE_CORE_GAPS(id, path) core_gaps_fn DIM_SYMBOL(core_gaps_##path);
FOR_EACH_PATH(DECLARE_CORE_GAPS)

// Returns the kernel for an instruction set, which must be available.
core_gaps_fn *core_gaps_for(ed_simd path);
