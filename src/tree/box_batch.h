// A batch of AABB overlap queries, which go down their trees together, a level at a time. No branch depends
// on what a box overlaps, and the queries' cache misses overlap.
#pragma once

#include "math/simd.h"
#include "tree/tree.h"

enum { BOX_BATCH_SIZE = 64, MAX_BOX_HITS = 128 };

typedef struct box_query {
    const tree_node_t *nodes; // of a tree that has leaves
    aabb_t box;
} box_query_t;

typedef struct box_hits {
    uint32_t count;
    uint32_t leaves[MAX_BOX_HITS];
    uint8_t queries[MAX_BOX_HITS]; // the query that found each leaf
} box_hits_t;

typedef void box_hits_fn(void *context, const box_hits_t *hits);

// A kernel that finds the leaves that overlap or touch each of up to BOX_BATCH_SIZE boxes. Where a tree's
// leaves are all at one depth, as a mesh's are, a query gets them from left to right, whatever else is in the
// batch.
typedef void tree_overlap_batch_fn(const box_query_t *queries, uint32_t count, box_hits_fn *found,
                                   void *context);

#define DECLARE_OVERLAP_BATCH(id, path) tree_overlap_batch_fn DIM_SYMBOL(tree_overlap_batch_##path);
FOR_EACH_PATH(DECLARE_OVERLAP_BATCH)

// Returns the kernel for an instruction set, which must be available.
#define tree_overlap_batch_for DIM_SYMBOL(tree_overlap_batch_for)
tree_overlap_batch_fn *tree_overlap_batch_for(ed_simd path);
