// Shapes whose old boxes overlapped have their pair already, which rules out nearly every find with no table
// of pairs to look in.
#include "contact/broad_phase.h"

#include "base/sort.h"
#include "query/leg_search.h"
#include "world/mass.h"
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

static void add_find(seeker_t *seeker, uint32_t other) {
    const uint32_t shape = seeker->shape;
    if (!shapes_may_collide(seeker->world, shape, other) ||
        pair_find(seeker->world, shape, other) != NO_INDEX)
        return;
    if (seeker->count < seeker->capacity)
        seeker->keys[seeker->count] = make_key(min_u32(shape, other), max_u32(shape, other));
    ++seeker->count;
}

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
        add_find(seeker, other);
    }
}

static size_t share_size(const world_t *world) {
    return world->scratch.keys.capacity / world->solver.thread_count;
}

static seeker_t open_seeker(const world_t *world, uint32_t worker) {
    return (seeker_t){world, 0, world->scratch.keys.data + worker * share_size(world),
                      world->scratch.finds[worker].count, share_size(world)};
}

static void seek_task(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    world_t *world = context;
    step_scratch_t *scratch = &world->scratch;
    seeker_t seeker = open_seeker(world, worker);
    for (uint32_t i = begin; i < end; ++i) {
        seeker.shape = scratch->list.data[i];
        const shape_proxy_t *proxy = &world->shapes.proxies.data[seeker.shape];
        for (int tree = 0; tree < TREE_COUNT; ++tree) {
            if (!world->shapes.trees[tree].state.leaf_count ||
                (tree == TREE_STATIC && proxy->tree == TREE_STATIC))
                continue;
            world->tree_kernels->overlap(&world->shapes.trees[tree], proxy->box, consider, &seeker);
        }
    }
    scratch->finds[worker].count = seeker.count;
}

// Leaves the new pairs in `keys`, sorted. Workers never allocate: if a share was too small, the search runs
// again.
static bool seek(world_t *world, task_fn *task, size_t expected) {
    step_scratch_t *scratch = &world->scratch;
    const uint32_t threads = world->solver.thread_count;
    for (size_t wanted = expected / threads + 64, total = 0;; wanted = total, total = 0) {
        if (!RENEW(&world->heap, scratch->keys, wanted * threads)) return false;
        for (uint32_t i = 0; i < threads; ++i)
            scratch->finds[i].count = 0;
        world_for(world, scratch->list.count, SHAPES_PER_BLOCK, task, world);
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

// For what is listed in `scratch.list`.
static bool add_pairs(world_t *world, task_fn *task, size_t expected) {
    const keys_t *keys = &world->scratch.keys;
    if (!world->scratch.list.count || !world_note_allocation(world, seek(world, task, expected)))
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
    proxies_rebuild_worn_trees(world);
    bitset_list(&world->shapes.unpaired, &scratch->list);
    if (!add_pairs(world, seek_task, 4 * (size_t)scratch->list.count)) return;
    for (uint32_t i = 0; i < scratch->list.count; ++i) {
        shape_proxy_t *proxy = &world->shapes.proxies.data[scratch->list.data[i]];
        proxy->paired = proxy->box;
        bitset_remove(&world->shapes.unpaired, scratch->list.data[i]);
    }
}

// ---- Looking ahead

static twist_t coming_shift(const world_t *world, uint32_t body) {
    return twist_scale(world->bodies.dynamics.data[body].velocity, world->scratch.time_step);
}

static bool is_unpaired_solid(const world_t *world, uint32_t shape, uint32_t other) {
    const shape_proxy_t *proxies = world->shapes.proxies.data;
    return !aabb_overlaps(proxies[shape].paired, proxies[other].paired) && shape_is_solid(world, shape) &&
           shape_is_solid(world, other);
}

typedef struct lookout {
    seeker_t *seeker;
    leg_t leg;
} lookout_t;

static void consider_rammed(void *context, const uint32_t *others, uint32_t count) {
    const lookout_t *lookout = context;
    const world_t *world = lookout->seeker->world;
    const uint32_t ram = lookout->leg.body;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t body = world->shapes.proxies.data[others[i]].body;
        if (is_unpaired_solid(world, lookout->seeker->shape, others[i]) &&
            body_is_rammed(world, body, coming_shift(world, body), ram, coming_shift(world, ram)))
            add_find(lookout->seeker, others[i]);
    }
}

static void consider_ahead(void *context, uint32_t shape, uint32_t other) {
    const lookout_t *lookout = context;
    const world_t *world = lookout->seeker->world;
    lookout->seeker->shape = shape;
    if (is_unpaired_solid(world, shape, other) &&
        (world->shapes.proxies.data[other].tree != TREE_STATIC ||
         leg_distance(world, &lookout->leg, shape) > world->shapes.infos.data[shape].extent.inner_radius / 2))
        add_find(lookout->seeker, other);
}

static void look_ahead_of(seeker_t *seeker, uint32_t body) {
    const world_t *world = seeker->world;
    const body_status_t *status = &world->bodies.statuses.data[body];
    const bool is_kinematic = status->type == ED_KINEMATIC;
    const twist_t translation = coming_shift(world, body);
    const float distance = body_swept_distance(world, body, translation);
    if (distance <= max_float((is_kinematic ? world->settings.least_radius : status->inner_radius) / 2,
                              status->aabb_margin_left))
        return;
    if (is_kinematic && vec_length(translation.linear) > FARTHEST_LOOK) return;
    lookout_t lookout = {seeker,
                         {body_center_pose(world, body),
                          twist_scale(translation, min_float(FARTHEST_LOOK / distance, 1)), 0, 1, body}};
    if (!is_kinematic) {
        const uint32_t trees = (status->continuous ? ALL_TREES : NON_DYNAMIC_TREES) & ~(1U << TREE_UNBOUNDED);
        leg_search(world, &lookout.leg, trees, 0, consider_ahead, &lookout);
        return;
    }
    FOR_EACH_SHAPE(shape, world, body) {
        seeker->shape = shape;
        if (shape_is_solid(world, shape) && world->shapes.proxies.data[shape].tree != TREE_UNBOUNDED)
            world->tree_kernels->overlap(&world->shapes.trees[TREE_DYNAMIC],
                                         shape_swept_box(world, shape, lookout.leg.displacement),
                                         consider_rammed, &lookout);
    }
}

// (a + b)^2 is at most 2 a^2 + 2 b^2, which rules out most bodies with no root taken.
static void look_task(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    world_t *world = context;
    seeker_t seeker = open_seeker(world, worker);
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
            look_ahead_of(&seeker, *body);
    }
    world->scratch.finds[worker].count = seeker.count;
}

void broad_phase_pair_fast_bodies(world_t *world) {
    bitset_list(&world->bodies.awake, &world->scratch.list);
    add_pairs(world, look_task, 0);
}
