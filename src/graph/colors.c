#include "graph/colors.h"

void colors_take(color_set_t *sets, link_t *link) {
    ASSERT(link->kind == KIND_NONE);
    const color_set_t used = sets[link->body[0]] | sets[link->body[1]];
    const color_set_t unused = ~(used | COLORS_IMMOVABLE);
    if (!unused) {
        link->color = OVERFLOW_COLOR;
        return;
    }
    // Gauss-Seidel satisfies best the constraint that it solves last. So links to static and kinematic bodies
    // take the highest colours, and nothing is pushed through the ground.
    link->color = (uint8_t)(used & COLORS_IMMOVABLE ? highest_bit(unused) : lowest_bit(unused));
    for (int side = 0; side < 2; ++side) {
        color_set_t *set = &sets[link->body[side]];
        if (*set != COLORS_IMMOVABLE) *set |= 1U << link->color;
    }
}

void colors_give(color_set_t *sets, const link_t *link) {
    ASSERT(link->kind != KIND_NONE && link->color < COLOR_COUNT);
    if (link->color == OVERFLOW_COLOR) return;
    for (int side = 0; side < 2; ++side)
        sets[link->body[side]] &= ~(1U << link->color);
}
