// The dynamic tree: an AABB tree, or bounding volume hierarchy (BVH) with eight children to a node, whose
// boxes are tested together in SIMD lanes. The broad phase, queries and triangle meshes all use it.
//
// Leaves are small integers that the owner chooses. Edits are local: a full node splits as in an R-tree, and
// a moved leaf stays in its node, whose ancestors are refitted. Edits degrade the tree, and a rebuild
// restores its quality. No result may depend on the tree's shape.
#pragma once

#include "base/registry.h"
#include "math/math.h"
#include "tree/names.h"

// A rebuild leaves a height below 32. Only a split of the root adds to the height, and each such split takes
// four times as many insertions as the last.
enum { TREE_WIDTH = 8, TREE_MAX_HEIGHT = 64 };

#define TREE_LEAF_BIT 0x80000000U

// A node's children are packed at the front, and its other slots hold empty boxes. The root is node 0. The
// location of a node or a leaf is its parent's index times TREE_WIDTH, plus its slot in that parent.
typedef struct tree_node {
    float bounds[2][DIM][TREE_WIDTH]; // the low corners, then the high ones
    uint32_t children[TREE_WIDTH];    // a node, or a leaf with TREE_LEAF_BIT
    uint32_t count;
    uint32_t location; // NO_INDEX for the root; in a free node, the next free node
    uint32_t stale;    // a bit for each child node whose box awaits a refit
    uint32_t padding[5];
} tree_node_t;

typedef struct tree {
    ARRAY(tree_node_t) nodes;
    indices_t leaf_locations; // the location of each leaf
    struct {
        uint32_t first_free; // the head of the list of free nodes, or 0
        uint32_t leaf_count;
        uint32_t height; // an upper bound
        uint32_t degradation;
    } state;
} tree_t;

enum { TREE_REGISTRY_ENTRIES = 3 }; // the number that tree_register adds
void tree_register(tree_t *tree, registry_t *registry);

// Reserves room to insert `count` leaves, all below `leaf_limit`. Returns false when out of memory.
bool tree_reserve(heap_t *heap, tree_t *tree, uint32_t count, uint32_t leaf_limit);
void tree_insert(tree_t *tree, uint32_t leaf, aabb_t box);
void tree_remove(tree_t *tree, uint32_t leaf);

// Gives a leaf a new box. After any number of moves, tree_refit must be called before any other use of the
// tree.
void tree_move(tree_t *tree, uint32_t leaf, aabb_t box);
void tree_refit(tree_t *tree);

// A child and its box. `leaf` is encoded as in a node's `children`.
typedef struct tree_item {
    aabb_t box;
    uint32_t leaf;
} tree_item_t;

typedef struct tree_scratch {
    ARRAY(tree_item_t) items;
    keys_t keys, spare_keys;
} tree_scratch_t;

void tree_scratch_register(tree_scratch_t *scratch, registry_t *registry);

// A move adds 1 to a tree's degradation, and an insertion or a removal adds this much.
enum { TREE_EDIT_DEGRADATION = 8 };

// Whether the tree is due for a rebuild. At this threshold, rebuilding costs less than the edits did.
static inline bool tree_needs_rebuild(const tree_t *tree) {
    return tree->state.degradation > 2 * tree->state.leaf_count + 16;
}

// Rebuilds the tree from its leaves. Does nothing when out of memory, since the old tree is slower but
// correct.
void tree_rebuild(heap_t *heap, tree_t *tree, tree_scratch_t *scratch);

// Whether all the tree's links agree, and each node's box contains its children.
bool tree_is_valid(const tree_t *tree);

static inline aabb_t tree_slot_box(const tree_node_t *node, uint32_t slot) {
    float corners[2][DIM];
    for (int axis = 0; axis < DIM; ++axis) {
        corners[0][axis] = node->bounds[0][axis][slot];
        corners[1][axis] = node->bounds[1][axis][slot];
    }
    return (aabb_t){vec_load(corners[0]), vec_load(corners[1])};
}

static inline aabb_t tree_leaf_box(const tree_t *tree, uint32_t leaf) {
    const uint32_t location = tree->leaf_locations.data[leaf];
    return tree_slot_box(&tree->nodes.data[location / TREE_WIDTH], location % TREE_WIDTH);
}
