// Snapshots: copies of the state in memory, for rollback. They do the job of a state recorder.
#pragma once

#include "state/names.h"
#include "world/world.h"

enum { VERSIONED_COUNT = 7 };

typedef struct versioned_copy {
    bytes_t bytes;
    uint64_t version;
} versioned_copy_t;

typedef struct edn_snapshot {
    heap_t heap;
    uint32_t world_id;
    bytes_t image;
    versioned_copy_t versioned[VERSIONED_COUNT];
    asset_t origin;  // the identity of the world that gave those versions
    assets_t assets; // all that the image refers to
} snapshot_t;

// Returns null when out of memory.
snapshot_t *snapshot_create(const world_t *world);
void snapshot_destroy(snapshot_t *snapshot);

bool world_save(const world_t *world, snapshot_t *snapshot);
bool world_restore(world_t *world, const snapshot_t *snapshot);

// Frees the versioned arrays, which are in no registry.
void world_release_versioned(world_t *world);
