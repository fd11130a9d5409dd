// The constraint graph. Its nodes are bodies, and its edges are pairs or joints. Each body has a doubly
// linked list of its edges, oldest first.
#pragma once

#include "base/registry.h"
#include "graph/names.h"

enum { KIND_NONE = 0, KIND_COUNT = 15 };

typedef struct graph_edge {
    uint32_t body[2];
    uint8_t kind;   // the solver kernel for it; KIND_NONE while it constrains nothing
    uint8_t color;  // its graph colour, valid while `kind` is not KIND_NONE
    uint16_t flags; // defined by the graph's owner
} graph_edge_t;

// A node of a body's list. An edge is in two lists, through its two ends. End `side` of edge i has the index
// 2 i + side, so `end / 2` is the edge, `end % 2` the side and `end ^ 1` the other end.
typedef struct edge_end {
    uint32_t next;     // NO_INDEX at the tail
    uint32_t previous; // at the head, this is the tail
} edge_end_t;

typedef struct edge_list {
    uint32_t first, count;
} edge_list_t;

void list_append(edge_end_t *ends, edge_list_t *list, uint32_t end);
void list_remove(edge_end_t *ends, edge_list_t *list, uint32_t end);

static inline uint32_t list_first(const edge_list_t *list) {
    return list->count ? list->first : NO_INDEX;
}

typedef struct graph {
    pool_t pool;
    ARRAY(graph_edge_t) edges;
    ARRAY(edge_end_t) ends;
    ARRAY(edge_list_t) lists; // indexed by body; the graph's owner extends it
} graph_t;

void graph_register(graph_t *graph, registry_t *registry);

// Reserves room for one graph_add, which will return the index that pool_next gives. Returns false when out
// of memory.
bool graph_reserve_edge(heap_t *heap, graph_t *graph);
uint32_t graph_add(graph_t *graph, uint32_t body_a, uint32_t body_b);
void graph_remove(graph_t *graph, uint32_t index);

static inline uint32_t graph_first(const graph_t *graph, uint32_t body) {
    return list_first(&graph->lists.data[body]);
}

static inline uint32_t graph_next(const graph_t *graph, uint32_t end) {
    return end == NO_INDEX ? NO_INDEX : graph->ends.data[end].next;
}

static inline uint32_t graph_other_body(const graph_t *graph, uint32_t end) {
    return graph->edges.data[end / 2].body[1 - end % 2];
}

// Visits each edge end at a body. The loop's body may remove the current edge.
#define FOR_EACH_END(end, graph, body)                                                                       \
    for (uint32_t end = graph_first(graph, body), end##_next = graph_next(graph, end); (end) != NO_INDEX;    \
         (end) = end##_next, end##_next = graph_next(graph, end))

// Returns whichever of two bodies has fewer edges, and so is quicker to search.
static inline uint32_t graph_lower_degree(const graph_t *graph, uint32_t body_a, uint32_t body_b) {
    return graph->lists.data[body_a].count <= graph->lists.data[body_b].count ? body_a : body_b;
}
