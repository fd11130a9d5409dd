#include "contact/path_batch.h"

void path_batch_search(const world_t *world, const path_batch_t *batch, uint32_t trees,
                       float kinematic_margin, box_hits_fn *found, void *context) {
    for (; trees && batch->count; trees &= trees - 1) {
        const tree_t *tree = &world->shapes.trees[lowest_bit(trees)];
        if (!tree->state.leaf_count) continue;
        const float margin = lowest_bit(trees) == TREE_KINEMATIC ? kinematic_margin : 0;
        box_query_t queries[BOX_BATCH_SIZE];
        for (uint32_t i = 0; i < batch->count; ++i)
            queries[i] = (box_query_t){tree->nodes.data, aabb_inflate(batch->boxes[i], margin)};
        tree_overlap_batch_for(world->simd)(queries, batch->count, found, context);
    }
}
