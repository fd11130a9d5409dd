// Spanning trees are found by union-find, and ordered by pruning their leaves. A leaf's one remaining joint
// is the exclusive or of all that it had, less those that have gone, so no body needs a list of them.
#include "graph/joint_trees.h"

// A set is a net if it has more bodies than this, and more than a loop for every NET_BODIES_PER_LOOP of them.
// A spanning tree would hold little of it, at several times the cost.
enum { MIN_NET_SIZE = 128, NET_BODIES_PER_LOOP = 4 };

typedef struct tree_finder {
    joint_trees_t *trees;
    tree_body_t *bodies;
    const islands_t *islands;
    constraint_t *joints;
    uint32_t joint_count, body_count;
} tree_finder_t;

#define FOR_EACH_JOINT(i, finder) for (uint32_t i = 0; (i) < (finder)->joint_count; ++(i))

void joint_trees_register(joint_trees_t *trees, registry_t *scratch) {
    REGISTER(scratch, trees->nodes);
    REGISTER(scratch, trees->traits);
    REGISTER(scratch, trees->locked);
    REGISTER(scratch, trees->bodies);
    REGISTER(scratch, trees->jointings);
    REGISTER(scratch, trees->looped);
    REGISTER(scratch, trees->queue);
    REGISTER(scratch, trees->roots);
}

static const joint_traits_t *traits_of(const tree_finder_t *finder, uint32_t joint) {
    return &finder->trees->traits.data[joint];
}

static bool is_ground(const tree_finder_t *finder, uint32_t joint, int side) {
    return value_at_body(&finder->islands->assembly_of_body, finder->joints[joint].awake[side]) == NO_INDEX;
}

static bool is_grounded(const tree_finder_t *finder, uint32_t joint) {
    return is_ground(finder, joint, 0) || is_ground(finder, joint, 1);
}

static uint32_t dynamic_end(const tree_finder_t *finder, uint32_t joint) {
    return finder->joints[joint].awake[is_ground(finder, joint, 0)];
}

// ---- Spanning trees

static uint32_t find_set(tree_body_t *bodies, uint32_t body) {
    while (bodies[body].set != body) {
        bodies[body].set = bodies[bodies[body].set].set;
        body = bodies[body].set;
    }
    return body;
}

static void reset_sets(const tree_finder_t *finder) {
    for (uint32_t i = 0; i < finder->body_count; ++i)
        finder->bodies[i] = (tree_body_t){
            .set = i, .size = 1, .root_joint = NO_INDEX, .most_locked = NO_INDEX, .last_child = NO_INDEX};
}

// Joins the sets of a joint's two dynamic bodies, and returns false if it closes a loop.
static bool join_sets(const tree_finder_t *finder, uint32_t joint) {
    const uint32_t a = find_set(finder->bodies, finder->joints[joint].awake[0]);
    const uint32_t b = find_set(finder->bodies, finder->joints[joint].awake[1]);
    tree_body_t *kept = &finder->bodies[min_u32(a, b)];
    tree_body_t *merged = &finder->bodies[max_u32(a, b)];
    kept->loops += a == b ? 1 : merged->loops;
    if (a == b) return false;
    merged->set = kept->set;
    kept->size += merged->size;
    return true;
}

static bool is_net(const tree_body_t *set) {
    return set->size > MIN_NET_SIZE && set->loops > set->size / NET_BODIES_PER_LOOP;
}

// Returns whether there is a net.
static bool span(const tree_finder_t *finder) {
    bool has_net = false;
    reset_sets(finder);
    for (uint32_t priority = 0; priority < PRIORITY_COUNT; ++priority) {
        FOR_EACH_JOINT(i, finder) {
            if (traits_of(finder, i)->priority != priority) continue;
            const bool is_kept = is_grounded(finder, i) || join_sets(finder, i);
            finder->joints[i].is_in_tree = is_kept;
            if (!is_kept)
                has_net |= is_net(&finder->bodies[find_set(finder->bodies, dynamic_end(finder, i))]);
        }
    }
    return has_net;
}

// ---- Pruning

static void link_body(const tree_finder_t *finder, uint32_t body, uint32_t joint) {
    ++finder->bodies[body].degree;
    finder->bodies[body].joints ^= joint;
}

static void link_bodies(const tree_finder_t *finder, uint32_t joint) {
    for (int side = 0; side < 2; ++side)
        link_body(finder, finder->joints[joint].awake[side], joint);
}

// Queues the leaves. A body that has the joint of a root is none until it has no other.
static void queue_leaves(const tree_finder_t *finder) {
    finder->trees->queue.count = 0;
    for (uint32_t i = 0; i < finder->body_count; ++i) {
        if (finder->bodies[i].degree == 1) PUSH(finder->trees->queue) = i;
    }
}

