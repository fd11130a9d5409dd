// Tests AABBs against triangle meshes in a batch, only as far as the leaves of their BVHs. That shows cheaply
// that a shape is in the open.
#pragma once

#include "geometry/trimesh/trimesh.h"
#include "tree/box_batch.h"

typedef struct mesh_box_batch {
    uint32_t count;
    box_query_t queries[BOX_BATCH_SIZE];
    uint8_t items[BOX_BATCH_SIZE]; // the caller's number for each query, below 64
} mesh_box_batch_t;

// `box` is in the mesh shape's frame.
static inline void mesh_boxes_add(mesh_box_batch_t *batch, uint32_t item, const geometry_t *trimesh,
                                  aabb_t box) {
    ASSERT(batch->count < BOX_BATCH_SIZE && item < 64);
    batch->items[batch->count] = (uint8_t)item;
    batch->queries[batch->count++] =
        (box_query_t){trimesh->mesh->tree.nodes.data, trimesh_unscale_box(trimesh, box)};
}

// Returns a bit for each item whose box may overlap a facet, and empties the batch.
#define mesh_boxes_test DIM_SYMBOL(mesh_boxes_test)
uint64_t mesh_boxes_test(mesh_box_batch_t *batch, ed_simd path);
