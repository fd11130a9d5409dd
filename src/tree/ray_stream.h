// Many rays through trees at once. One ray alone spends most of its time waiting for loads and mispredicted
// branches.
#pragma once

#include "math/simd.h"
#include "tree/tree.h"

enum { RAY_STREAM_SIZE = 64, RAY_STREAM_MAX_LEAF_HITS = 128 };

typedef struct tree_ray {
    float origin[4], translation[4]; // padded, to be read in fours
} tree_ray_t;

typedef struct tree_rays {
    uint32_t count;
    uint64_t lost; // a bit for each ray whose stack ran out, so that it may have missed leaves
    tree_ray_t rays[RAY_STREAM_SIZE];
    const tree_node_t *nodes[RAY_STREAM_SIZE]; // of a tree that has a leaf
    float limits[RAY_STREAM_SIZE];             // the fraction beyond which it need not look
} tree_rays_t;

static inline void tree_ray_set(tree_ray_t *ray, vec_t origin, vec_t translation) {
    *ray = (tree_ray_t){0};
    vec_store(ray->origin, origin);
    vec_store(ray->translation, translation);
}

// Ray `rays[i]` crosses the box of `leaves[i]`, which has its TREE_LEAF_BIT.
typedef struct meetings {
    uint32_t count;
    uint32_t rays[RAY_STREAM_MAX_LEAF_HITS], leaves[RAY_STREAM_MAX_LEAF_HITS];
} leaf_hits_t;

// Tests the leaves, and may lower the rays' limits.
typedef void tree_met_fn(void *context, leaf_hits_t *meetings);

// Finds the leaves that each ray crosses, the nearer ones mostly first.
typedef void tree_trace_fn(tree_rays_t *rays, tree_met_fn *met, void *context);

#define DECLARE_TREE_TRACE(id, path) tree_trace_fn DIM_SYMBOL(tree_trace_##path);
FOR_EACH_PATH(DECLARE_TREE_TRACE)

#define tree_trace_for DIM_SYMBOL(tree_trace_for)
tree_trace_fn *tree_trace_for(ed_simd path);
