// The store of wings, and their part in a step.
#include "features/wing/3d/wings.h"

#include "step/solve.h"
#include "world/wake.h"

#define SEA_LEVEL_AIR 1.225F // kg/m^3
#define STALL_WIDTH 0.2      // radians

uint32_t wing_create(air_t *air, world_t *world, uint32_t body, const ed3_wing_def *def) {
    heap_t *heap = &world->heap;
    if (!graph_reserve_edge(heap, &air->graph) || !EXTEND(heap, air->graph.lists, (size_t)body + 1) ||
        !EXTEND(heap, air->wings, (size_t)pool_next(&air->graph.pool) + 1))
        return NO_INDEX;
    const uint32_t wing = graph_add(&air->graph, body, WORLD_BODY);
    const double stall = (double)def->stall_angle;
    air->wings.data[wing] =
        (wing_t){*def, {(float)sine_cosine(stall).sine, (float)sine_cosine(stall + STALL_WIDTH).sine}};
    body_wake(world, body);
    return wing;
}

void wing_destroy(air_t *air, world_t *world, uint32_t wing) {
    ASSERT(pool_is_live(&air->graph.pool, wing));
    body_wake(world, wing_body(air, wing));
    graph_remove(&air->graph, wing);
}

// WORLD_BODY's list of edges has every wing.
#define FOR_EACH_WING(end, air)                                                                              \
    if ((air)->graph.lists.count) FOR_EACH_END(end, &(air)->graph, WORLD_BODY)

void air_set_atmosphere(air_t *air, world_t *world, atmosphere_t atmosphere) {
    if (atmosphere.density == air->atmosphere.density &&
        vec_largest(vec_abs(vec_sub(atmosphere.wind, air->atmosphere.wind))) == 0)
        return;
    air->atmosphere = atmosphere;
    FOR_EACH_WING(end, air) body_wake(world, wing_body(air, end / 2));
}

static void body_changes(void *context, world_t *world, uint32_t body, body_change_t change) {
    (void)world;
    air_t *air = context;
    if (change != BODY_DESTROYED || body >= air->graph.lists.count) return;
    FOR_EACH_END(end, &air->graph, body) graph_remove(&air->graph, end / 2);
}

static bool before_solve(void *context, world_t *world, uint32_t source, float time_step) {
    (void)time_step;
    const air_t *air = context;
    FOR_EACH_WING(end, air) {
        const uint32_t body = wing_body(air, end / 2);
        // One request covers all of a body's wings.
        const bool is_first_wing = graph_first(&air->graph, body) / 2 == end / 2;
        if (is_first_wing && !solve_request_force(world, source, body, 0)) return false;
    }
    return true;
}

static void evaluate(void *context, const force_query_t *queries, uint32_t count, float time) {
    (void)time;
    const air_t *air = context;
    for (const force_query_t *query = queries; query < queries + count; ++query) {
        query->sum->force = twist_add_scaled(query->sum->force, air_force_on(air, query->sample), 1);
    }
}

static void install(void *context, world_t *world) {
    air_t *air = context;
    air->world = world;
    air->atmosphere.density = SEA_LEVEL_AIR;
    REGISTER_BLOCK(&world->state, air->atmosphere);
    graph_register(&air->graph, &world->state);
    REGISTER(&world->state, air->wings);
}

static pool_t *handle_pool(void *context) {
    return &((air_t *)context)->graph.pool;
}

const feature_t wing_feature = {
    .size = sizeof(air_t),
    .install = install,
    .before_solve = before_solve,
    .evaluate_forces = evaluate,
    .body_changes = body_changes,
    .sections = wing_sections,
    .pool = handle_pool,
    .pool_name = "wings",
};
