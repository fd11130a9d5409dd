#include "step/couplings.h"

#include "solver/mechanisms/records.h"

// Each dynamic body is linked to the first. Those have no kernel, so their colours do not matter.
static void add_links(world_t *world, const coupling_t *coupling) {
    step_scratch_t *scratch = &world->scratch;
    uint32_t first = NO_INDEX;
    for (uint32_t end = 0; end < COUPLING_BODIES; ++end) {
        const uint32_t body = coupling->bodies[end];
        const uint32_t awake = scratch->awake_of_body.data[body];
        if (awake == NO_INDEX || !body_is_dynamic(world, body) || coupling_end_at(coupling, body) != end)
            continue;
        PUSH(scratch->constraints) =
            (constraint_t){.index = coupling->joint, .awake = {first, awake}, .kind = KIND_COUPLING};
        if (first == NO_INDEX) first = awake;
    }
}

bool couplings_add_constraints(world_t *world) {
    const coupling_store_t *store = &world->joints.couplings;
    if (!RESERVE_MORE(&world->heap, world->scratch.constraints,
                      (size_t)COUPLING_BODIES * store->pool.state.live_count))
        return false;
    for (uint32_t i = 0; i < store->pool.slots.count; ++i) {
        if (pool_is_live(&store->pool, i) && store->records.data[i].holds)
            add_links(world, &store->records.data[i]);
    }
    return true;
}

bool couplings_plan(world_t *world, const workload_t *work) {
    const mechanism_sources_t sources = {&world->solver.plan, work, world->scratch.awake_of_body.data,
                                         &world->joints.graph, &world->joints.couplings};
    return mechanisms_plan(&world->heap, &world->solver.mechanisms, &sources);
}

void couplings_after_solve(world_t *world) {
    const mechanisms_t *mechanisms = &world->solver.mechanisms;
    for (uint32_t i = 0; i < mechanisms->parts.count; ++i) {
        const part_t *part = &mechanisms->parts.data[i];
        if (part->coupling) bitset_add(&world->joints.active, part->index);
        if (part->is_winding)
            world->bodies.statuses.data[mechanisms->bodies.data[part->terms[0].body].body].sleep_time = 0;
    }
}