// Takes a leaf's joint from its other body, and queues that if it has become a leaf.
static void prune(const tree_finder_t *finder, uint32_t body) {
    const uint32_t joint = finder->bodies[body].joints;
    const uint32_t *ends = finder->joints[joint].awake;
    finder->bodies[body].degree = 0;
    if (is_grounded(finder, joint)) return;
    const uint32_t other = ends[ends[0] == body];
    finder->bodies[other].joints ^= joint;
    if (--finder->bodies[other].degree == 1) PUSH(finder->trees->queue) = other;
}

// Leaves to iteration each joint that, once a net's leaves have been pruned, has only the net and the ground
// at its ends. What remains of the spanning trees hangs from the net.
static void leave_out_nets(const tree_finder_t *finder) {
    FOR_EACH_JOINT(i, finder) {
        if (traits_of(finder, i)->priority != PRIORITY_NEVER && !is_grounded(finder, i) &&
            is_net(&finder->bodies[find_set(finder->bodies, dynamic_end(finder, i))]))
            link_bodies(finder, i);
    }
    queue_leaves(finder);
    for (uint32_t i = 0; i < finder->trees->queue.count; ++i)
        prune(finder, finder->trees->queue.data[i]);
    FOR_EACH_JOINT(i, finder) {
        bool is_in_net = true;
        for (int side = 0; side < 2; ++side)
            is_in_net &= is_ground(finder, i, side) || finder->bodies[finder->joints[i].awake[side]].degree;
        if (is_in_net) finder->joints[i].is_in_tree = false;
    }
    reset_sets(finder);
    FOR_EACH_JOINT(i, finder) {
        if (finder->joints[i].is_in_tree && !is_grounded(finder, i)) join_sets(finder, i);
    }
}

// ---- Nodes

static uint32_t height_above(const joint_trees_t *trees, uint32_t node) {
    return node == NO_INDEX ? 0 : trees->nodes.data[node].height + 1;
}

// Appends a node as the last child of the body `parent`, which may be NO_INDEX, and adopts its children.
static void add_node(const tree_finder_t *finder, joint_node_t node, uint32_t parent) {
    joint_trees_t *trees = finder->trees;
    const uint32_t index = trees->nodes.count;
    node.parent = NO_INDEX;
    node.last_child = node.kind == NODE_GROUND_LOOP ? NO_INDEX : finder->bodies[node.awake].last_child;
    node.sibling = parent == NO_INDEX ? NO_INDEX : finder->bodies[parent].last_child;
    node.height = max_u32(height_above(trees, node.last_child), height_above(trees, node.sibling));
    if (parent != NO_INDEX) finder->bodies[parent].last_child = index;
    for (uint32_t child = node.last_child; child != NO_INDEX; child = trees->nodes.data[child].sibling)
        trees->nodes.data[child].parent = index;
    PUSH(trees->nodes) = node;
}

// Gives each tree the first of its joints to the ground as its root, and makes leaves of the others.
static void add_ground_joints(const tree_finder_t *finder) {
    FOR_EACH_JOINT(i, finder) {
        if (!finder->joints[i].is_in_tree || !is_grounded(finder, i)) continue;
        uint32_t *root = &finder->bodies[find_set(finder->bodies, dynamic_end(finder, i))].root_joint;
        if (*root == NO_INDEX || traits_of(finder, i)->priority < traits_of(finder, *root)->priority)
            *root = i;
    }
    FOR_EACH_JOINT(i, finder) {
        if (!finder->joints[i].is_in_tree) continue;
        const uint32_t body = dynamic_end(finder, i);
        if (!is_grounded(finder, i)) {
            link_bodies(finder, i);
        } else if (finder->bodies[find_set(finder->bodies, body)].root_joint == i) {
            link_body(finder, body, i);
        } else {
            const uint8_t side = is_ground(finder, i, 1);
            add_node(finder,
                     (joint_node_t){.joint = i, .awake = body, .kind = NODE_GROUND_LOOP, .side = side}, body);
        }
    }
}

// Along a locked axis a body has a vast mass. A sweep that handed that to a parent would round away the
// parent's own. So the most locked body of a free tree is kept for its root, by a link to no joint, unless
// all are locked alike.
static void hold_locked_roots(const tree_finder_t *finder) {
    locked_body_t *locked = finder->trees->locked.data;
    for (uint32_t i = 0; i < finder->trees->locked.count; ++i) {
        tree_body_t *set = &finder->bodies[find_set(finder->bodies, locked[i].awake)];
        if (set->most_locked == NO_INDEX || locked[i].rank > locked[set->most_locked].rank)
            set->most_locked = i;
        locked[set->most_locked].peers += locked[i].rank == locked[set->most_locked].rank;
    }
    for (uint32_t i = 0; i < finder->trees->locked.count; ++i) {
        const tree_body_t *set = &finder->bodies[find_set(finder->bodies, locked[i].awake)];
        if (set->most_locked == i && set->root_joint == NO_INDEX && locked[i].peers < set->size)
            link_body(finder, locked[i].awake, NO_INDEX);
    }
}

