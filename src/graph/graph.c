#include "graph/graph.h"

void graph_register(graph_t *graph, registry_t *registry) {
    registry_add_pool(registry, &graph->pool);
    REGISTER(registry, graph->edges);
    REGISTER(registry, graph->ends);
    REGISTER(registry, graph->lists);
}

bool graph_reserve_edge(heap_t *heap, graph_t *graph) {
    const size_t count = (size_t)pool_next(&graph->pool) + 1;
    return pool_reserve(heap, &graph->pool) && EXTEND(heap, graph->edges, count) &&
           EXTEND(heap, graph->ends, 2 * count);
}

void list_append(edge_end_t *ends, edge_list_t *list, uint32_t end) {
    if (list->count++ == 0) {
        list->first = end;
        ends[end] = (edge_end_t){NO_INDEX, end};
        return;
    }
    const uint32_t last = ends[list->first].previous;
    ends[end] = (edge_end_t){NO_INDEX, last};
    ends[last].next = end;
    ends[list->first].previous = end;
}

void list_remove(edge_end_t *ends, edge_list_t *list, uint32_t end) {
    ASSERT(list->count > 0);
    const edge_end_t removed = ends[end];
    ends[removed.next == NO_INDEX ? list->first : removed.next].previous = removed.previous;
    if (end == list->first) {
        list->first = removed.next;
    } else {
        ends[removed.previous].next = removed.next;
    }
    --list->count;
}

uint32_t graph_add(graph_t *graph, uint32_t body_a, uint32_t body_b) {
    ASSERT(body_a < graph->lists.count && body_b < graph->lists.count);
    ASSERT(pool_next(&graph->pool) < graph->edges.count);
    const uint32_t index = pool_take(&graph->pool);
    graph->edges.data[index] = (graph_edge_t){{body_a, body_b}, KIND_NONE, 0, 0};
    list_append(graph->ends.data, &graph->lists.data[body_a], 2 * index);
    list_append(graph->ends.data, &graph->lists.data[body_b], 2 * index + 1);
    return index;
}

void graph_remove(graph_t *graph, uint32_t index) {
    ASSERT(pool_is_live(&graph->pool, index));
    const graph_edge_t *edge = &graph->edges.data[index];
    list_remove(graph->ends.data, &graph->lists.data[edge->body[0]], 2 * index);
    list_remove(graph->ends.data, &graph->lists.data[edge->body[1]], 2 * index + 1);
    pool_give(&graph->pool, index);
}
