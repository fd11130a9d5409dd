// The broad phase queries the AABB trees with each box that has changed. Two shapes whose old boxes
// overlapped already have their pair, which rules out nearly every overlap with no hash table of pairs.
#include "contact/broad_phase.h"

#include "base/sort.h"
#include "contact/path_batch.h"
#include "query/path_candidates.h"
#include "world/mass.h"
#include "world/pairs.h"
#include "world/proxies.h"

#include <string.h>

enum { SHAPES_PER_BLOCK = BOX_BATCH_SIZE };

// One worker's search for new pairs. `count` goes on past `capacity`, to say how much room is needed.
typedef struct pair_finder {
    const world_t *world;
    uint64_t *keys; // this worker's share of `scratch.keys`
    size_t count, capacity;
    uint32_t candidate_count;
    uint64_t candidates[PAIR_LOOKUP_SIZE]; // the keys of shapes that may collide, and may have a pair already
} pair_finder_t;

static void flush_candidates(pair_finder_t *finder) {
    for (uint32_t missing = pairs_missing(finder->world, finder->candidates, finder->candidate_count);
         missing; missing &= missing - 1) {
        if (finder->count < finder->capacity)
            finder->keys[finder->count] = finder->candidates[lowest_bit(missing)];
        ++finder->count;
    }
    finder->candidate_count = 0;
}

static void add_candidate(pair_finder_t *finder, uint32_t shape, uint32_t other) {
    if (!shapes_may_collide(finder->world, shape, other)) return;
    ASSERT(shape != other);
    finder->candidates[finder->candidate_count++] = make_key(min_u32(shape, other), max_u32(shape, other));
    if (finder->candidate_count == PAIR_LOOKUP_SIZE) flush_candidates(finder);
}

static size_t share_size(const world_t *world) {
    return world->scratch.keys.capacity / world->solver.thread_count;
}

static pair_finder_t worker_finder(const world_t *world, uint32_t worker) {
    ASSERT(worker < world->solver.thread_count);
    return (pair_finder_t){.world = world,
                           .keys = world->scratch.keys.data + worker * share_size(world),
                           .count = world->scratch.new_pair_counts[worker].count,
                           .capacity = share_size(world)};
}

static void finish_finder(pair_finder_t *finder, world_t *world, uint32_t worker) {
    flush_candidates(finder);
    world->scratch.new_pair_counts[worker].count = finder->count;
}

typedef struct moved_batch {
    pair_finder_t *finder;
    uint32_t shapes[BOX_BATCH_SIZE]; // by query
} moved_batch_t;

// When both shapes have moved, the one with the lower index finds the pair. This has no branches, since they
// could not be predicted.
FORCE_INLINE bool is_new_overlap(const shape_store_t *shapes, uint32_t shape, uint32_t other) {
    const bool were_apart =
        !aabb_overlaps(shapes->proxies.data[shape].paired, shapes->proxies.data[other].paired);
    return were_apart > ((other <= shape) & bitset_has(&shapes->unpaired, other));
}

static void on_overlaps(void *context, const box_hits_t *hits) {
    const moved_batch_t *batch = context;
    const shape_store_t *shapes = &batch->finder->world->shapes;
    for (uint32_t first = 0; first < hits->count; first += 64) {
        uint64_t chosen = 0;
        for (uint32_t i = first; i < min_u32(first + 64, hits->count); ++i)
            chosen |= (uint64_t)is_new_overlap(shapes, batch->shapes[hits->queries[i]], hits->leaves[i])
                      << i % 64;
        for (; chosen; chosen &= chosen - 1) {
            const uint32_t i = first + lowest_bit(chosen);
            add_candidate(batch->finder, batch->shapes[hits->queries[i]], hits->leaves[i]);
        }
    }
}

static void search_tree(pair_finder_t *finder, int tree, const uint32_t *shapes, uint32_t count) {
    const world_t *world = finder->world;
    moved_batch_t batch;
    box_query_t queries[BOX_BATCH_SIZE];
    uint32_t query_count = 0;
    batch.finder = finder;
    for (uint32_t i = 0; i < count; ++i) {
        const shape_proxy_t *proxy = &world->shapes.proxies.data[shapes[i]];
        if (tree == TREE_STATIC && proxy->tree == TREE_STATIC) continue;
        batch.shapes[query_count] = shapes[i];
        queries[query_count++] = (box_query_t){world->shapes.trees[tree].nodes.data, proxy->box};
    }
    if (query_count) tree_overlap_batch_for(world->simd)(queries, query_count, on_overlaps, &batch);
}

static void moved_shapes_task(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    world_t *world = context;
    pair_finder_t finder = worker_finder(world, worker);
    for (; begin < end; begin += BOX_BATCH_SIZE) {
        for (int tree = 0; tree < TREE_COUNT; ++tree) {
            if (world->shapes.trees[tree].state.leaf_count)
                search_tree(&finder, tree, &world->scratch.list.data[begin],
                            min_u32(end - begin, BOX_BATCH_SIZE));
        }
    }
    finish_finder(&finder, world, worker);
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
    uint32_t shape; // of a kinematic body
} path_query_t;

