#include "world/snapshot.h"

#include "world/events.h"

snapshot_t *snapshot_create(const world_t *world) {
    heap_t heap;
    heap_init(&heap, &world->heap.allocator);
    snapshot_t *snapshot = heap_allocate(&heap, sizeof *snapshot);
    if (!snapshot) return NULL;
    *snapshot = (snapshot_t){.heap = heap};
    if (world_save(world, snapshot)) return snapshot;
    snapshot_destroy(snapshot);
    return NULL;
}

static void release_assets(snapshot_t *snapshot) {
    while (snapshot->assets.count)
        shared_release(snapshot->assets.data[--snapshot->assets.count].block);
}

void snapshot_destroy(snapshot_t *snapshot) {
    heap_t heap = snapshot->heap;
    release_assets(snapshot);
    RELEASE(&heap, snapshot->image);
    RELEASE(&heap, snapshot->assets);
    heap_release(&heap, snapshot, sizeof *snapshot);
}

static void hold_assets(snapshot_t *snapshot, const assets_t *assets) {
    for (uint32_t i = 0; i < assets->count; ++i) {
        if (!assets->data[i].block) continue;
        shared_retain(assets->data[i].block);
        PUSH(snapshot->assets) = assets->data[i];
    }
}

bool world_save(const world_t *world, snapshot_t *snapshot) {
    size_t asset_count = 0;
    for (uint32_t list = 0; list < world->asset_list_count; ++list)
        asset_count += world->asset_lists[list]->count;
    if (!RESERVE(&snapshot->heap, snapshot->assets, asset_count) ||
        !RESERVE(&snapshot->heap, snapshot->image, registry_image_size(&world->state)))
        return false;
    release_assets(snapshot);
    for (uint32_t list = 0; list < world->asset_list_count; ++list)
        hold_assets(snapshot, world->asset_lists[list]);
    snapshot->world_id = world->settings.id;
    registry_save(&world->state, snapshot->image.data);
    return true;
}

bool world_restore(world_t *world, const snapshot_t *snapshot) {
    if (!registry_reserve_for(&world->heap, &world->state, snapshot->image.data)) return false;
    for (uint32_t i = 0; i < snapshot->assets.count; ++i)
        shared_retain(snapshot->assets.data[i].block);
    world_release_assets(world);
    registry_restore(&world->state, snapshot->image.data);
    world->scratch.plan_is_current = false;
    events_clear(world);
    for (const plugin_t *plugin = world->plugins; plugin < world->plugins + world->plugin_count; ++plugin) {
        if (plugin->after_restore) plugin->after_restore(plugin->context);
    }
    return true;
}
