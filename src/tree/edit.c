// Incremental edits of the dynamic AABB tree: inserting, removing, moving and refitting.
#include "tree/node.h"

void tree_register(tree_t *tree, registry_t *registry) {
    REGISTER(registry, tree->nodes);
    REGISTER(registry, tree->leaf_locations);
    REGISTER_BLOCK(registry, tree->state);
}

bool tree_reserve(heap_t *heap, tree_t *tree, uint32_t count, uint32_t leaf_limit) {
    // One insertion may split every node on its path. Over many insertions, a node that has split must fill
    // up before it splits again. Either bound holds, so the smaller is reserved.
    const size_t by_path = (size_t)count * (tree->state.height + highest_bit(count + 1) + 2);
    const size_t by_refills = (size_t)tree->nodes.count + 2 * (size_t)count + 2;
    return RESERVE_MORE(heap, tree->nodes, by_path < by_refills ? by_path : by_refills) &&
           EXTEND(heap, tree->leaf_locations, leaf_limit);
}

uint32_t tree_add_node(tree_t *tree) {
    uint32_t index = tree->state.first_free;
    if (index) {
        tree->state.first_free = tree->nodes.data[index].location;
    } else {
        ASSERT(tree->nodes.count < tree->nodes.capacity);
        index = tree->nodes.count++;
    }
    tree->nodes.data[index] = (tree_node_t){.location = NO_INDEX};
    node_clear(&tree->nodes.data[index]);
    return index;
}

static void set_child(tree_t *tree, uint32_t location, uint32_t child, aabb_t box) {
    tree_node_t *node = &tree->nodes.data[location / TREE_WIDTH];
    node->children[location % TREE_WIDTH] = child;
    node_set_box(node, location % TREE_WIDTH, box);
    if (child & TREE_LEAF_BIT) {
        tree->leaf_locations.data[child & ~TREE_LEAF_BIT] = location;
    } else {
        tree->nodes.data[child].location = location;
    }
}

void tree_attach(tree_t *tree, uint32_t parent, uint32_t child, aabb_t box) {
    ASSERT(parent < tree->nodes.count && tree->nodes.data[parent].count < TREE_WIDTH);
    set_child(tree, parent * TREE_WIDTH + tree->nodes.data[parent].count++, child, box);
}

static void add_degradation(tree_t *tree, uint32_t degradation) {
    tree->state.degradation = min_u32(tree->state.degradation + degradation, UINT32_MAX / 2);
}

// ---- Refitting

// Marks the path from a node to the root for refitting, stopping where it joins a path that is already
// marked.
static void mark_stale(tree_t *tree, uint32_t index) {
    for (uint32_t location = tree->nodes.data[index].location; location != NO_INDEX;) {
        tree_node_t *parent = &tree->nodes.data[location / TREE_WIDTH];
        const bool path_is_marked = parent->stale;
        parent->stale |= 1U << location % TREE_WIDTH;
        if (path_is_marked) return;
        location = parent->location;
    }
}

static void refit_below(tree_t *tree, tree_node_t *node) {
    for (; node->stale; node->stale &= node->stale - 1) {
        const uint32_t slot = lowest_bit(node->stale);
        ASSERT(!(node->children[slot] & TREE_LEAF_BIT));
        tree_node_t *child = &tree->nodes.data[node->children[slot]];
        refit_below(tree, child);
        node_set_box(node, slot, node_box(child));
    }
}

void tree_refit(tree_t *tree) {
    if (tree->nodes.count) refit_below(tree, &tree->nodes.data[0]);
}

void tree_move(tree_t *tree, uint32_t leaf, aabb_t box) {
    ASSERT(tree_has_leaf(tree, leaf));
    const uint32_t location = tree->leaf_locations.data[leaf];
    node_set_box(&tree->nodes.data[location / TREE_WIDTH], location % TREE_WIDTH, box);
    mark_stale(tree, location / TREE_WIDTH);
    add_degradation(tree, 1);
}

// ---- Inserting

// Returns the sum of a box's side lengths, which is the insertion heuristic's measure of size.
static float box_extent_sum(aabb_t box) {
    return vec_dot(vec_sub(box.high, box.low), vec_splat(1));
}

// Returns the slot whose box grows least by including `box`, with a slight preference for small boxes.
static uint32_t best_slot(const tree_node_t *node, aabb_t box) {
    uint32_t best = 0;
    float least = FLT_MAX;
    for (uint32_t slot = 0; slot < node->count; ++slot) {
        const aabb_t old = tree_slot_box(node, slot);
        const float cost = box_extent_sum(aabb_union(old, box)) - 0.9F * box_extent_sum(old);
        best = cost < least ? slot : best;
        least = min_float(cost, least);
    }
    return best;
}

