// The sides that a sweep line cuts, in order from the bottom up. They are in a treap (Seidel and Aragon)
// whose priorities are hashes, and each item is also linked to its neighbours.
#pragma once

#include "base/hash.h"

enum { BELOW, ABOVE };

// Each link may be NO_INDEX.
typedef struct line_item {
    uint32_t parent, children[2], neighbours[2];
} line_item_t;

typedef struct sweep_line {
    line_item_t *items;
    uint32_t root;
} sweep_line_t;

static inline uint64_t line_priority(uint32_t item) {
    return hash_word(hash_word(1, item), item);
}

// Returns the link that points down to an item: the root, or a child of its parent.
static inline uint32_t *line_link_to(sweep_line_t *line, uint32_t item) {
    const uint32_t parent = line->items[item].parent;
    if (parent == NO_INDEX) return &line->root;
    uint32_t *children = line->items[parent].children;
    return &children[children[ABOVE] == item];
}

// Rotates an item into its parent's place.
static inline void line_rotate_up(sweep_line_t *line, uint32_t item) {
    line_item_t *items = line->items;
    const uint32_t parent = items[item].parent;
    ASSERT(parent != NO_INDEX);
    const int direction = items[parent].children[ABOVE] == item;
    const uint32_t between = items[item].children[!direction];
    *line_link_to(line, parent) = item;
    items[item].parent = items[parent].parent;
    items[item].children[!direction] = parent;
    items[parent].parent = item;
    items[parent].children[direction] = between;
    if (between != NO_INDEX) items[between].parent = parent;
}

// Inserts an item where a search from the root ended: as the child that `parent` lacks in that direction, or
// as the only item.
static inline void line_insert(sweep_line_t *line, uint32_t item, uint32_t parent, int direction) {
    line_item_t *items = line->items;
    items[item] = (line_item_t){parent, {NO_INDEX, NO_INDEX}, {NO_INDEX, NO_INDEX}};
    if (parent == NO_INDEX) {
        line->root = item;
        return;
    }
    ASSERT(items[parent].children[direction] == NO_INDEX);
    const uint32_t beyond = items[parent].neighbours[direction];
    items[item].neighbours[direction] = beyond;
    items[item].neighbours[!direction] = parent;
    items[parent].children[direction] = items[parent].neighbours[direction] = item;
    if (beyond != NO_INDEX) items[beyond].neighbours[!direction] = item;
    while (items[item].parent != NO_INDEX && line_priority(item) > line_priority(items[item].parent))
        line_rotate_up(line, item);
}

// Removes an item, whose `neighbours` stay readable.
static inline void line_remove(sweep_line_t *line, uint32_t item) {
    line_item_t *items = line->items;
    const uint32_t *children = items[item].children;
    while (children[BELOW] != NO_INDEX && children[ABOVE] != NO_INDEX)
        line_rotate_up(line, children[line_priority(children[ABOVE]) > line_priority(children[BELOW])]);
    const uint32_t child = children[children[BELOW] == NO_INDEX];
    *line_link_to(line, item) = child;
    if (child != NO_INDEX) items[child].parent = items[item].parent;
    for (int direction = BELOW; direction <= ABOVE; ++direction) {
        const uint32_t neighbour = items[item].neighbours[direction];
        if (neighbour != NO_INDEX)
            items[neighbour].neighbours[!direction] = items[item].neighbours[!direction];
    }
}
