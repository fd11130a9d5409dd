// The broad phase queries the AABB trees with each box that has changed. Two shapes whose old boxes
// overlapped already have their pair, which rules out nearly every overlap with no hash table of pairs.
#include "contact/broad_phase.h"

#include "base/sort.h"
#include "query/path_candidates.h"
#include "world/mass.h"
#include "world/pairs.h"
#include "world/proxies.h"

#include <string.h>

enum { SHAPES_PER_BLOCK = 64 };

// One worker's search for new pairs. `count` goes on past `capacity`, to say how much room is needed.
typedef struct pair_finder {
    const world_t *world;
    uint32_t shape;
    uint64_t *keys; // this worker's share of `scratch.keys`
    size_t count, capacity;
} pair_finder_t;

static void add_candidate(pair_finder_t *finder, uint32_t other) {
    const uint32_t shape = finder->shape;
    if (!shapes_may_collide(finder->world, shape, other) ||
        pair_find(finder->world, shape, other) != NO_INDEX)
        return;
    ASSERT(shape != other);
    if (finder->count < finder->capacity)
        finder->keys[finder->count] = make_key(min_u32(shape, other), max_u32(shape, other));
    ++finder->count;
}

static void on_overlaps(void *context, const uint32_t *others, uint32_t count) {
    pair_finder_t *finder = context;
    const world_t *world = finder->world;
    const shape_proxy_t *proxies = world->shapes.proxies.data;
    const uint32_t shape = finder->shape;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t other = others[i];
        if (aabb_overlaps(proxies[shape].paired, proxies[other].paired)) continue;
        // When both shapes have moved, the one with the lower index finds the pair.
        if (other <= shape && bitset_has(&world->shapes.unpaired, other)) continue;
        add_candidate(finder, other);
    }
}

static size_t share_size(const world_t *world) {
    return world->scratch.keys.capacity / world->solver.thread_count;
}

static pair_finder_t worker_finder(const world_t *world, uint32_t worker) {
    ASSERT(worker < world->solver.thread_count);
    return (pair_finder_t){world, 0, world->scratch.keys.data + worker * share_size(world),
                           world->scratch.new_pair_counts[worker].count, share_size(world)};
}

static void moved_shapes_task(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    world_t *world = context;
    step_scratch_t *scratch = &world->scratch;
    pair_finder_t finder = worker_finder(world, worker);
    for (uint32_t i = begin; i < end; ++i) {
        finder.shape = scratch->list.data[i];
        const shape_proxy_t *proxy = &world->shapes.proxies.data[finder.shape];
        for (int tree = 0; tree < TREE_COUNT; ++tree) {
            if (!world->shapes.trees[tree].state.leaf_count ||
                (tree == TREE_STATIC && proxy->tree == TREE_STATIC))
                continue;
            tree_overlap(world->tree_kernels, &world->shapes.trees[tree], proxy->box, on_overlaps, &finder);
        }
    }
    scratch->new_pair_counts[worker].count = finder.count;
}

// Runs a search, and leaves the new pairs in `scratch.keys`, sorted so that their order does not depend on
// threads or on the trees. Workers never allocate: if a worker's share was too small, the search runs again.
static bool find_pairs(world_t *world, task_fn *task, size_t expected) {
    step_scratch_t *scratch = &world->scratch;
    const uint32_t threads = world->solver.thread_count;
    for (size_t wanted = expected / threads + 64, total = 0;; wanted = total, total = 0) {
        if (!RENEW(&world->heap, scratch->keys, wanted * threads)) return false;
        for (uint32_t i = 0; i < threads; ++i)
            scratch->new_pair_counts[i].count = 0;
        world_for(world, scratch->list.count, SHAPES_PER_BLOCK, task, world);
        bool fitted = true;
        for (uint32_t i = 0; i < threads; ++i) {
            total += scratch->new_pair_counts[i].count;
            fitted = fitted && scratch->new_pair_counts[i].count <= share_size(world);
        }
        if (fitted) break;
    }
    for (uint32_t i = 0; i < threads; ++i) {
        memmove(scratch->keys.data + scratch->keys.count, scratch->keys.data + i * share_size(world),
                scratch->new_pair_counts[i].count * sizeof(uint64_t));
        scratch->keys.count += (uint32_t)scratch->new_pair_counts[i].count;
    }
    if (!RENEW(&world->heap, scratch->spare_keys, scratch->keys.count)) return false;
    sort_keys(scratch->keys.data, scratch->spare_keys.data, scratch->keys.count, 0);
    return true;
}

// Runs a search over the items in `scratch.list`, and creates the pairs that it finds. Returns false if the
// list is empty or memory runs out.
static bool add_pairs(world_t *world, task_fn *task, size_t expected) {
    const keys_t *keys = &world->scratch.keys;
    if (!world->scratch.list.count || !world_note_allocation(world, find_pairs(world, task, expected)))
        return false;
    for (uint32_t i = 0; i < keys->count; ++i) {
        if (i && keys->data[i] == keys->data[i - 1]) continue;
        if (!world_note_allocation(world,
                                   pair_create(world, key_high(keys->data[i]), key_low(keys->data[i]))))
            return false;
    }
    return true;
}

