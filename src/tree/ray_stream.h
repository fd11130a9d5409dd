// Ray streams: batched ray casts through BVHs. A single ray spends most of its time waiting for loads and
// mispredicted branches, which a batch overlaps or avoids.
#pragma once

#include "math/simd.h"
#include "tree/tree.h"

enum { RAY_STREAM_SIZE = 64, RAY_STREAM_MAX_LEAF_HITS = 128 };

typedef struct tree_ray {
    float origin[4], translation[4]; // padded for four-wide loads
} tree_ray_t;

typedef struct tree_rays {
    uint32_t count;
    uint64_t lost; // a bit for each ray whose stack overflowed, so that it may have missed leaves
    tree_ray_t rays[RAY_STREAM_SIZE];
    const tree_node_t *nodes[RAY_STREAM_SIZE]; // each ray's tree, which must have a leaf
    float limits[RAY_STREAM_SIZE];             // each ray's maximum fraction
} tree_rays_t;

static inline void tree_ray_set(tree_ray_t *ray, vec_t origin, vec_t translation) {
    *ray = (tree_ray_t){0};
    vec_store(ray->origin, origin);
    vec_store(ray->translation, translation);
}

// A list of candidate hits: ray `rays[i]` crosses the box of `leaves[i]`, which still has its TREE_LEAF_BIT.
typedef struct leaf_hits {
    uint32_t count;
    uint32_t rays[RAY_STREAM_MAX_LEAF_HITS], leaves[RAY_STREAM_MAX_LEAF_HITS];
} leaf_hits_t;

// Tests the rays against the leaves' contents, and may lower the rays' limits.
typedef void leaf_hits_fn(void *context, leaf_hits_t *hits);

// Finds the leaves that each ray crosses, mostly nearest first.
typedef void tree_trace_fn(tree_rays_t *rays, leaf_hits_fn *test_leaves, void *context);

#define DECLARE_TREE_TRACE(id, path) tree_trace_fn DIM_SYMBOL(tree_trace_##path);
FOR_EACH_PATH(DECLARE_TREE_TRACE)

#define tree_trace_for DIM_SYMBOL(tree_trace_for)
tree_trace_fn *tree_trace_for(ed_simd path);
