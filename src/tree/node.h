// What editing and building a tree share.
#pragma once

#include "tree/tree.h"

// An empty node, for which there must be room.
uint32_t tree_add_node(tree_t *tree);

// Adds a child to a node that is not full.
void tree_attach(tree_t *tree, uint32_t parent, uint32_t child, aabb_t box);

static inline void node_set_box(tree_node_t *node, uint32_t slot, aabb_t box) {
    for (int axis = 0; axis < DIM; ++axis) {
        node->bounds[0][axis][slot] = vec_at(box.low, axis);
        node->bounds[1][axis][slot] = vec_at(box.high, axis);
    }
}

// Halving the slots, instead of running through them, lets the compiler use vectors.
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

// Twice the centre.
static inline vec_t box_middle(aabb_t box) {
    return vec_add(box.low, box.high);
}
