// Breadth-first traversal for a batch of boxes, with a node's children across the SIMD lanes.
#include "tree/box_batch.h"

#include "math/eights.h"
#include "tree/kernels/node_overlap.h"

#include <string.h>

enum { LEVEL_SIZE = BOX_BATCH_SIZE + 2 * TREE_WIDTH };

// Nodes at one depth that are still to be visited, each for one query.
typedef struct level {
    uint32_t nodes[LEVEL_SIZE];
    uint8_t queries[LEVEL_SIZE];
} level_t;

typedef struct box_search {
    const box_query_t *queries;
    box_hits_fn *found;
    void *context;
    box_hits_t hits;
} box_search_t;

typedef struct tested_node {
    const uint32_t *children;
    uint8_t node_slots, leaf_slots;
} tested_node_t;

FORCE_INLINE tested_node_t test_node(const box_query_t *query, uint32_t index) {
    const tree_node_t *node = &query->nodes[index];
    const uint32_t slots = overlapping_slots(node, wvec_splat(query->box.low), wvec_splat(query->box.high));
    const uint32_t leaves = eight_top_bits(node->children);
    return (tested_node_t){node->children, (uint8_t)(slots & ~leaves), (uint8_t)(slots & leaves)};
}

static void report_box_hits(box_search_t *search) {
    for (uint32_t i = 0; i < search->hits.count; ++i)
        search->hits.leaves[i] &= ~TREE_LEAF_BIT;
    search->found(search->context, &search->hits);
    search->hits.count = 0;
}

FORCE_INLINE void list_box_hits(box_search_t *search, const level_t *level, const tested_node_t *tested,
                                uint32_t count) {
    box_hits_t *hits = &search->hits;
    uint32_t listed = hits->count;
    for (uint32_t i = 0; i < count; ++i) {
        memset(&hits->queries[listed], level->queries[i], TREE_WIDTH);
        listed += eight_pack(&hits->leaves[listed], tested[i].children, tested[i].leaf_slots);
        if (listed <= MAX_BOX_HITS - TREE_WIDTH) continue;
        hits->count = listed;
        report_box_hits(search);
        listed = 0;
    }
    hits->count = listed;
}

// The tests have a loop of their own, so that their loads do not wait for the addresses of the lists' stores.
// When the next level is full it is finished first, which keeps the leaves in order.
static void visit_level(box_search_t *search, const level_t *level, uint32_t count) {
    tested_node_t tested[LEVEL_SIZE];
    uint32_t node_slots = 0;
    uint32_t leaf_slots = 0;
    for (uint32_t i = 0; i < count; ++i) {
        tested[i] = test_node(&search->queries[level->queries[i]], level->nodes[i]);
        node_slots |= tested[i].node_slots;
        leaf_slots |= tested[i].leaf_slots;
    }
    if (leaf_slots) list_box_hits(search, level, tested, count);
    if (!node_slots) return;
    level_t next;
    uint32_t listed = 0;
    for (uint32_t i = 0; i < count; ++i) {
        memset(&next.queries[listed], level->queries[i], TREE_WIDTH);
        listed += eight_pack(&next.nodes[listed], tested[i].children, tested[i].node_slots);
        if (listed <= LEVEL_SIZE - TREE_WIDTH) continue;
        visit_level(search, &next, listed);
        listed = 0;
    }
    visit_level(search, &next, listed);
}

void PATH_SYMBOL(tree_overlap_batch)(const box_query_t *queries, uint32_t count, box_hits_fn *found,
                                     void *context) {
    ASSERT(count <= BOX_BATCH_SIZE);
    box_search_t search;
    search.queries = queries;
    search.found = found;
    search.context = context;
    search.hits.count = 0;
    level_t roots;
    for (uint32_t i = 0; i < count; ++i) {
        roots.nodes[i] = 0;
        roots.queries[i] = (uint8_t)i;
    }
    visit_level(&search, &roots, count);
    if (search.hits.count) report_box_hits(&search);
}
