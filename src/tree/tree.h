// A bounding-volume tree with eight children to a node, whose boxes are tested in lanes.
//
// Leaves are small integers that the owner chooses. Edits are local: a full node splits as in an R-tree, and
// a moved leaf stays in its node. They wear the tree's quality down, and a rebuild restores it. No result may
// depend on the tree's shape.
#pragma once

#include "base/registry.h"
#include "math/math.h"
#include "tree/names.h"

// A rebuild leaves a height below 32, and only a split of the root adds to it, for which the number of
// insertions since must grow fourfold.
enum { TREE_WIDTH = 8, TREE_MAX_HEIGHT = 64 };

#define TREE_LEAF_BIT 0x80000000U

// The children are packed at the front, and the other slots hold empty boxes. The root is node 0.
typedef struct tree_node {
    float bounds[2][DIM][TREE_WIDTH]; // the low corners, then the high ones
    uint32_t children[TREE_WIDTH];    // a node, or a leaf with TREE_LEAF_BIT
    uint32_t count;
    uint32_t seat;  // its parent times TREE_WIDTH plus its slot there; for an unused node, the next one
    uint32_t stale; // a bit for each child node whose box awaits a refit
    uint32_t padding[5];
} tree_node_t;

typedef struct tree {
    ARRAY(tree_node_t) nodes;
    indices_t seats; // by leaf
    struct {
        uint32_t first_unused; // 0 for none
        uint32_t leaf_count;
        uint32_t height; // an upper bound
        uint32_t wear;
    } state;
} tree_t;

enum { TREE_REGISTRY_ENTRIES = 3 }; // that tree_register adds
void tree_register(tree_t *tree, registry_t *registry);

// Makes room to insert `count` leaves, all below `leaf_limit`.
bool tree_reserve(heap_t *heap, tree_t *tree, uint32_t count, uint32_t leaf_limit);
void tree_insert(tree_t *tree, uint32_t leaf, aabb_t box);
void tree_remove(tree_t *tree, uint32_t leaf);

// After any number of moves, tree_refit must come before anything else.
void tree_move(tree_t *tree, uint32_t leaf, aabb_t box);
void tree_refit(tree_t *tree);

typedef struct tree_item {
    aabb_t box;
    uint32_t leaf;
} tree_item_t;

typedef struct tree_scratch {
    ARRAY(tree_item_t) items;
    keys_t keys, spare_keys;
} tree_scratch_t;

void tree_scratch_register(tree_scratch_t *scratch, registry_t *registry);

// The wear of a move is 1 and that of an insertion or removal this much.
enum { TREE_EDIT_WEAR = 8 };

// At this rate, rebuilding costs less than the edits did.
static inline bool tree_is_worn(const tree_t *tree) {
    return tree->state.wear > 2 * tree->state.leaf_count + 16;
}

// Does nothing when out of memory: the old tree is slower, but right.
void tree_rebuild(heap_t *heap, tree_t *tree, tree_scratch_t *scratch);

// Whether links and boxes agree throughout.
bool tree_is_sound(const tree_t *tree);

static inline aabb_t tree_slot_box(const tree_node_t *node, uint32_t slot) {
    float corners[2][DIM];
    for (int axis = 0; axis < DIM; ++axis) {
        corners[0][axis] = node->bounds[0][axis][slot];
        corners[1][axis] = node->bounds[1][axis][slot];
    }
    return (aabb_t){vec_load(corners[0]), vec_load(corners[1])};
}

static inline aabb_t tree_leaf_box(const tree_t *tree, uint32_t leaf) {
    const uint32_t seat = tree->seats.data[leaf];
    return tree_slot_box(&tree->nodes.data[seat / TREE_WIDTH], seat % TREE_WIDTH);
}
