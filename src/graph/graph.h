// Links between bodies, such as pairs or joints, with each body's list of them, oldest first.
#pragma once

#include "base/registry.h"
#include "graph/names.h"

enum { KIND_NONE = 0, KIND_COUNT = 14 };

typedef struct link {
    uint32_t body[2];
    uint8_t kind;   // which kernel solves it; KIND_NONE if it holds nothing now
    uint8_t color;  // while it has a kind
    uint16_t flags; // the owner's
} link_t;

// A link is in two lists, by its two ends. End `side` of link i is 2 i + side.
typedef struct link_end {
    uint32_t next;     // NO_INDEX for the last
    uint32_t previous; // the last, for the first
} link_end_t;

typedef struct link_list {
    uint32_t first, count;
} link_list_t;

void list_append(link_end_t *ends, link_list_t *list, uint32_t end);
void list_remove(link_end_t *ends, link_list_t *list, uint32_t end);

static inline uint32_t list_first(const link_list_t *list) {
    return list->count ? list->first : NO_INDEX;
}

typedef struct graph {
    pool_t pool;
    ARRAY(link_t) links;
    ARRAY(link_end_t) ends;
    ARRAY(link_list_t) lists; // by body; its owner extends it
} graph_t;

void graph_register(graph_t *graph, registry_t *registry);

// Makes room for one graph_add, which will give pool_next's index.
bool graph_reserve_link(heap_t *heap, graph_t *graph);
uint32_t graph_add(graph_t *graph, uint32_t body_a, uint32_t body_b);
void graph_remove(graph_t *graph, uint32_t index);

static inline uint32_t graph_first(const graph_t *graph, uint32_t body) {
    return list_first(&graph->lists.data[body]);
}

static inline uint32_t graph_next(const graph_t *graph, uint32_t end) {
    return end == NO_INDEX ? NO_INDEX : graph->ends.data[end].next;
}

static inline uint32_t graph_other_body(const graph_t *graph, uint32_t end) {
    return graph->links.data[end / 2].body[1 - end % 2];
}

// Visits each end at a body. The loop may remove the link that it is at.
#define FOR_EACH_END(end, graph, body)                                                                       \
    for (uint32_t end = graph_first(graph, body), end##_next = graph_next(graph, end); (end) != NO_INDEX;    \
         (end) = end##_next, end##_next = graph_next(graph, end))

// Of two bodies, the one that is quicker to go through.
static inline uint32_t graph_less_linked(const graph_t *graph, uint32_t body_a, uint32_t body_b) {
    return graph->lists.data[body_a].count <= graph->lists.data[body_b].count ? body_a : body_b;
}