static void add_body(const tree_finder_t *finder, uint32_t body) {
    const uint32_t joint = finder->bodies[body].joints;
    if (!finder->bodies[body].degree || joint == NO_INDEX) {
        add_node(finder, (joint_node_t){.joint = NO_INDEX, .awake = body, .kind = NODE_FREE}, NO_INDEX);
        return;
    }
    const uint32_t *ends = finder->joints[joint].awake;
    const uint8_t side = ends[1] == body;
    add_node(
        finder,
        (joint_node_t){
            .joint = joint, .awake = body, .kind = (uint8_t)traits_of(finder, joint)->kind, .side = side},
        is_grounded(finder, joint) ? NO_INDEX : ends[!side]);
    prune(finder, body);
}

static void find_roots(const tree_finder_t *finder) {
    joint_node_t *nodes = finder->trees->nodes.data;
    for (uint32_t i = finder->trees->nodes.count; i-- > 0;) {
        joint_node_t *node = &nodes[i];
        node->root = node->parent == NO_INDEX ? i : nodes[node->parent].root;
        ++nodes[node->root].size;
        if (node->root == i) PUSH(finder->trees->roots) = i;
        if (node->kind >= NODE_GENERAL || (node->kind != NODE_FREE && traits_of(finder, node->joint)->parts))
            nodes[node->root].has_rows = true;
        nodes[node->root].is_stiff |= nodes[node->root].has_rows || node->kind == NODE_FIXED;
    }
}

static void find_jointings(const tree_finder_t *finder) {
    const joint_node_t *nodes = finder->trees->nodes.data;
    uint8_t *jointings = finder->trees->jointings.data;
    for (uint32_t i = 0; i < finder->trees->nodes.count; ++i)
        jointings[nodes[i].awake] =
            nodes[nodes[i].root].kind == NODE_FREE ? JOINTS_IN_FREE_TREE : JOINTS_IN_GROUNDED_TREE;
    FOR_EACH_JOINT(i, finder) {
        for (int side = 0; side < 2 && !finder->joints[i].is_in_tree; ++side) {
            if (!is_ground(finder, i, side)) jointings[finder->joints[i].awake[side]] = JOINTS_IN_LOOP;
        }
    }
}

// The sets are those of the trees, so a net's joints have their ends in two.
static void find_loops(const tree_finder_t *finder) {
    FOR_EACH_JOINT(i, finder) {
        const uint32_t *ends = finder->joints[i].awake;
        if (!finder->joints[i].is_in_tree && traits_of(finder, i)->priority != PRIORITY_NEVER &&
            !is_grounded(finder, i) && find_set(finder->bodies, ends[0]) == find_set(finder->bodies, ends[1]))
            PUSH(finder->trees->looped) = ends[0];
    }
}

bool joint_trees_find(heap_t *heap, joint_trees_t *trees, const islands_t *islands, constraint_t *joints,
                      uint32_t count) {
    const uint32_t body_count = islands->assembly_of_body.count;
    trees->nodes.count = trees->roots.count = trees->jointings.count = trees->looped.count = 0;
    trees->first_iterated = 0;
    if (!count) return true;
    if (!RENEW(heap, trees->bodies, body_count) || !RENEW(heap, trees->queue, body_count) ||
        !EXTEND(heap, trees->jointings, body_count))
        return false;
    const tree_finder_t finder = {trees, trees->bodies.data, islands, joints, count, body_count};
    if (span(&finder)) leave_out_nets(&finder);
    uint32_t kept = 0;
    FOR_EACH_JOINT(i, &finder) kept += joints[i].is_in_tree;
    if (!RENEW(heap, trees->nodes, (size_t)kept + min_u32(kept, body_count / 2)) ||
        !RENEW(heap, trees->roots, kept))
        return false;
    add_ground_joints(&finder);
    hold_locked_roots(&finder);
    queue_leaves(&finder);
    for (uint32_t i = 0; i < trees->queue.count; ++i)
        add_body(&finder, trees->queue.data[i]);
    find_roots(&finder);
    find_jointings(&finder);
    if (!RENEW(heap, trees->looped, count - kept)) return false;
    find_loops(&finder);
    while (trees->first_iterated < count && joints[trees->first_iterated].is_in_tree)
        ++trees->first_iterated;
    return true;
}