// Sorts items along the axis on which their centres are most spread.
static void sort_children(tree_item_t *items, int count) {
    aabb_t centers = aabb_empty();
    for (int i = 0; i < count; ++i)
        centers = aabb_union(centers, (aabb_t){box_middle(items[i].box), box_middle(items[i].box)});
    const vec_t size = vec_sub(centers.high, centers.low);
    int axis = 0;
    while (vec_at(size, axis) < vec_largest(size))
        ++axis;
    for (int i = 1; i < count; ++i) {
        const tree_item_t item = items[i];
        int at = i;
        for (; at > 0 && vec_at(box_middle(items[at - 1].box), axis) > vec_at(box_middle(item.box), axis);
             --at)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

// Divides a full node's children and one more between two nodes. `first` may be the full node itself.
static void split(tree_t *tree, uint32_t full, tree_item_t extra, uint32_t first, uint32_t second) {
    tree_node_t *node = &tree->nodes.data[full];
    tree_item_t items[TREE_WIDTH + 1];
    for (uint32_t slot = 0; slot < TREE_WIDTH; ++slot)
        items[slot] = (tree_item_t){tree_slot_box(node, slot), node->children[slot]};
    items[TREE_WIDTH] = extra;
    sort_children(items, TREE_WIDTH + 1);
    node_clear(node);
    for (int i = 0; i <= TREE_WIDTH; ++i)
        tree_attach(tree, i <= TREE_WIDTH / 2 ? first : second, items[i].leaf, items[i].box);
}

// Adds a child to a node, splitting full nodes on the way to the root. The boxes above `index` must already
// contain the item.
static void add_child(tree_t *tree, uint32_t index, tree_item_t item) {
    tree_node_t *nodes = tree->nodes.data;
    while (nodes[index].count == TREE_WIDTH) {
        const uint32_t first = index ? index : tree_add_node(tree);
        const uint32_t second = tree_add_node(tree);
        split(tree, index, item, first, second);
        if (index) {
            set_child(tree, nodes[first].location, first, node_box(&nodes[first]));
        } else {
            tree_attach(tree, 0, first, node_box(&nodes[first]));
            ++tree->state.height;
        }
        index = nodes[first].location / TREE_WIDTH;
        item = (tree_item_t){node_box(&nodes[second]), second};
    }
    tree_attach(tree, index, item.leaf, item.box);
}

void tree_insert(tree_t *tree, uint32_t leaf, aabb_t box) {
    ASSERT(leaf < tree->leaf_locations.count);
    if (!tree->nodes.count) tree_add_node(tree);
    uint32_t index = 0;
    for (tree_node_t *node = tree->nodes.data; node->count; node = &tree->nodes.data[index]) {
        const uint32_t slot = best_slot(node, box);
        if (node->children[slot] & TREE_LEAF_BIT) break;
        node_set_box(node, slot, aabb_union(tree_slot_box(node, slot), box));
        index = node->children[slot];
    }
    add_child(tree, index, (tree_item_t){box, leaf | TREE_LEAF_BIT});
    ++tree->state.leaf_count;
    add_degradation(tree, TREE_EDIT_DEGRADATION);
}

// ---- Removing

// Removes the child at a location, and moves the node's last child into its slot.
static void detach_child(tree_t *tree, uint32_t location) {
    ASSERT(location % TREE_WIDTH < tree->nodes.data[location / TREE_WIDTH].count);
    tree_node_t *node = &tree->nodes.data[location / TREE_WIDTH];
    const uint32_t last = --node->count;
    if (location % TREE_WIDTH != last)
        set_child(tree, location, node->children[last], tree_slot_box(node, last));
    node_set_box(node, last, aabb_empty());
}

void tree_remove(tree_t *tree, uint32_t leaf) {
    ASSERT(tree_has_leaf(tree, leaf));
    uint32_t index = tree->leaf_locations.data[leaf] / TREE_WIDTH;
    detach_child(tree, tree->leaf_locations.data[leaf]);
    while (index && !tree->nodes.data[index].count) {
        const uint32_t location = tree->nodes.data[index].location;
        detach_child(tree, location);
        tree->nodes.data[index].location = tree->state.first_free;
        tree->state.first_free = index;
        index = location / TREE_WIDTH;
    }
    mark_stale(tree, index);
    tree_refit(tree);
    if (--tree->state.leaf_count == 0) tree->state.height = 0;
    add_degradation(tree, TREE_EDIT_DEGRADATION);
}

// ---- Validation

static bool node_is_valid(const tree_t *tree, uint32_t index, uint32_t depth, uint32_t *leaf_count) {
    const tree_node_t *node = &tree->nodes.data[index];
    if (node->stale || depth > tree->state.height) return false;
    for (uint32_t slot = 0; slot < node->count; ++slot) {
        const uint32_t child = node->children[slot];
        const uint32_t location = index * TREE_WIDTH + slot;
        if (child & TREE_LEAF_BIT) {
            if (tree->leaf_locations.data[child & ~TREE_LEAF_BIT] != location) return false;
            ++*leaf_count;
        } else if (tree->nodes.data[child].location != location ||
                   !(aabb_clearance(tree_slot_box(node, slot), node_box(&tree->nodes.data[child])) >= 0) ||
                   !node_is_valid(tree, child, depth + 1, leaf_count)) {
            return false;
        }
    }
    return true;
}

bool tree_is_valid(const tree_t *tree) {
    uint32_t leaf_count = 0;
    return (!tree->nodes.count || node_is_valid(tree, 0, 0, &leaf_count)) &&
           leaf_count == tree->state.leaf_count && tree->state.height < TREE_MAX_HEIGHT;
}
