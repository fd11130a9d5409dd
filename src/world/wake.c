#include "world/wake.h"

#include "world/pair_access.h"

// The bodies yet to visit, as a stack that is linked through their `next_in_flood`.
typedef struct flood {
    uint32_t first;
    bool to_awake;
} flood_t;

static void flood_reach(world_t *world, flood_t *flood, uint32_t body) {
    (flood->to_awake ? bitset_add : bitset_remove)(&world->bodies.awake, body);
    world->bodies.statuses.data[body].next_in_flood = flood->first;
    flood->first = body;
}

static void flood_edges(world_t *world, flood_t *flood, const graph_t *graph, uint32_t body) {
    FOR_EACH_END(end, graph, body) {
        const uint32_t other = graph_other_body(graph, end);
        if (graph->edges.data[end / 2].kind != KIND_NONE && body_is_dynamic(world, other) &&
            body_is_awake(world, other) != flood->to_awake) {
            flood_reach(world, flood, other);
        }
    }
}

static void flood_couplings(world_t *world, flood_t *flood, uint32_t body) {
    FOR_EACH_COUPLING(coupling, &world->joints.couplings, body) {
        for (uint32_t end = 0; end < COUPLING_BODIES && coupling->holds; ++end) {
            const uint32_t other = coupling->bodies[end];
            if (body_is_dynamic(world, other) && body_is_awake(world, other) != flood->to_awake)
                flood_reach(world, flood, other);
        }
    }
}

void island_flood(world_t *world, uint32_t start, bool to_awake, flood_fn *visit) {
    ASSERT(body_is_awake(world, start) != to_awake);
    flood_t flood = {NO_INDEX, to_awake};
    flood_reach(world, &flood, start);
    while (flood.first != NO_INDEX) {
        const uint32_t body = flood.first;
        flood.first = world->bodies.statuses.data[body].next_in_flood;
        if (body_is_dynamic(world, body)) {
            flood_edges(world, &flood, &world->pairs.graph, body);
            flood_edges(world, &flood, &world->joints.graph, body);
            flood_couplings(world, &flood, body);
        }
        visit(world, body);
    }
    world->scratch.plan_is_current = false;
}

static void activate_body(world_t *world, uint32_t body) {
    world->bodies.statuses.data[body].sleep_time = 0;
    FOR_EACH_END(end, &world->pairs.graph, body) bitset_add(pair_active_set(world, end / 2), end / 2);
    FOR_EACH_END(end, &world->joints.graph, body) bitset_add(&world->joints.active, end / 2);
}

void body_wake(world_t *world, uint32_t body) {
    body_status_t *status = &world->bodies.statuses.data[body];
    if (status->type == ED_STATIC || !status->enabled) return;
    status->sleep_time = 0;
    if (!body_is_awake(world, body)) island_flood(world, body, true, activate_body);
}

static void wake_linked(world_t *world, const graph_t *graph, uint32_t body) {
    FOR_EACH_END(end, graph, body) {
        const uint32_t other = graph_other_body(graph, end);
        if (graph->edges.data[end / 2].kind != KIND_NONE && body_is_dynamic(world, other))
            body_wake(world, other);
    }
}

void body_wake_neighbours(world_t *world, uint32_t body) {
    wake_linked(world, &world->pairs.graph, body);
    wake_linked(world, &world->joints.graph, body);
    FOR_EACH_COUPLING(coupling, &world->joints.couplings, body) coupling_wake(world, coupling);
}

void body_deactivate(world_t *world, uint32_t body) {
    bitset_remove(&world->bodies.awake, body);
    world->bodies.previous.data[body] = body_center_pose(world, body);
    world->scratch.plan_is_current = false;
    FOR_EACH_END(end, &world->pairs.graph, body) {
        // A pair with no recycle distance is due for the narrow phase, which will deactivate it.
        if (world->pairs.poses.data[end / 2].recycle_distance > 0 &&
            !body_is_awake(world, graph_other_body(&world->pairs.graph, end))) {
            bitset_remove(pair_active_set(world, end / 2), end / 2);
        }
    }
    FOR_EACH_END(end, &world->joints.graph, body) {
        if (!body_is_awake(world, graph_other_body(&world->joints.graph, end)))
            bitset_remove(&world->joints.active, end / 2);
    }
}

void edge_wake(world_t *world, const graph_edge_t *edge) {
    for (int side = 0; side < 2; ++side) {
        const uint32_t body = edge->body[side];
        if (!body_is_awake(world, body) && body_is_dynamic(world, body)) body_wake(world, body);
    }
}

void coupling_wake(world_t *world, const coupling_t *coupling) {
    for (uint32_t end = 0; end < COUPLING_BODIES && coupling->holds; ++end) {
        if (body_is_dynamic(world, coupling->bodies[end])) body_wake(world, coupling->bodies[end]);
    }
}
