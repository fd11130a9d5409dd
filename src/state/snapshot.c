#include "state/snapshot.h"

#include "world/events.h"

#include <string.h>

// ---- The versioned arrays, which are copied only if they differ

typedef struct versioned_view {
    array_t *array;
    versions_t *versions;
    size_t item_size;
} versioned_view_t;

#define VIEW(array, leader)                                                                                  \
    { &(array).raw, &(leader).versions, sizeof *(array).data }

// Only a restore writes through a view.
static versioned_view_t view_versioned(const world_t *world, int which) {
    body_store_t *bodies = &((world_t *)world)->bodies;
    shape_store_t *shapes = &((world_t *)world)->shapes;
    const versioned_view_t views[VERSIONED_COUNT] = {
        VIEW(bodies->infos, bodies->infos),          VIEW(bodies->masses, bodies->masses),
        VIEW(shapes->collision, shapes->collision),  VIEW(shapes->infos, shapes->infos),
        VIEW(shapes->siblings, shapes->infos),       VIEW(shapes->assets, shapes->infos),
        VIEW(shapes->material_tables, shapes->infos)};
    return views[which];
}

static size_t view_size(versioned_view_t view) {
    return view.array->count * view.item_size;
}

static bool is_same(versioned_view_t view, const versioned_copy_t *copy) {
    return view.versions->current == copy->version && view_size(view) == copy->bytes.count;
}

static bool reserve_copies(const world_t *world, snapshot_t *snapshot) {
    for (int i = 0; i < VERSIONED_COUNT; ++i)
        if (!RESERVE(&snapshot->heap, snapshot->versioned[i].bytes, view_size(view_versioned(world, i))))
            return false;
    return true;
}

static void save_versioned(const world_t *world, snapshot_t *snapshot) {
    for (int i = 0; i < VERSIONED_COUNT; ++i) {
        const versioned_view_t view = view_versioned(world, i);
        versioned_copy_t *copy = &snapshot->versioned[i];
        if (snapshot->origin.block == world->identity && is_same(view, copy)) continue;
        copy->version = view.versions->current;
        copy->bytes.count = (uint32_t)view_size(view);
        if (copy->bytes.count) memcpy(copy->bytes.data, view.array->data, copy->bytes.count);
    }
    asset_set(&snapshot->origin, world->identity);
}

static bool reserve_versioned(world_t *world, const snapshot_t *snapshot) {
    for (int i = 0; i < VERSIONED_COUNT; ++i) {
        const versioned_view_t view = view_versioned(world, i);
        const size_t count = snapshot->versioned[i].bytes.count / view.item_size;
        if (!array_reserve(&world->heap, view.array, count, view.item_size)) return false;
    }
    return true;
}

// Arrays share versions, so those change only once all have been compared.
static void restore_versioned(world_t *world, const snapshot_t *snapshot) {
    const bool is_own = snapshot->origin.block == world->identity;
    for (int i = 0; i < VERSIONED_COUNT; ++i) {
        const versioned_view_t view = view_versioned(world, i);
        const versioned_copy_t *copy = &snapshot->versioned[i];
        if (is_own && is_same(view, copy)) continue;
        view.array->count = (uint32_t)(copy->bytes.count / view.item_size);
        if (copy->bytes.count) memcpy(view.array->data, copy->bytes.data, copy->bytes.count);
    }
    for (int i = 0; i < VERSIONED_COUNT; ++i) {
        versions_t *versions = view_versioned(world, i).versions;
        versions_renew(versions);
        if (is_own) versions->current = snapshot->versioned[i].version;
    }
}

void world_release_versioned(world_t *world) {
    for (int i = 0; i < VERSIONED_COUNT; ++i) {
        const versioned_view_t view = view_versioned(world, i);
        array_release(&world->heap, view.array, view.item_size);
    }
}

// ---- Snapshots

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
    shared_release(snapshot->origin.block);
    for (int i = 0; i < VERSIONED_COUNT; ++i)
        RELEASE(&heap, snapshot->versioned[i].bytes);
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
    for (uint32_t list = 0; list < world->assets.entries.count; ++list)
        asset_count += world_asset_list(world, list)->count;
    if (!RESERVE(&snapshot->heap, snapshot->assets, asset_count) || !reserve_copies(world, snapshot) ||
        !RESERVE(&snapshot->heap, snapshot->image, registry_image_size(&world->state)))
        return false;
    release_assets(snapshot);
    for (uint32_t list = 0; list < world->assets.entries.count; ++list)
        hold_assets(snapshot, world_asset_list(world, list));
    snapshot->world_id = world->settings.id;
    save_versioned(world, snapshot);
    registry_save(&world->state, snapshot->image.data);
    return true;
}

bool world_restore(world_t *world, const snapshot_t *snapshot) {
    ASSERT(!world->scratch.is_stepping);
    if (!registry_reserve_for(&world->heap, &world->state, snapshot->image.data) ||
        !reserve_versioned(world, snapshot))
        return false;
    for (uint32_t i = 0; i < snapshot->assets.count; ++i)
        shared_retain(snapshot->assets.data[i].block);
    world_release_assets(world);
    restore_versioned(world, snapshot);
    registry_restore(&world->state, snapshot->image.data);
    world->scratch.plan_is_current = false;
    events_clear(world);
    FOR_EACH_FEATURE(item, world) {
        if (item->feature->after_restore) item->feature->after_restore(item->context);
    }
    return true;
}
