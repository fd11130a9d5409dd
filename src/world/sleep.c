#include "world/sleep.h"

#include "world/pairs.h"

typedef void flood_fn(world_t *world, uint32_t body);

// The bodies yet to visit, as a list through their watches.
typedef struct flood {
    uint32_t first;
    bool to_awake;
} flood_t;

static void flood_reach(world_t *world, flood_t *flood, uint32_t body) {
    (flood->to_awake ? bitset_add : bitset_remove)(&world->bodies.awake, body);
    world->bodies.statuses.data[body].next_in_flood = flood->first;
    flood->first = body;
}

static void flood_links(world_t *world, flood_t *flood, const graph_t *graph, uint32_t body) {
    FOR_EACH_END(end, graph, body) {
        const uint32_t other = graph_other_body(graph, end);
        if (graph->links.data[end / 2].kind != KIND_NONE && body_is_dynamic(world, other) &&
            body_is_awake(world, other) != flood->to_awake) {
            flood_reach(world, flood, other);
        }
    }
}

static void flood_island(world_t *world, uint32_t start, bool to_awake, flood_fn *visit) {
    flood_t flood = {NO_INDEX, to_awake};
    flood_reach(world, &flood, start);
    while (flood.first != NO_INDEX) {
        const uint32_t body = flood.first;
        flood.first = world->bodies.statuses.data[body].next_in_flood;
        if (body_is_dynamic(world, body)) {
            flood_links(world, &flood, &world->pairs.graph, body);
            flood_links(world, &flood, &world->joints.graph, body);
        }
        visit(world, body);
    }
    world->scratch.plan_is_current = false;
}

static void start_moving(world_t *world, uint32_t body) {
    world->bodies.statuses.data[body].sleep_time = 0;
    FOR_EACH_END(end, &world->pairs.graph, body) bitset_add(pair_active_set(world, end / 2), end / 2);
    FOR_EACH_END(end, &world->joints.graph, body) bitset_add(&world->joints.active, end / 2);
}

void body_wake(world_t *world, uint32_t body) {
    body_status_t *status = &world->bodies.statuses.data[body];
    if (status->type == ED_STATIC || !status->enabled) return;
    status->sleep_time = 0;
    if (!body_is_awake(world, body)) flood_island(world, body, true, start_moving);
}

static void wake_linked(world_t *world, const graph_t *graph, uint32_t body) {
    FOR_EACH_END(end, graph, body) {
        const uint32_t other = graph_other_body(graph, end);
        if (graph->links.data[end / 2].kind != KIND_NONE && body_is_dynamic(world, other))
            body_wake(world, other);
    }
}

void body_wake_neighbours(world_t *world, uint32_t body) {
    wake_linked(world, &world->pairs.graph, body);
    wake_linked(world, &world->joints.graph, body);
}

void body_stand_still(world_t *world, uint32_t body) {
    bitset_remove(&world->bodies.awake, body);
    world->bodies.previous.data[body] = body_center_pose(world, body);
    world->scratch.plan_is_current = false;
    FOR_EACH_END(end, &world->pairs.graph, body) {
        // A pair with no allowance is owed a comparison, which will let it go.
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

static void fall_asleep(world_t *world, uint32_t body) {
    world->bodies.dynamics.data[body].velocity = world->bodies.dynamics.data[body].force = (twist_t){0};
    body_stand_still(world, body);
}

void body_sleep(world_t *world, uint32_t body) {
    if (body_is_awake(world, body)) flood_island(world, body, false, fall_asleep);
}

void sleep_watch_kinematic(world_t *world) {
    const body_store_t *bodies = &world->bodies;
    for (uint32_t word = 0; word < bodies->kinematic.count; ++word) {
        for (uint64_t bits = bodies->kinematic.data[word] & bodies->awake.data[word]; bits;
             bits &= bits - 1) {
            const uint32_t body = 64 * word + lowest_bit(bits);
            if (!body_has_velocity(world, body)) continue;
            bodies->statuses.data[body].sleep_time = 0;
            body_wake_neighbours(world, body);
        }
    }
}

static void watch_conveyor(world_t *world, uint32_t record) {
    const link_t *link = &world->pairs.graph.links.data[record];
    if (!(link->flags & PAIR_CONVEYOR) || link->kind == KIND_NONE || !pair_is_touching(world, record)) return;
    for (int side = 0; side < 2; ++side)
        world->bodies.statuses.data[link->body[side]].sleep_time = 0;
}

void sleep_watch_conveyors(world_t *world) {
    indices_t *pairs = &world->scratch.list;
    if (!world->settings.conveyor_count && !world->contact_hook) return;
    bitset_list(&world->pairs.active[SOLID_PAIRS], pairs);
    for (uint32_t i = 0; i < pairs->count; ++i) {
        FOR_EACH_RECORD(record, world, pairs->data[i]) watch_conveyor(world, record);
    }
}

static bool is_drowsy(const world_t *world, uint32_t body) {
    return world->bodies.statuses.data[body].sleep_time >= TIME_TO_SLEEP;
}

void sleep_settle(world_t *world) {
    step_scratch_t *scratch = &world->scratch;
    const islands_t *islands = &world->solver.plan.islands;
    if (!atomic_exchange(&scratch->has_drowsy_body, false)) return;
    scratch->restless_islands.count = 0;
    if (!world_note_allocation(world, EXTEND(&world->heap, scratch->restless_islands, islands->list.count)))
        return;
    for (uint32_t i = 0; i < scratch->awake_bodies.count; ++i) {
        const uint32_t island = islands->of_body.data[i];
        if (island != NO_INDEX && !is_drowsy(world, scratch->awake_bodies.data[i]))
            scratch->restless_islands.data[island] = 1;
    }
    for (uint32_t i = 0; i < scratch->awake_bodies.count; ++i) {
        const uint32_t body = scratch->awake_bodies.data[i];
        const uint32_t island = islands->of_body.data[i];
        if (island == NO_INDEX ? !is_drowsy(world, body) : scratch->restless_islands.data[island]) continue;
        fall_asleep(world, body);
        world->move_events.data[i].fell_asleep = true;
    }
}
