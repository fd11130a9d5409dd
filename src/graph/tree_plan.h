// The plan for trees of joints: how their nodes are batched over SIMD lanes and threads.
//
// A forest is some whole trees of one group, which one worker solves with no barrier. Its batches are in an
// order in which children come before their parents, and each holds nodes of one kind. A node may share a
// batch with its child, so that a single long chain fills the lanes too. The part of a sweep that passes from
// node to node is then repeated, and each repetition makes one more generation right.
//
// A group numbers its nodes by their places in its batches, and its trees too. Both start at FIRST_NODE.
#pragma once

#include "graph/tree_shapes.h"

// A support is a contact between a node's body and the ground. A group numbers those from 1 too.
enum { NO_SUPPORT = 0 };

typedef struct support_link {
    uint32_t run, place; // the contact's run in the plan, and its place in that
    uint32_t side;       // which of its bodies is the node's
    uint32_t next;       // of the same body
} support_link_t;

// One lane of a batch, beside its plan_entry_t. That has the joint's index, and the slots of its two ends as
// PARENT and CHILD. In a padding lane all of this is zero.
typedef struct node_links {
    uint32_t parent, last_child, sibling;
    uint32_t tree;
    uint32_t support : 31;
    uint32_t side : 1; // which of the joint's bodies is the child
} node_links_t;

typedef struct node_run {
    size_t offset;  // of the batch in the group's memory
    uint32_t parts; // of all its joints: see joint_traits_t
    uint8_t kind;
    uint8_t count;                      // of the lanes in use
    uint8_t depth;                      // the repetitions that a sweep needs
    uint8_t supported, stiff, grounded; // a bit for each lane that has supports, or whose tree is stiff, or
                                        // has a joint for its root
    bool has_rows;                      // some lane's tree does
    bool has_children, has_siblings, has_ground; // in some lane; the last, as its parent
} node_run_t;

typedef struct forest {
    uint32_t first_run, run_count;
    uint32_t first_tree, tree_count;
    bool has_general; // it has a node of NODE_GENERAL or after, as any joint that can break is
} forest_t;

// Some trees of a forest that have one shape, and are packed together.
typedef struct bundle {
    const shaped_tree_t *tree;     // the first
    const shape_node_t *nodes;     // of the shape
    const uint32_t *first_members; // of each tree
    uint32_t first_tree, width;    // the number of the first, and how many there are
    uint32_t first_number;         // the index in `numbers` of its table
    uint32_t placed;               // how many of the shape's nodes have their lanes
} bundle_t;

typedef struct tree_plan {
    ARRAY(forest_t) forests;
    ARRAY(node_run_t) runs;
    ARRAY(node_links_t) links;      // by lane
    uint32_t first_entry;           // the plan's entry for the first lane
    ARRAY(support_link_t) supports; // group by group, each with a spare for NO_SUPPORT
    indices_t order, first_members; // of the shaped trees, group by group
    ARRAY(bundle_t) bundles;        // of one forest
    indices_t numbers;              // of that forest's nodes
    indices_t node_of_slot;         // of one group; NO_NODE for a dynamic body that is in no tree
} tree_plan_t;

#define FOR_EACH_BUNDLE(bundle, plan)                                                                        \
    for (bundle_t * (bundle) = (plan)->bundles.data;                                                         \
         (bundle) < (plan)->bundles.data + (plan)->bundles.count; ++(bundle))
