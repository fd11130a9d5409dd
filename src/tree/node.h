// Operations on BVH nodes, shared by the code that edits trees and the code that builds them.
#pragma once

#include "tree/tree.h"

// Adds an empty node and returns its index. Room for it must have been reserved.
uint32_t tree_add_node(tree_t *tree);

// Adds a child to a node that is not full.
void tree_attach(tree_t *tree, uint32_t parent, uint32_t child, aabb_t box);

static inline bool tree_has_leaf(const tree_t *tree, uint32_t leaf) {
    if (leaf >= tree->leaf_locations.count) return false;
    const uint32_t index = tree->leaf_locations.data[leaf] / TREE_WIDTH;
    const uint32_t slot = tree->leaf_locations.data[leaf] % TREE_WIDTH;
    return index < tree->nodes.count && slot < tree->nodes.data[index].count &&
           tree->nodes.data[index].children[slot] == (leaf | TREE_LEAF_BIT);
}

static inline void node_set_box(tree_node_t *node, uint32_t slot, aabb_t box) {
    for (int axis = 0; axis < DIM; ++axis) {
        node->bounds[0][axis][slot] = vec_at(box.low, axis);
        node->bounds[1][axis][slot] = vec_at(box.high, axis);
    }
}

// Returns the union of a node's boxes. A pairwise reduction, unlike a running one, lets the compiler use
// vectors.
static inline aabb_t node_box(const tree_node_t *node) {
    float corners[2][DIM];
    for (int axis = 0; axis < DIM; ++axis) {
        float low[4];
        float high[4];
        for (int i = 0; i < 4; ++i) {
            low[i] = min_float(node->bounds[0][axis][i], node->bounds[0][axis][i + 4]);
            high[i] = max_float(node->bounds[1][axis][i], node->bounds[1][axis][i + 4]);
        }
        corners[0][axis] = min_float(min_float(low[0], low[2]), min_float(low[1], low[3]));
        corners[1][axis] = max_float(max_float(high[0], high[2]), max_float(high[1], high[3]));
    }
    return (aabb_t){vec_load(corners[0]), vec_load(corners[1])};
}

static inline void node_clear(tree_node_t *node) {
    for (uint32_t slot = 0; slot < TREE_WIDTH; ++slot)
        node_set_box(node, slot, aabb_empty());
    node->count = 0;
}

// Returns twice a box's centre, which sorts as the centre does and saves a multiplication.
static inline vec_t box_middle(aabb_t box) {
    return vec_add(box.low, box.high);
}
