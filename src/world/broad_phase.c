// Shapes whose old boxes overlapped have their pair already, which rules out nearly every find with no table
// of pairs to look in.
#include "world/broad_phase.h"

#include "base/sort.h"
#include "world/pairs.h"
#include "world/proxies.h"

#include <string.h>

enum { SHAPES_PER_BLOCK = 64 };

typedef struct seeker {
    const world_t *world;
    uint32_t shape;
    uint64_t *keys; // this worker's share
    size_t count, capacity;
} seeker_t;

static void consider(void *context, const uint32_t *others, uint32_t count) {
    seeker_t *seeker = context;
    const world_t *world = seeker->world;
    const shape_proxy_t *proxies = world->shapes.proxies.data;
    const uint32_t shape = seeker->shape;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t other = others[i];
        if (aabb_overlaps(proxies[shape].paired, proxies[other].paired)) continue;
        // Of two that have both moved, the first finds the second.
        if (other <= shape && bitset_has(&world->shapes.unpaired, other)) continue;
        if (!shapes_may_meet(world, shape, other) || pair_find(world, shape, other) != NO_INDEX) continue;
        if (seeker->count < seeker->capacity)
            seeker->keys[seeker->count] = make_key(min_u32(shape, other), max_u32(shape, other));
        ++seeker->count;
    }
}

static size_t share_size(const world_t *world) {
    return world->scratch.keys.capacity / world->solver.thread_count;
}

static void seek_task(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    world_t *world = context;
    step_scratch_t *scratch = &world->scratch;
    seeker_t seeker = {world, 0, scratch->keys.data + worker * share_size(world),
                       scratch->finds[worker].count, share_size(world)};
    for (uint32_t i = begin; i < end; ++i) {
        seeker.shape = scratch->list.data[i];
        const shape_proxy_t *proxy = &world->shapes.proxies.data[seeker.shape];
        for (int tree = 0; tree < TREE_COUNT; ++tree) {
            if (tree == TREE_STATIC && proxy->tree == TREE_STATIC) continue;
            world->tree_kernels->overlap(&world->shapes.trees[tree], proxy->box, consider, &seeker);
        }
    }
    scratch->finds[worker].count = seeker.count;
}

// Leaves the new pairs in `keys`, sorted. Workers never allocate: if a share was too small, the search runs
// again.
static bool seek(world_t *world) {
    step_scratch_t *scratch = &world->scratch;
    const uint32_t threads = world->solver.thread_count;
    for (size_t wanted = 4 * (size_t)scratch->list.count / threads + 64, total = 0;;
         wanted = total, total = 0) {
        if (!RENEW(&world->heap, scratch->keys, wanted * threads)) return false;
        for (uint32_t i = 0; i < threads; ++i)
            scratch->finds[i].count = 0;
        world_for(world, scratch->list.count, SHAPES_PER_BLOCK, seek_task, world);
        bool fitted = true;
        for (uint32_t i = 0; i < threads; ++i) {
            total += scratch->finds[i].count;
            fitted = fitted && scratch->finds[i].count <= share_size(world);
        }
        if (fitted) break;
    }
    for (uint32_t i = 0; i < threads; ++i) {
        memmove(scratch->keys.data + scratch->keys.count, scratch->keys.data + i * share_size(world),
                scratch->finds[i].count * sizeof(uint64_t));
        scratch->keys.count += (uint32_t)scratch->finds[i].count;
    }
    if (!RENEW(&world->heap, scratch->spare_keys, scratch->keys.count)) return false;
    sort_keys(scratch->keys.data, scratch->spare_keys.data, scratch->keys.count, 0);
    return true;
}

void broad_phase_update(world_t *world) {
    step_scratch_t *scratch = &world->scratch;
    proxies_rebuild_worn_trees(world);
    bitset_list(&world->shapes.unpaired, &scratch->list);
    if (!scratch->list.count || !world_had_room(world, seek(world))) return;
    for (uint32_t i = 0; i < scratch->keys.count; ++i) {
        if (!world_had_room(
                world, pair_create(world, key_high(scratch->keys.data[i]), key_low(scratch->keys.data[i]))))
            return;
    }
    for (uint32_t i = 0; i < scratch->list.count; ++i) {
        shape_proxy_t *proxy = &world->shapes.proxies.data[scratch->list.data[i]];
        proxy->paired = proxy->box;
        bitset_remove(&world->shapes.unpaired, scratch->list.data[i]);
    }
}
