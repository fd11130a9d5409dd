// Inserting, removing and moving leaves.
#include "tree/node.h"

void tree_register(tree_t *tree, registry_t *registry) {
    REGISTER(registry, tree->nodes);
    REGISTER(registry, tree->seats);
    REGISTER_BLOCK(registry, tree->state);
}

bool tree_reserve(heap_t *heap, tree_t *tree, uint32_t count, uint32_t leaf_limit) {
    // An insertion may split a whole path. Over many, each node splits at most once before it has to refill.
    const size_t by_path = (size_t)count * (tree->state.height + highest_bit(count + 1) + 2);
    const size_t by_refills = (size_t)tree->nodes.count + 2 * (size_t)count + 2;
    return RESERVE_MORE(heap, tree->nodes, by_path < by_refills ? by_path : by_refills) &&
           EXTEND(heap, tree->seats, leaf_limit);
}

uint32_t tree_add_node(tree_t *tree) {
    uint32_t index = tree->state.first_unused;
    if (index) {
        tree->state.first_unused = tree->nodes.data[index].seat;
    } else {
        index = tree->nodes.count++;
    }
    tree->nodes.data[index] = (tree_node_t){.seat = NO_INDEX};
    node_clear(&tree->nodes.data[index]);
    return index;
}

static void seat_child(tree_t *tree, uint32_t seat, uint32_t child, aabb_t box) {
    tree_node_t *node = &tree->nodes.data[seat / TREE_WIDTH];
    node->children[seat % TREE_WIDTH] = child;
    node_set_box(node, seat % TREE_WIDTH, box);
    if (child & TREE_LEAF_BIT) {
        tree->seats.data[child & ~TREE_LEAF_BIT] = seat;
    } else {
        tree->nodes.data[child].seat = seat;
    }
}

void tree_attach(tree_t *tree, uint32_t parent, uint32_t child, aabb_t box) {
    seat_child(tree, parent * TREE_WIDTH + tree->nodes.data[parent].count++, child, box);
}

static void add_wear(tree_t *tree, uint32_t wear) {
    tree->state.wear = min_u32(tree->state.wear + wear, UINT32_MAX / 2);
}

// ---- Refitting

static void mark_stale(tree_t *tree, uint32_t index) {
    for (uint32_t seat = tree->nodes.data[index].seat; seat != NO_INDEX;) {
        tree_node_t *parent = &tree->nodes.data[seat / TREE_WIDTH];
        const bool path_is_marked = parent->stale;
        parent->stale |= 1U << seat % TREE_WIDTH;
        if (path_is_marked) return;
        seat = parent->seat;
    }
}

static void refit_below(tree_t *tree, tree_node_t *node) {
    for (; node->stale; node->stale &= node->stale - 1) {
        const uint32_t slot = lowest_bit(node->stale);
        tree_node_t *child = &tree->nodes.data[node->children[slot]];
        refit_below(tree, child);
        node_set_box(node, slot, node_box(child));
    }
}

void tree_refit(tree_t *tree) {
    if (tree->nodes.count) refit_below(tree, &tree->nodes.data[0]);
}

void tree_move(tree_t *tree, uint32_t leaf, aabb_t box) {
    const uint32_t seat = tree->seats.data[leaf];
    node_set_box(&tree->nodes.data[seat / TREE_WIDTH], seat % TREE_WIDTH, box);
    mark_stale(tree, seat / TREE_WIDTH);
    add_wear(tree, 1);
}

// ---- Inserting

static float box_girth(aabb_t box) {
    return vec_dot(vec_sub(box.high, box.low), vec_splat(1));
}

// The slot whose box grows least by taking `box` in, with a slight preference for small ones.
static uint32_t best_slot(const tree_node_t *node, aabb_t box) {
    uint32_t best = 0;
    float least = FLT_MAX;
    for (uint32_t slot = 0; slot < node->count; ++slot) {
        const aabb_t old = tree_slot_box(node, slot);
        const float cost = box_girth(aabb_union(old, box)) - 0.9F * box_girth(old);
        best = cost < least ? slot : best;
        least = min_float(cost, least);
    }
    return best;
}

