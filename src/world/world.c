#include "world/world.h"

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
    REGISTER(&world->assets, *assets);
}

void world_release_assets(world_t *world) {
    for (uint32_t list = 0; list < world->assets.entries.count; ++list) {
        const assets_t assets = *world_asset_list(world, list);
        for (uint32_t i = 0; i < assets.count; ++i)
            if (assets.data[i].block) shared_release(assets.data[i].block);
    }
}

void world_tell_features(world_t *world, uint32_t body, body_change_t change) {
    FOR_EACH_FEATURE(item, world) {
        if (item->feature->body_changes) item->feature->body_changes(item->context, world, body, change);
    }
}

solver_arrays_t world_solver_arrays(world_t *world) {
    return (solver_arrays_t){
        .transforms = world->bodies.transforms.data,
        .dynamics = world->bodies.dynamics.data,
        .masses = world->bodies.masses.data,
        .deltas = world->scratch.deltas.data,
        .pair_edges = world->pairs.graph.edges.data,
        .pair_poses = world->pairs.poses.data,
        .pair_count = world->pairs.contact_indices.count,
        .contact_indices = world->pairs.contact_indices.data,
        .contacts = world->pairs.contact_pool.data,
        .touch_changed = &world->scratch.changed_pairs,
        .joint_edges = world->joints.graph.edges.data,
        .joint_lists = world->joints.graph.lists.data,
        .awake_of_body = world->scratch.awake_of_body.data,
        .joints = world->joints.records.data,
        .joint_axes = world->joints.axes.data,
        .joint_drives = world->joints.drives.data,
        .couplings = world->joints.couplings.records.data,
        .rows = world->scratch.rows.data,
    };
}
