// Copies of the state.
#pragma once

#include "state/names.h"
#include "world/world.h"

enum { STEADY_COUNT = 7 };

typedef struct steady_copy {
    bytes_t bytes;
    uint64_t version;
} steady_copy_t;

typedef struct edn_snapshot {
    heap_t heap;
    uint32_t world_id;
    bytes_t image;
    steady_copy_t steady[STEADY_COUNT];
    asset_t origin;  // the identity of the world whose editions those are
    assets_t assets; // all that the image refers to
} snapshot_t;

// Null when out of memory.
snapshot_t *snapshot_create(const world_t *world);
void snapshot_destroy(snapshot_t *snapshot);

bool world_save(const world_t *world, snapshot_t *snapshot);
bool world_restore(world_t *world, const snapshot_t *snapshot);

// Frees the steady arrays, which are in no registry.
void world_release_steady(world_t *world);
