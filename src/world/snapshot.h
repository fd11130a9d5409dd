// Copies of the state, and its hash.
#pragma once

#include "world/world.h"

typedef struct held_hull {
    const hull_t *hull;
} held_hull_t;

typedef struct edn_snapshot {
    heap_t heap;
    uint32_t world_id;
    bytes_t image;
    ARRAY(held_hull_t) hulls; // a reference for each shape that has one
} snapshot_t;

// Null when out of memory.
snapshot_t *snapshot_create(const world_t *world);
void snapshot_destroy(snapshot_t *snapshot);

bool world_save(const world_t *world, snapshot_t *snapshot);
bool world_restore(world_t *world, const snapshot_t *snapshot);

uint64_t world_hash(const world_t *world);
