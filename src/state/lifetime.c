#include "state/lifetime.h"

#include "state/describe.h"
#include "state/sections.h"
#include "state/snapshot.h"
#include "world/bodies.h"

#include <string.h>

static void register_bodies(body_store_t *bodies, registry_t *state) {
    registry_add_pool(state, &bodies->pool);
    REGISTER(state, bodies->transforms);
    REGISTER(state, bodies->previous);
    REGISTER(state, bodies->dynamics);
    REGISTER(state, bodies->statuses);
    REGISTER(state, bodies->colors);
    REGISTER(state, bodies->awake);
    REGISTER(state, bodies->kinematic);
    REGISTER(state, bodies->moves);
    REGISTER(state, bodies->texts);
}

static void register_shapes(shape_store_t *shapes, registry_t *state) {
    registry_add_pool(state, &shapes->pool);
    REGISTER(state, shapes->proxies);
    REGISTER(state, shapes->unpaired);
    for (int i = 0; i < TREE_COUNT; ++i)
        tree_register(&shapes->trees[i], state);
}

static void register_state(world_t *world, registry_t *state) {
    REGISTER_BLOCK(state, world->settings);
    register_bodies(&world->bodies, state);
    register_shapes(&world->shapes, state);
    REGISTER(&world->assets, world->shapes.assets);
    REGISTER(&world->assets, world->shapes.material_tables);
    graph_register(&world->pairs.graph, state);
    REGISTER(state, world->pairs.shapes);
    REGISTER(state, world->pairs.poses);
    REGISTER(state, world->pairs.caches);
    REGISTER(state, world->pairs.contact_indices);
    REGISTER(state, world->pairs.contact_pool);
    REGISTER(state, world->pairs.spare_contacts);
    REGISTER_BLOCK(state, world->pairs.spare_count);
    for (int i = 0; i < PAIR_SET_COUNT; ++i)
        REGISTER(state, world->pairs.active[i]);
    REGISTER(state, world->pairs.constraining);
    graph_register(&world->joints.graph, state);
    REGISTER(state, world->joints.records);
    REGISTER(state, world->joints.infos);
    REGISTER(state, world->joints.axes);
    REGISTER_BLOCK(state, world->joints.spare_axes);
    REGISTER(state, world->joints.drives);
    REGISTER_BLOCK(state, world->joints.spare_drives);
    REGISTER(state, world->joints.active);
    REGISTER(state, world->joints.monitored);
    registry_add_pool(state, &world->joints.couplings.pool);
    REGISTER(state, world->joints.couplings.records);
    REGISTER(state, world->joints.couplings.heads);
    REGISTER(state, world->pending.joints);
    REGISTER(state, world->pending.collisions);
    REGISTER(state, world->pending.triggers);
}

static void register_scratch(world_t *world, registry_t *arrays) {
    step_scratch_t *scratch = &world->scratch;
    REGISTER(arrays, world->events.collisions);
    REGISTER(arrays, world->events.triggers);
    REGISTER(arrays, world->events.joints);
    REGISTER(arrays, world->move_events);
    REGISTER(arrays, scratch->awake_bodies);
    REGISTER(arrays, scratch->awake_of_body);
    REGISTER(arrays, scratch->list);
    REGISTER(arrays, scratch->second_list);
    REGISTER(arrays, scratch->keys);
    REGISTER(arrays, scratch->spare_keys);
    REGISTER(arrays, scratch->constraints);
    REGISTER(arrays, scratch->assessed);
    REGISTER(arrays, scratch->masses_and_sizes);
    REGISTER(arrays, scratch->island_loads);
    REGISTER(arrays, scratch->deltas);
    REGISTER(arrays, scratch->rows);
    REGISTER(arrays, scratch->row_edges);
    REGISTER(arrays, scratch->swept_overlaps);
    REGISTER(arrays, scratch->path_segments);
    REGISTER(arrays, scratch->impacts);
    REGISTER(arrays, scratch->struck_bodies);
    REGISTER(arrays, scratch->sleepless_islands);
    REGISTER(arrays, scratch->changed_pairs);
    REGISTER(arrays, scratch->waiting_pairs);
    REGISTER(arrays, scratch->deep_pairs);
    REGISTER(arrays, scratch->moved_shapes);
    REGISTER(arrays, scratch->fast_bodies);
    REGISTER(arrays, scratch->diverged_bodies);
    tree_scratch_register(&scratch->tree, arrays);
    solver_register(&world->solver, arrays);
}

