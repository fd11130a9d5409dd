// Ragdolls as a feature. A ragdoll is made of ordinary bodies and joints, so the solver knows nothing of it.
// Before each step it sets its joints' drives, or its kinematic bodies' velocities.
#include "features/ragdoll/modes.h"
#include "features/ragdoll/self_collision.h"
#include "features/ragdoll/target.h"

static void before_contacts(void *context, world_t *world, float time_step) {
    ragdolls_t *ragdolls = context;
    FOR_EACH_RAGDOLL(index, ragdolls) {
        ragdoll_t *ragdoll = &ragdolls->list.data[index];
        if (ragdoll->powered) ragdoll_prepare_step(world, ragdoll, time_step);
    }
}

static void after_step(void *context, world_t *world, float time_step) {
    ragdolls_t *ragdolls = context;
    FOR_EACH_RAGDOLL(index, ragdolls) {
        ragdoll_t *ragdoll = &ragdolls->list.data[index];
        if (ragdoll->time_left > 0) target_advance(world, ragdoll, time_step);
    }
}

static void body_changes(void *context, world_t *world, uint32_t body, body_change_t change) {
    (void)world;
    ragdolls_t *ragdolls = context;
    if (change == BODY_DESTROYED && body < ragdolls->of_body.count) ragdolls->of_body.data[body] = 0;
}

static void install(void *context, world_t *world) {
    ragdolls_t *ragdolls = context;
    registry_add_pool(&world->state, &ragdolls->pool);
    REGISTER(&world->state, ragdolls->list);
    REGISTER(&world->state, ragdolls->bones);
    REGISTER(&world->state, ragdolls->of_body);
    world->body_filter = (body_filter_t){self_collision_is_disabled, ragdolls};
}

static pool_t *handle_pool(void *context) {
    return &((ragdolls_t *)context)->pool;
}

const feature_t ragdoll_feature = {
    .size = sizeof(ragdolls_t),
    .install = install,
    .before_contacts = before_contacts,
    .after_step = after_step,
    .body_changes = body_changes,
    .sections = ragdoll_sections,
    .pool = handle_pool,
    .pool_name = "ragdolls",
    .layers = ragdoll_layers,
};
