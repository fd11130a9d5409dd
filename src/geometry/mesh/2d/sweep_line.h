// The sides that a sweep line cuts, in order from the bottom up. It is a treap (Seidel and Aragon) whose
// priorities are hashes, and its items are linked to their neighbours too.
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

// What points down to an item.
static inline uint32_t *line_link_to(sweep_line_t *line, uint32_t item) {
    const uint32_t parent = line->items[item].parent;
    if (parent == NO_INDEX) return &line->root;
    uint32_t *children = line->items[parent].children;
    return &children[children[ABOVE] == item];
}

// Rotates an item into its parent's place.
static inline void line_raise(sweep_line_t *line, uint32_t item) {
    line_item_t *items = line->items;
    const uint32_t parent = items[item].parent;
    const int way = items[parent].children[ABOVE] == item;
    const uint32_t between = items[item].children[!way];
    *line_link_to(line, parent) = item;
    items[item].parent = items[parent].parent;
    items[item].children[!way] = parent;
    items[parent].parent = item;
    items[parent].children[way] = between;
    if (between != NO_INDEX) items[between].parent = parent;
}

// At the end of a search from the root: as the child that `parent` lacks on that side, or as the only item.
static inline void line_insert(sweep_line_t *line, uint32_t item, uint32_t parent, int way) {
    line_item_t *items = line->items;
    items[item] = (line_item_t){parent, {NO_INDEX, NO_INDEX}, {NO_INDEX, NO_INDEX}};
    if (parent == NO_INDEX) {
        line->root = item;
        return;
    }
    const uint32_t beyond = items[parent].neighbours[way];
    items[item].neighbours[way] = beyond;
    items[item].neighbours[!way] = parent;
    items[parent].children[way] = items[parent].neighbours[way] = item;
    if (beyond != NO_INDEX) items[beyond].neighbours[!way] = item;
    while (items[item].parent != NO_INDEX && line_priority(item) > line_priority(items[item].parent))
        line_raise(line, item);
}

// The item keeps the neighbours that it had.
static inline void line_remove(sweep_line_t *line, uint32_t item) {
    line_item_t *items = line->items;
    const uint32_t *children = items[item].children;
    while (children[BELOW] != NO_INDEX && children[ABOVE] != NO_INDEX)
        line_raise(line, children[line_priority(children[ABOVE]) > line_priority(children[BELOW])]);
    const uint32_t heir = children[children[BELOW] == NO_INDEX];
    *line_link_to(line, item) = heir;
    if (heir != NO_INDEX) items[heir].parent = items[item].parent;
    for (int way = BELOW; way <= ABOVE; ++way) {
        const uint32_t neighbour = items[item].neighbours[way];
        if (neighbour != NO_INDEX) items[neighbour].neighbours[!way] = items[item].neighbours[!way];
    }
}
