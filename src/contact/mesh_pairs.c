#include "contact/mesh_pairs.h"

#include "contact/contact_mesh.h"
#include "contact/manifold_update.h"

typedef struct mesh_batch {
    world_t *world;
    uint32_t count;
    narrow_context_t narrows[MAX_MESH_PAIRS];
} mesh_batch_t;

// Follows the pairs' lists of records side by side. Few have more than three.
FORCE_INLINE void prefetch_records(const mesh_batch_t *batch) {
    const pair_store_t *pairs = &batch->world->pairs;
    uint32_t records[MAX_MESH_PAIRS];
    for (uint32_t i = 0; i < batch->count; ++i)
        records[i] = batch->narrows[i].pair;
    for (int round = 0; round < 2; ++round) {
        for (uint32_t i = 0; i < batch->count; ++i) {
            records[i] = pairs->shapes.data[records[i]].next;
            PREFETCH(&pairs->graph.edges.data[records[i]]);
            PREFETCH(&pairs->poses.data[records[i]]);
            prefetch_item(contact_of(batch->world, records[i]), 0, sizeof(contact_t));
        }
    }
}

// Adds a pair to the batch, or else updates it at once. One that has just been placed may be under a height
// field.
static void begin_pair(mesh_batch_t *batch, uint32_t pair, const pair_pose_t *pose) {
    world_t *world = batch->world;
    if (world->pairs.graph.edges.data[pair].flags & PAIR_PLACED || pair_must_wait(world, pair)) {
        pair_note_update(world, pair, pair_update_manifolds(world, pair, pose));
    } else if (pair_stays_clear(world, pair, pose)) {
        pair_note_update(world, pair, false);
    } else {
        prefetch_for_update(world, pair);
        PREFETCH(&world->shapes.proxies.data[pair_shape_at(world, 2 * pair + 1)]);
        narrow_init(&batch->narrows[batch->count++], world, pair, pose);
    }
}

static void finish_pair(void *context, const narrow_context_t *narrow, const patches_t *patches) {
    world_t *world = context;
    pair_note_update(world, narrow->pair, pair_update_from_patches(world, narrow, patches));
}

void update_mesh_pairs(world_t *world, const stale_pairs_t *stale, const uint8_t *items, uint32_t count) {
    mesh_batch_t batch;
    batch.world = world;
    for (uint32_t i = 0; i < count;) {
        for (batch.count = 0; i < count && batch.count < MAX_MESH_PAIRS; ++i)
            begin_pair(&batch, stale->pairs[items[i]], &stale->poses[items[i]]);
        prefetch_records(&batch);
        if (batch.count) collide_mesh_pairs(batch.narrows, batch.count, finish_pair, world);
    }
}
