// Islands are found by union-find with path halving. A body's parent never has a greater index than the body.
#include "graph/islands.h"

void islands_register(islands_t *islands, registry_t *scratch) {
    REGISTER(scratch, islands->of_body);
    REGISTER(scratch, islands->list);
}

static uint32_t find_root(uint32_t *parents, uint32_t body) {
    while (parents[body] != body) {
        parents[body] = parents[parents[body]];
        body = parents[body];
    }
    return body;
}

static void join_constrained(islands_t *islands, const workload_t *work) {
    uint32_t *parents = islands->of_body.data;
    for (uint32_t i = 0; i < work->constraint_count; ++i) {
        const uint32_t a = island_at(islands, work->constraints[i].awake[0]);
        const uint32_t b = island_at(islands, work->constraints[i].awake[1]);
        if (a == b || a == NO_INDEX || b == NO_INDEX) continue;
        const uint32_t root_a = find_root(parents, a);
        const uint32_t root_b = find_root(parents, b);
        const uint32_t root = min_u32(root_a, root_b);
        parents[max_u32(root_a, root_b)] = root;
        parents[work->constraints[i].awake[0]] = parents[work->constraints[i].awake[1]] = root;
    }
}

// Replaces each body's parent with its island's number. The parent comes first, so it has been numbered
// already.
static void number_islands(islands_t *islands) {
    uint32_t *of_body = islands->of_body.data;
    for (uint32_t i = 0; i < islands->of_body.count; ++i) {
        if (of_body[i] == NO_INDEX) continue;
        ASSERT(of_body[i] <= i);
        if (of_body[i] == i) {
            of_body[i] = islands->list.count;
            PUSH(islands->list) = (island_t){0};
        } else {
            of_body[i] = of_body[of_body[i]];
        }
        ++islands->list.data[of_body[i]].body_count;
    }
}

bool islands_find(heap_t *heap, islands_t *islands, const workload_t *work) {
    if (!RENEW(heap, islands->of_body, work->awake_count) || !RENEW(heap, islands->list, work->awake_count))
        return false;
    for (uint32_t i = 0; i < work->awake_count; ++i) {
        PUSH(islands->of_body) = work->color_sets[work->awake_bodies[i]] == COLORS_IMMOVABLE ? NO_INDEX : i;
    }
    join_constrained(islands, work);
    number_islands(islands);
    for (uint32_t i = 0; i < work->constraint_count; ++i) {
        const uint32_t island = island_of_constraint(islands, &work->constraints[i]);
        ASSERT(island < islands->list.count);
        ++islands->list.data[island].constraint_count;
    }
    return true;
}
