// Divides the joints into trees, which are solved directly, and the rest, which are left to iteration.
//
// Each set of jointed dynamic bodies gets a spanning tree. Its root is a joint to the ground, which is any
// body that is not dynamic, or else its most locked body, or else its middle one. A further joint to the
// ground is a leaf. A joint that closes a loop of dynamic bodies is left out, and so is all of a large net
// but for what hangs from it.
//
// The trees follow from the workload alone, so results do not depend on the plan.
#pragma once

#include "graph/islands.h"

// How a node is joined to its parent.
typedef enum node_kind {
    NODE_FREE, // a root with no joint
    NODE_BALL,
    NODE_HINGE,
    NODE_FIXED,
    NODE_GENERAL,     // any other joint, and any that can break
    NODE_GROUND_LOOP, // the node is the ground, and its joint closes a loop through that
    NODE_KIND_COUNT
} node_kind_t;

// The classes of joints, in the order in which a spanning tree takes them.
enum {
    PRIORITY_DRIVEN,
    PRIORITY_PLAIN,
    PRIORITY_SLIDING,
    PRIORITY_LOOSE,
    PRIORITY_COUNT,
    PRIORITY_NEVER = PRIORITY_COUNT
};

// What the trees need to know of a joint.
typedef struct joint_traits {
    uint32_t parts; // a bit for each axis or drive, which needs memory in a batch
    uint16_t kind, priority;
} joint_traits_t;

// A body and the joint to its parent. Nodes are named by their indices, and NO_INDEX is none.
typedef struct joint_node {
    uint32_t joint;               // from the workload's first; NO_INDEX for NODE_FREE
    uint32_t awake;               // of the body; for NODE_GROUND_LOOP, of the parent's
    uint32_t parent;              // none for a root
    uint32_t last_child, sibling; // the children are a list, from the last back
    uint32_t root;
    uint32_t height; // greater than that of its last child and of its sibling
    uint32_t size;   // for a root: how many nodes the tree has
    uint8_t kind;
    uint8_t side;  // which of the joint's bodies is the node
    bool has_rows; // for a root: the tree has a joint that is driven, general or a ground loop
    bool is_stiff; // for a root: it has such a joint, or a fixed one
} joint_node_t;

// What is known of an awake body while the trees are found.
typedef struct tree_body {
    uint32_t set;            // its union-find parent
    uint32_t size, loops;    // of the set; valid at its representative
    uint32_t root_joint;     // likewise
    uint32_t most_locked;    // likewise: an index in `locked`, or NO_INDEX
    uint32_t degree, joints; // how many joints it has left, and the exclusive or of their constraints
    uint32_t last_child;
} tree_body_t;

// A jointed body with axis locks. A higher rank holds it more firmly.
typedef struct locked_body {
    uint32_t awake, rank;
    uint32_t peers; // for the most locked of a set: how many of its bodies have this rank
} locked_body_t;

// How a body is jointed. A tree is rigid, so only the contacts of its bodies deflect. A free tree has no
// joint to the ground.
enum { JOINTS_NONE, JOINTS_IN_FREE_TREE, JOINTS_IN_GROUNDED_TREE, JOINTS_IN_LOOP };

static inline bool jointing_is_tree(uint32_t jointing) {
    return jointing == JOINTS_IN_FREE_TREE || jointing == JOINTS_IN_GROUNDED_TREE;
}

typedef struct joint_trees {
    ARRAY(joint_node_t) nodes;    // each comes after its children and its sibling
    ARRAY(joint_traits_t) traits; // by joint, from the workload's first
    ARRAY(locked_body_t) locked;
    ARRAY(tree_body_t) bodies;
    bytes_t jointings; // by awake index; empty if there are no joints
    indices_t looped;  // a body of each loop that passes through a tree, as an awake index
    indices_t queue, roots;
    uint32_t first_iterated; // every joint before this one is in a tree
} joint_trees_t;

void joint_trees_register(joint_trees_t *trees, registry_t *scratch);

// Finds the trees of the workload's joints, and sets their `is_in_tree`. The assemblies must have been found,
// and `traits` and `locked` filled. Returns false when out of memory.
bool joint_trees_find(heap_t *heap, joint_trees_t *trees, const islands_t *islands, constraint_t *joints,
                      uint32_t count);

static inline uint32_t jointing_of(const joint_trees_t *trees, uint32_t awake) {
    return awake < trees->jointings.count ? trees->jointings.data[awake] : JOINTS_NONE;
}