static void apply_def(world_t *world, const edn_world_def *def) {
    world->settings.least_radius = UNBOUNDED;
    world_apply_settings(world, def);
    world->simd = def->simd == ED_SIMD_AUTO ? simd_fastest() : def->simd;
    world->tree_kernels = tree_kernels_for(world->simd);
    world->solver.kernels = solver_kernels_for(world->simd);
    world->solver.thread_count = (uint32_t)def->thread_count;
    world->job_system = def->job_system;
    world->diagnostic = def->diagnostic;
    world->diagnostic_context = def->diagnostic_context;
}

static bool add_feature(world_t *world, const feature_t *feature) {
    if (!RESERVE_MORE(&world->heap, world->features, 1) ||
        !RESERVE_MORE(&world->heap, world->force_generators, 1))
        return false;
    ASSERT(feature->size > 0);
    void *context = heap_allocate(&world->heap, feature->size);
    if (!context) return false;
    memset(context, 0, feature->size);
    PUSH(world->features) = (installed_feature_t){feature, context};
    PUSH(world->force_generators) = (force_generator_t){feature->evaluate_forces, context};
    return true;
}

// Every feature's state exists before any is installed, so that one may keep a pointer to another's.
static bool install_features(world_t *world, const feature_t *const *features) {
    for (; *features; ++features)
        if (!add_feature(world, *features)) return false;
    world->solver.external_forces.generators = world->force_generators.data;
    world->solver.external_forces.generator_count = world->force_generators.count;
    FOR_EACH_FEATURE(item, world) {
        if (item->feature->install) item->feature->install(item->context, world);
    }
    return true;
}

static bool set_up(world_t *world, const edn_world_def *def, const feature_t *const *features) {
    world->state.heap = world->scratch_arrays.heap = world->assets.heap = &world->heap;
    world->feature_list = features;
    apply_def(world, def);
    register_state(world, &world->state);
    register_scratch(world, &world->scratch_arrays);
    if (!install_features(world, features) || world->state.out_of_memory ||
        world->scratch_arrays.out_of_memory || world->assets.out_of_memory || !world_list_sections(world))
        return false;
    const edn_body_def world_body = {.type = ED_STATIC, .rotation = rot_identity(), .enabled = true};
    world->solver.scheduler = scheduler_create(&world->heap, world->solver.thread_count, def->job_system);
    world->identity = shared_allocate(&def->allocator, sizeof(shared_t), sizeof(shared_t));
    return world->solver.scheduler && world->identity && body_create(world, &world_body) == WORLD_BODY;
}

world_t *world_create(const edn_world_def *def, const feature_t *const *features) {
    heap_t heap;
    heap_init(&heap, &def->allocator);
    world_t *world = heap_allocate(&heap, sizeof *world);
    if (!world) return NULL;
    memset(world, 0, sizeof *world);
    world->heap = heap;
    if (set_up(world, def, features)) return world;
    world_destroy(world);
    return NULL;
}

// The registries point into the features' state, so that is freed after them.
void world_destroy(world_t *world) {
    FOR_EACH_FEATURE(item, world) {
        if (item->feature->release) item->feature->release(item->context, world);
    }
    world_release_assets(world);
    scheduler_destroy(&world->heap, world->solver.scheduler);
    shared_release(world->identity);
    world_release_versioned(world);
    registry_release(&world->heap, &world->state);
    registry_release(&world->heap, &world->scratch_arrays);
    FOR_EACH_FEATURE(item, world) heap_release(&world->heap, item->context, item->feature->size);
    RELEASE(&world->heap, world->assets.entries);
    RELEASE(&world->heap, world->features);
    RELEASE(&world->heap, world->force_generators);
    RELEASE(&world->heap, world->sections); // NOLINT(bugprone-sizeof-expression): the items are pointers
    heap_t heap = world->heap;
    heap_release(&heap, world, sizeof *world);
}
