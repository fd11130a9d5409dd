#include "step/sleep.h"

#include "world/pair_access.h"
#include "world/wake.h"

static void fall_asleep(world_t *world, uint32_t body) {
    world->bodies.dynamics.data[body].velocity = world->bodies.dynamics.data[body].force = (twist_t){0};
    body_deactivate(world, body);
}

void body_sleep(world_t *world, uint32_t body) {
    if (body_is_awake(world, body)) island_flood(world, body, false, fall_asleep);
}

void keep_awake_on_kinematic(world_t *world) {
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

static void keep_awake_on_conveyor(world_t *world, uint32_t record) {
    const graph_edge_t *edge = &world->pairs.graph.edges.data[record];
    if (!(edge->flags & PAIR_CONVEYOR) || edge->kind == KIND_NONE || !pair_is_touching(world, record)) return;
    for (int side = 0; side < 2; ++side)
        world->bodies.statuses.data[edge->body[side]].sleep_time = 0;
}

void keep_awake_on_conveyors(world_t *world) {
    indices_t *pairs = &world->scratch.list;
    if (!world->settings.conveyor_count && !world->contact_hook) return;
    bitset_list(&world->pairs.active[SOLID_PAIRS], pairs);
    for (uint32_t i = 0; i < pairs->count; ++i) {
        FOR_EACH_RECORD(record, world, pairs->data[i]) keep_awake_on_conveyor(world, record);
    }
}

static bool can_sleep(const world_t *world, uint32_t body) {
    return world->bodies.statuses.data[body].sleep_time >= TIME_TO_SLEEP;
}

void islands_try_sleep(world_t *world) {
    step_scratch_t *scratch = &world->scratch;
    const islands_t *islands = &world->solver.plan.islands;
    if (!atomic_exchange(&scratch->has_sleep_candidate, false)) return;
    ASSERT(islands->of_body.count == scratch->awake_bodies.count);
    scratch->sleepless_islands.count = 0;
    if (!world_note_allocation(world, EXTEND(&world->heap, scratch->sleepless_islands, islands->list.count)))
        return;
    for (uint32_t i = 0; i < scratch->awake_bodies.count; ++i) {
        const uint32_t island = islands->of_body.data[i];
        if (island != NO_INDEX && !can_sleep(world, scratch->awake_bodies.data[i]))
            scratch->sleepless_islands.data[island] = 1;
    }
    for (uint32_t i = 0; i < scratch->awake_bodies.count; ++i) {
        const uint32_t body = scratch->awake_bodies.data[i];
        const uint32_t island = islands->of_body.data[i];
        if (island == NO_INDEX ? !can_sleep(world, body) : scratch->sleepless_islands.data[island]) continue;
        fall_asleep(world, body);
        world->move_events.data[i].fell_asleep = true;
    }
}
