#include "world/world.h"

#include "world/bodies.h"
#include "world/shapes.h"
#include "world/snapshot.h"

#include <string.h>

static void register_bodies(body_store_t *bodies, registry_t *state) {
    registry_add_pool(state, &bodies->pool);
    REGISTER(state, bodies->places);
    REGISTER(state, bodies->previous);
    REGISTER(state, bodies->dynamics);
    REGISTER(state, bodies->watches);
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

static void list_assets(world_t *world, assets_t *assets) {
    world->asset_lists[world->asset_list_count++] = assets;
}

static void register_state(world_t *world, registry_t *state) {
    REGISTER_BLOCK(state, world->settings);
    register_bodies(&world->bodies, state);
    register_shapes(&world->shapes, state);
    list_assets(world, &world->shapes.assets);
    list_assets(world, &world->shapes.palettes);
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
    graph_register(&world->joints.graph, state);
    REGISTER(state, world->joints.records);
    REGISTER(state, world->joints.infos);
    REGISTER(state, world->joints.axes);
    REGISTER_BLOCK(state, world->joints.spare_axes);
    REGISTER(state, world->joints.active);
    REGISTER(state, world->joints.watched);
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
    REGISTER(arrays, scratch->hefts);
    REGISTER(arrays, scratch->island_loads);
    REGISTER(arrays, scratch->travels);
    REGISTER(arrays, scratch->rows);
    REGISTER(arrays, scratch->row_links);
    REGISTER(arrays, scratch->crossings);
    REGISTER(arrays, scratch->legs);
    REGISTER(arrays, scratch->impacts);
    REGISTER(arrays, scratch->struck_bodies);
    REGISTER(arrays, scratch->restless_islands);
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
    world->settings = (world_settings_t){.id = def->id,
                                         .least_radius = UNBOUNDED,
                                         .sub_steps = (uint32_t)def->sub_steps,
                                         .gravity = def->gravity,
                                         .bounce_threshold = def->bounce_threshold,
                                         .sleep_speed = def->sleep_speed,
                                         .allow_sleep = def->allow_sleep};
    memcpy(world->settings.mix_priority, def->mix_priority, sizeof def->mix_priority);
    world->simd = def->simd == ED_SIMD_AUTO ? simd_fastest() : def->simd;
    world->tree_kernels = tree_kernels_for(world->simd);
    world->solver.kernels = solver_kernels_for(world->simd);
    world->solver.thread_count = (uint32_t)def->thread_count;
    world->solver.loads.sources = world->load_sources;
    world->job_system = def->job_system;
    world->diagnostic = def->diagnostic;
    world->diagnostic_context = def->diagnostic_context;
}

world_t *world_create(const edn_world_def *def) {
    heap_t heap;
    heap_init(&heap, &def->allocator);
    world_t *world = heap_allocate(&heap, sizeof *world);
    if (!world) return NULL;
    memset(world, 0, sizeof *world);
    world->heap = heap;
    apply_def(world, def);
    register_state(world, &world->state);
    register_scratch(world, &world->scratch_arrays);

    const edn_body_def world_body = {.type = ED_STATIC, .rotation = rot_identity(), .enabled = true};
    world->solver.scheduler = scheduler_create(&world->heap, world->solver.thread_count, def->job_system);
    world->identity = shared_allocate(&def->allocator, sizeof(shared_t), sizeof(shared_t));
    if (world->solver.scheduler && world->identity && body_create(world, &world_body) == WORLD_BODY)
        return world;
    world_destroy(world);
    return NULL;
}

bool world_set_thread_count(world_t *world, uint32_t thread_count) {
    if (thread_count == world->solver.thread_count) return true;
    scheduler_t *scheduler = scheduler_create(&world->heap, thread_count, world->job_system);
    if (!scheduler) return false;
    scheduler_destroy(&world->heap, world->solver.scheduler);
    world->solver.scheduler = scheduler;
    world->solver.thread_count = thread_count;
    world->scratch.plan_is_current = false;
    return true;
}

void world_register_assets(world_t *world, assets_t *assets) {
    REGISTER(&world->state, *assets);
    list_assets(world, assets);
}

void world_release_assets(world_t *world) {
    for (uint32_t list = 0; list < world->asset_list_count; ++list) {
        const assets_t assets = *world->asset_lists[list];
        for (uint32_t i = 0; i < assets.count; ++i)
            if (assets.data[i].block) shared_release(assets.data[i].block);
    }
}

void world_tell_plugins(world_t *world, uint32_t body, body_change_t change) {
    for (const plugin_t *plugin = world->plugins; plugin < world->plugins + world->plugin_count; ++plugin) {
        if (plugin->body_changes) plugin->body_changes(plugin->context, world, body, change);
    }
}

void world_destroy(world_t *world) {
    for (const plugin_t *plugin = world->plugins; plugin < world->plugins + world->plugin_count; ++plugin) {
        if (plugin->release) plugin->release(plugin->context, world);
    }
    world_release_assets(world);
    scheduler_destroy(&world->heap, world->solver.scheduler);
    shared_release(world->identity);
    world_release_steady(world);
    registry_release(&world->heap, &world->state);
    registry_release(&world->heap, &world->scratch_arrays);
    heap_t heap = world->heap;
    heap_release(&heap, world, sizeof *world);
}

solver_arrays_t world_solver_arrays(world_t *world) {
    return (solver_arrays_t){
        .places = world->bodies.places.data,
        .dynamics = world->bodies.dynamics.data,
        .responses = world->bodies.responses.data,
        .travels = world->scratch.travels.data,
        .pair_links = world->pairs.graph.links.data,
        .pair_poses = world->pairs.poses.data,
        .pair_count = world->pairs.contact_indices.count,
        .contact_indices = world->pairs.contact_indices.data,
        .contacts = world->pairs.contact_pool.data,
        .touch_changed = &world->scratch.changed_pairs,
        .joint_links = world->joints.graph.links.data,
        .joint_lists = world->joints.graph.lists.data,
        .joints = world->joints.records.data,
        .joint_axes = world->joints.axes.data,
        .rows = world->scratch.rows.data,
    };
}
