// Sorts the trees of joints by shape, so that the plan can batch trees of one shape side by side.
//
// A shape is all of a tree but which bodies and joints it is made of. Most scenes have many trees of a few
// shapes, such as ragdolls, vehicles and chains.
#pragma once

#include "graph/joint_trees.h"

// Nodes are numbered from 1, so that 0 is none.
enum { NO_NODE = 0, FIRST_NODE = 1 };

enum { PARENT, CHILD }; // the two ends of a node's joint

// A joint_node_t with numbers that count from the start of its shape. Those go by height, and then by kind.
typedef struct shape_node {
    uint32_t parent, last_child, sibling;
    uint32_t height;
    uint32_t parts;
    uint16_t kind, side;
} shape_node_t;

// What one tree has at a node of its shape.
typedef struct shape_member {
    uint32_t joint;    // the index of its edge; 0 for NODE_FREE
    uint32_t awake[2]; // of the PARENT and the CHILD
} shape_member_t;

typedef struct shaped_tree {
    uint32_t shape;        // the index in `nodes` at which it starts; the same for like trees
    uint32_t first_member; // and in `members`
    uint32_t size;
    uint32_t awake; // of one of its bodies
    bool has_rows, is_stiff, is_grounded;
} shaped_tree_t;

typedef struct tree_shapes {
    ARRAY(shaped_tree_t) trees; // those of one shape are together
    ARRAY(shape_node_t) nodes;
    ARRAY(shape_member_t) members;
    indices_t by_height; // the joint nodes, the lowest first
    indices_t places;    // of each joint node, in `nodes` and `members`
    keys_t keys;         // the hash of each tree's shape and its root, and as many spares
} tree_shapes_t;

void tree_shapes_register(tree_shapes_t *shapes, registry_t *scratch);

// Finds the shapes of the trees that were found for `joints`. Returns false when out of memory.
bool tree_shapes_find(heap_t *heap, tree_shapes_t *shapes, const joint_trees_t *trees,
                      const constraint_t *joints);