static void on_kinematic_overlaps(void *context, const uint32_t *others, uint32_t count) {
    const path_query_t *path = context;
    const world_t *world = path->finder->world;
    const uint32_t kinematic = path->segment.body;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t body = world->shapes.proxies.data[others[i]].body;
        if (is_unpaired_solid(world, path->shape, others[i]) &&
            kinematic_approaches_fast(world, body, step_displacement(world, body), kinematic,
                                      step_displacement(world, kinematic)))
            add_candidate(path->finder, path->shape, others[i]);
    }
}

static void on_path_overlap(void *context, uint32_t shape, uint32_t other) {
    const path_query_t *path = context;
    const world_t *world = path->finder->world;
    if (is_unpaired_solid(world, shape, other) &&
        (world->shapes.proxies.data[other].tree != TREE_STATIC ||
         path_segment_may_exceed(world, &path->segment, shape,
                                 world->shapes.infos.data[shape].extent.inner_radius / 2)))
        add_candidate(path->finder, shape, other);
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
                          body},
                         NO_INDEX};
    if (!is_kinematic) {
        const uint32_t trees = (status->continuous ? ALL_TREES : NON_DYNAMIC_TREES) & ~(1U << TREE_UNBOUNDED);
        path_find_candidates(world, &path.segment, trees, 0, on_path_overlap, &path);
        return;
    }
    FOR_EACH_SHAPE(shape, world, body) {
        path.shape = shape;
        if (shape_is_solid(world, shape) && world->shapes.proxies.data[shape].tree != TREE_UNBOUNDED)
            tree_overlap(world->tree_kernels, &world->shapes.trees[TREE_DYNAMIC],
                         shape_swept_box(world, shape, path.segment.displacement), on_kinematic_overlaps,
                         &path);
    }
}

// Returns a bit for each body that may be fast. (a + b)^2 <= 2 a^2 + 2 b^2 rules out most with no square
// root.
static uint64_t may_be_fast(const world_t *world, const uint32_t *bodies, uint32_t count) {
    const float scale = 2 * world->scratch.time_step * world->scratch.time_step;
    uint64_t chosen = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const twist_t *velocity = &world->bodies.dynamics.data[bodies[i]].velocity;
        const body_status_t *status = &world->bodies.statuses.data[bodies[i]];
        const float motion =
            vec_length_sq(velocity->linear) +
            angular_dot(velocity->angular, velocity->angular) * status->extent * status->extent;
        const bool is_slow = 4 * scale * motion < status->inner_radius * status->inner_radius;
        chosen |= (uint64_t)(is_slow <= (status->type == ED_KINEMATIC)) << i;
    }
    return chosen;
}

typedef struct fast_batch {
    const world_t *world;
    path_batch_t paths;
    const uint32_t *bodies;
    uint64_t chosen; // the bodies whose paths must be searched
} fast_batch_t;

static void note_unpaired(void *context, const box_hits_t *hits) {
    fast_batch_t *batch = context;
    const world_t *world = batch->world;
    for (uint32_t i = 0; i < hits->count; ++i) {
        const uint32_t item = batch->paths.items[hits->queries[i]];
        const edge_list_t *shapes = &world->bodies.infos.data[batch->bodies[item]].shapes;
        const bool may_need_pair =
            shapes->count != 1 || is_unpaired_solid(world, shapes->first, hits->leaves[i]);
        batch->chosen |= (uint64_t)may_need_pair << item;
    }
}

// Returns which of the `fast` bodies may have an unpaired shape in their way. Most are in the open, or have
// their pairs already.
static uint64_t may_need_pairs(const world_t *world, const uint32_t *bodies, uint64_t fast) {
    fast_batch_t batch;
    batch.world = world;
    batch.bodies = bodies;
    batch.chosen = batch.paths.count = 0;
    for (; fast; fast &= fast - 1) {
        const uint32_t item = lowest_bit(fast);
        const aabb_t path = aabb_sweep((aabb_t){0}, step_displacement(world, bodies[item]).linear);
        if (!path_batch_add(&batch.paths, item, &world->bodies.statuses.data[bodies[item]],
                            world->bodies.transforms.data[bodies[item]].center, path))
            batch.chosen |= UINT64_C(1) << item;
    }
    path_batch_search(world, &batch.paths, NON_DYNAMIC_TREES & ~(1U << TREE_UNBOUNDED), 0, note_unpaired,
                      &batch);
    return batch.chosen;
}

static void fast_bodies_task(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    world_t *world = context;
    pair_finder_t finder = worker_finder(world, worker);
    for (; begin < end; begin += BOX_BATCH_SIZE) {
        const uint32_t *bodies = &world->scratch.list.data[begin];
        const uint64_t fast = may_be_fast(world, bodies, min_u32(end - begin, BOX_BATCH_SIZE));
        for (uint64_t left = may_need_pairs(world, bodies, fast); left; left &= left - 1)
            find_pairs_on_path(&finder, bodies[lowest_bit(left)]);
    }
    finish_finder(&finder, world, worker);
}

void broad_phase_pair_fast_bodies(world_t *world) {
    bitset_list(&world->bodies.awake, &world->scratch.list);
    add_pairs(world, fast_bodies_task, 0);
}
