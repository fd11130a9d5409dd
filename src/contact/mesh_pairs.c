#include "contact/mesh_pairs.h"

#include "contact/contact_mesh.h"
#include "contact/manifold_update.h"

typedef struct mesh_batch {
    uint32_t count;
    narrow_context_t narrows[MAX_PATH_SEARCHES];
    mesh_context_t meshes[MAX_PATH_SEARCHES];
    path_search_t searches[MAX_PATH_SEARCHES];
} mesh_batch_t;

static void prefetch_record(const world_t *world, uint32_t record) {
    PREFETCH(&world->pairs.graph.edges.data[record]);
    PREFETCH(&world->pairs.shapes.data[record]);
    PREFETCH(&world->pairs.poses.data[record]);
    prefetch_item(contact_of(world, record), 0, sizeof(contact_t));
}

// Fetches what the pairs will read and write. Two records are all that most have.
static void prefetch_pairs(const world_t *world, const stale_pairs_t *stale, const uint8_t *items,
                           uint32_t count) {
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t pair = stale->pairs[items[i]];
        PREFETCH(&world->bodies.dynamics.data[world->pairs.graph.edges.data[pair].body[1]]);
        PREFETCH(&world->shapes.proxies.data[world->pairs.shapes.data[pair].shape[1]]);
        PREFETCH(&world->pairs.caches.data[pair]);
        prefetch_item(contact_of(world, pair), 0, sizeof(contact_t));
        prefetch_record(world, world->pairs.shapes.data[pair].next);
    }
}

// Adds a pair to the batch, or else updates it at once. One that has just been placed may be under a height
// field.
static void begin_pair(world_t *world, mesh_batch_t *batch, uint32_t pair, const pair_pose_t *pose) {
    if (world->pairs.graph.edges.data[pair].flags & PAIR_PLACED || pair_must_wait(world, pair)) {
        pair_note_update(world, pair, pair_update_manifolds(world, pair, pose));
    } else if (pair_stays_clear(world, pair, pose)) {
        pair_note_update(world, pair, false);
    } else {
        const uint32_t i = batch->count++;
        batch->narrows[i] = pair_context(world, pair, pose);
        mesh_pair_begin(&batch->meshes[i], &batch->narrows[i], &batch->searches[i]);
    }
}

static void finish_pairs(world_t *world, mesh_batch_t *batch) {
    near_leaves_t leaves[MAX_PATH_SEARCHES];
    trimesh_find_leaves(batch->searches, batch->count, leaves);
    for (uint32_t i = 0; i < batch->count; ++i) {
        patches_t patches;
        mesh_pair_finish(&batch->meshes[i], &batch->searches[i], &leaves[i], &patches);
        pair_note_update(world, batch->narrows[i].pair,
                         pair_update_from_patches(world, &batch->narrows[i], &patches));
    }
}

void update_mesh_pairs(world_t *world, const stale_pairs_t *stale, const uint8_t *items, uint32_t count) {
    for (uint32_t first = 0; first < count; first += MAX_PATH_SEARCHES) {
        const uint32_t end = min_u32(first + MAX_PATH_SEARCHES, count);
        prefetch_pairs(world, stale, &items[first], end - first);
        mesh_batch_t batch;
        batch.count = 0;
        for (uint32_t i = first; i < end; ++i)
            begin_pair(world, &batch, stale->pairs[items[i]], &stale->poses[items[i]]);
        if (batch.count) finish_pairs(world, &batch);
    }
}