// Sorts along the axis on which the boxes' centres are most spread.
static void sort_children(tree_item_t *items, int count) {
    aabb_t spread = aabb_empty();
    for (int i = 0; i < count; ++i)
        spread = aabb_union(spread, (aabb_t){box_middle(items[i].box), box_middle(items[i].box)});
    const vec_t size = vec_sub(spread.high, spread.low);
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

// Shares a full node's children and one more between two nodes, of which the first may be the full one.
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

// The boxes above `index` already take the item in.
static void add_child(tree_t *tree, uint32_t index, tree_item_t item) {
    tree_node_t *nodes = tree->nodes.data;
    while (nodes[index].count == TREE_WIDTH) {
        const uint32_t first = index ? index : tree_add_node(tree);
        const uint32_t second = tree_add_node(tree);
        split(tree, index, item, first, second);
        if (index) {
            seat_child(tree, nodes[first].seat, first, node_box(&nodes[first]));
        } else {
            tree_attach(tree, 0, first, node_box(&nodes[first]));
            ++tree->state.height;
        }
        index = nodes[first].seat / TREE_WIDTH;
        item = (tree_item_t){node_box(&nodes[second]), second};
    }
    tree_attach(tree, index, item.leaf, item.box);
}

void tree_insert(tree_t *tree, uint32_t leaf, aabb_t box) {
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
    add_wear(tree, TREE_EDIT_WEAR);
}

// ---- Removing

static void vacate(tree_t *tree, uint32_t seat) {
    tree_node_t *node = &tree->nodes.data[seat / TREE_WIDTH];
    const uint32_t last = --node->count;
    if (seat % TREE_WIDTH != last) seat_child(tree, seat, node->children[last], tree_slot_box(node, last));
    node_set_box(node, last, aabb_empty());
}

void tree_remove(tree_t *tree, uint32_t leaf) {
    uint32_t index = tree->seats.data[leaf] / TREE_WIDTH;
    vacate(tree, tree->seats.data[leaf]);
    while (index && !tree->nodes.data[index].count) {
        const uint32_t seat = tree->nodes.data[index].seat;
        vacate(tree, seat);
        tree->nodes.data[index].seat = tree->state.first_unused;
        tree->state.first_unused = index;
        index = seat / TREE_WIDTH;
    }
    mark_stale(tree, index);
    tree_refit(tree);
    if (--tree->state.leaf_count == 0) tree->state.height = 0;
    add_wear(tree, TREE_EDIT_WEAR);
}

// ---- Checking

static bool node_is_sound(const tree_t *tree, uint32_t index, uint32_t depth, uint32_t *leaf_count) {
    const tree_node_t *node = &tree->nodes.data[index];
    if (node->stale || depth > tree->state.height) return false;
    for (uint32_t slot = 0; slot < node->count; ++slot) {
        const uint32_t child = node->children[slot];
        const uint32_t seat = index * TREE_WIDTH + slot;
        if (child & TREE_LEAF_BIT) {
            if (tree->seats.data[child & ~TREE_LEAF_BIT] != seat) return false;
            ++*leaf_count;
        } else if (tree->nodes.data[child].seat != seat ||
                   !(aabb_clearance(tree_slot_box(node, slot), node_box(&tree->nodes.data[child])) >= 0) ||
                   !node_is_sound(tree, child, depth + 1, leaf_count)) {
            return false;
        }
    }
    return true;
}

bool tree_is_sound(const tree_t *tree) {
    uint32_t leaf_count = 0;
    return (!tree->nodes.count || node_is_sound(tree, 0, 0, &leaf_count)) &&
           leaf_count == tree->state.leaf_count && tree->state.height < TREE_MAX_HEIGHT;
}
