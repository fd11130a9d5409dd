#include "graph/colors.h"

void colors_take(color_set_t *sets, graph_edge_t *edge) {
    ASSERT(edge->kind == KIND_NONE);
    const color_set_t used = sets[edge->body[0]] | sets[edge->body[1]];
    const color_set_t unused = ~(used | COLORS_IMMOVABLE);
    if (!unused) {
        edge->color = OVERFLOW_COLOR;
        return;
    }
    // Gauss-Seidel satisfies best the constraint that it solves last. So edges to static and kinematic bodies
    // take the highest colours, and nothing is pushed through the ground.
    edge->color = (uint8_t)(used & COLORS_IMMOVABLE ? highest_bit(unused) : lowest_bit(unused));
    for (int side = 0; side < 2; ++side) {
        color_set_t *set = &sets[edge->body[side]];
        if (*set != COLORS_IMMOVABLE) *set |= 1U << edge->color;
    }
}

void colors_give(color_set_t *sets, const graph_edge_t *edge) {
    ASSERT(edge->kind != KIND_NONE && edge->color < COLOR_COUNT);
    if (edge->color == OVERFLOW_COLOR) return;
    for (int side = 0; side < 2; ++side)
        sets[edge->body[side]] &= ~(1U << edge->color);
}