void broad_phase_update(world_t *world) {
    step_scratch_t *scratch = &world->scratch;
    proxies_rebuild_degraded_trees(world);
    bitset_list(&world->shapes.unpaired, &scratch->list);
    if (!add_pairs(world, moved_shapes_task, 4 * (size_t)scratch->list.count)) return;
    for (uint32_t i = 0; i < scratch->list.count; ++i) {
        shape_proxy_t *proxy = &world->shapes.proxies.data[scratch->list.data[i]];
        proxy->paired = proxy->box;
        bitset_remove(&world->shapes.unpaired, scratch->list.data[i]);
    }
}

// ---- Pairs for speculative contacts

static twist_t step_displacement(const world_t *world, uint32_t body) {
    return twist_scale(world->bodies.dynamics.data[body].velocity, world->scratch.time_step);
}

static bool is_unpaired_solid(const world_t *world, uint32_t shape, uint32_t other) {
    const shape_proxy_t *proxies = world->shapes.proxies.data;
    return !aabb_overlaps(proxies[shape].paired, proxies[other].paired) && shape_is_solid(world, shape) &&
           shape_is_solid(world, other);
}

typedef struct path_query {
    pair_finder_t *finder;
    path_segment_t segment;
} path_query_t;

static void on_kinematic_overlaps(void *context, const uint32_t *others, uint32_t count) {
    const path_query_t *path = context;
    const world_t *world = path->finder->world;
    const uint32_t kinematic = path->segment.body;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t body = world->shapes.proxies.data[others[i]].body;
        if (is_unpaired_solid(world, path->finder->shape, others[i]) &&
            kinematic_approaches_fast(world, body, step_displacement(world, body), kinematic,
                                      step_displacement(world, kinematic)))
            add_candidate(path->finder, others[i]);
    }
}

static void on_path_overlap(void *context, uint32_t shape, uint32_t other) {
    const path_query_t *path = context;
    const world_t *world = path->finder->world;
    path->finder->shape = shape;
    if (is_unpaired_solid(world, shape, other) &&
        (world->shapes.proxies.data[other].tree != TREE_STATIC ||
         path_segment_may_exceed(world, &path->segment, shape,
                                 world->shapes.infos.data[shape].extent.inner_radius / 2)))
        add_candidate(path->finder, other);
}

// Finds the new pairs along a body's path, if it may leave its fat AABBs and move more than half an inner
// radius in this step.
static void find_pairs_on_path(pair_finder_t *finder, uint32_t body) {
    const world_t *world = finder->world;
    const body_status_t *status = &world->bodies.statuses.data[body];
    const bool is_kinematic = status->type == ED_KINEMATIC;
    const twist_t displacement = step_displacement(world, body);
    const float distance = body_swept_distance(world, body, displacement);
    if (distance <= max_float((is_kinematic ? world->settings.least_radius : status->inner_radius) / 2,
                              status->aabb_margin_left))
        return;
    if (is_kinematic && vec_length(displacement.linear) > MAX_SPECULATIVE_DISTANCE) return;
    path_query_t path = {finder,
                         {body_center_pose(world, body),
                          twist_scale(displacement, min_float(MAX_SPECULATIVE_DISTANCE / distance, 1)), 0, 1,
                          body}};
    if (!is_kinematic) {
        const uint32_t trees = (status->continuous ? ALL_TREES : NON_DYNAMIC_TREES) & ~(1U << TREE_UNBOUNDED);
        path_find_candidates(world, &path.segment, trees, 0, on_path_overlap, &path);
        return;
    }
    FOR_EACH_SHAPE(shape, world, body) {
        finder->shape = shape;
        if (shape_is_solid(world, shape) && world->shapes.proxies.data[shape].tree != TREE_UNBOUNDED)
            tree_overlap(world->tree_kernels, &world->shapes.trees[TREE_DYNAMIC],
                         shape_swept_box(world, shape, path.segment.displacement), on_kinematic_overlaps,
                         &path);
    }
}

// Searches ahead of the awake bodies that may be fast. (a + b)^2 <= 2 a^2 + 2 b^2 rules out most with no
// square root.
static void fast_bodies_task(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    world_t *world = context;
    pair_finder_t finder = worker_finder(world, worker);
    const float scale = 2 * world->scratch.time_step * world->scratch.time_step;
    for (const uint32_t *body = world->scratch.list.data + begin; body < world->scratch.list.data + end;
         ++body) {
        const twist_t *velocity = &world->bodies.dynamics.data[*body].velocity;
        const body_status_t *status = &world->bodies.statuses.data[*body];
        const float motion =
            vec_length_sq(velocity->linear) +
            angular_dot(velocity->angular, velocity->angular) * status->extent * status->extent;
        if (!(4 * scale * motion < status->inner_radius * status->inner_radius) ||
            status->type == ED_KINEMATIC)
            find_pairs_on_path(&finder, *body);
    }
    world->scratch.new_pair_counts[worker].count = finder.count;
}

void broad_phase_pair_fast_bodies(world_t *world) {
    bitset_list(&world->bodies.awake, &world->scratch.list);
    add_pairs(world, fast_bodies_task, 0);
}
