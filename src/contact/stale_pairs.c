#include "contact/stale_pairs.h"

#include "contact/core_pairs.h"
#include "contact/manifold_update.h"
#include "contact/mesh_pairs.h"

// A pair that its method cannot finish goes on to the one before.
typedef enum method { BY_ITSELF, BY_CORE_MANIFOLD, BY_CORE_GAP, BY_MESH_BATCH, METHOD_COUNT } method_t;

typedef struct sorted_pairs {
    uint32_t counts[METHOD_COUNT];
    uint8_t items[METHOD_COUNT][PAIRS_PER_BLOCK]; // indices into the stale pairs
} sorted_pairs_t;

_Static_assert(PAIRS_PER_BLOCK <= UINT8_MAX + 1, "an item fits in a byte");

FORCE_INLINE void add_item(sorted_pairs_t *sorted, uint32_t method, uint32_t item) {
    sorted->items[method][sorted->counts[method]++] = (uint8_t)item;
}

FORCE_INLINE core_pair_t core_pair_at(const world_t *world, const stale_pairs_t *stale, uint32_t item) {
    const uint32_t *shapes = world->pairs.shapes.data[stale->pairs[item]].shape;
    return (core_pair_t){&world->shapes.collision.data[shapes[0]], &world->shapes.collision.data[shapes[1]],
                         &stale->poses[item]};
}

// This has no branches, since they could not be predicted.
FORCE_INLINE uint8_t choose_method(const world_t *world, uint32_t pair, const core_pair_t *shapes) {
    const bool is_core = is_core_pair(&shapes->a->geometry, &shapes->b->geometry);
    const bool is_mesh = (shapes->a->geometry.type == ED_GEOMETRY_MESH) > pair_is_concave(world, pair);
    const bool may_stay_apart = shapes_are_plain(world, shapes->a, shapes->b) > pair_has_contact(world, pair);
    return (uint8_t)(is_core * (BY_CORE_MANIFOLD + may_stay_apart) + is_mesh * BY_MESH_BATCH);
}

// Short loops keep more cache misses in flight.
static void sort_pairs(const world_t *world, const stale_pairs_t *stale, sorted_pairs_t *sorted) {
    uint8_t methods[PAIRS_PER_BLOCK];
    for (uint32_t i = 0; i < stale->count; ++i) {
        const core_pair_t shapes = core_pair_at(world, stale, i);
        PREFETCH(&world->pairs.contact_indices.data[stale->pairs[i]]);
        prefetch_item(shapes.a, 0, sizeof *shapes.a);
        prefetch_item(shapes.b, 0, sizeof *shapes.b);
    }
    for (uint32_t i = 0; i < stale->count; ++i) {
        const core_pair_t shapes = core_pair_at(world, stale, i);
        methods[i] = choose_method(world, stale->pairs[i], &shapes);
    }
    for (int method = 0; method < METHOD_COUNT; ++method)
        sorted->counts[method] = 0;
    for (uint32_t i = 0; i < stale->count; ++i)
        add_item(sorted, methods[i], i);
}

FORCE_INLINE void prefetch_materials(const world_t *world, uint32_t pair) {
    for (int side = 0; side < 2; ++side)
        PREFETCH(&world->shapes.infos.data[world->pairs.shapes.data[pair].shape[side]].material);
}

static void keep_apart(world_t *world, uint32_t pair, const pair_pose_t *pose, float recycle_distance) {
    world->pairs.poses.data[pair] = *pose;
    world->pairs.poses.data[pair].recycle_distance = recycle_distance;
    pair_note_update(world, pair, pair_check_boxes(world, pair));
}

// Gives a new recycle distance to the pairs that are still apart. This and the next are not inlined, so that
// their arrays are off the stack during the deeper calls of other methods.
NO_INLINE static void update_by_gaps(world_t *world, const stale_pairs_t *stale, sorted_pairs_t *sorted) {
    const uint8_t *items = sorted->items[BY_CORE_GAP];
    const uint32_t count = sorted->counts[BY_CORE_GAP];
    core_pair_t pairs[PAIRS_PER_BLOCK];
    float gaps[PAIRS_PER_BLOCK];
    for (uint32_t i = 0; i < count; ++i) {
        pairs[i] = core_pair_at(world, stale, items[i]);
        for (int side = 0; side < 2; ++side)
            PREFETCH(
                &world->shapes.proxies.data[world->pairs.shapes.data[stale->pairs[items[i]]].shape[side]]);
    }
    if (count) core_gaps_for(world->simd)(pairs, count, gaps);
    for (uint32_t i = 0; i < count; ++i) {
        const float margin = core_pair_margin(&pairs[i]);
        if (gaps[i] > margin) {
            keep_apart(world, stale->pairs[items[i]], pairs[i].pose, room_to_move(gaps[i], margin));
        } else {
            prefetch_materials(world, stale->pairs[items[i]]);
            add_item(sorted, BY_CORE_MANIFOLD, items[i]);
        }
    }
}

NO_INLINE static void update_by_manifolds(world_t *world, const stale_pairs_t *stale, sorted_pairs_t *sorted,
                                          uint32_t first) {
    const uint8_t *items = &sorted->items[BY_CORE_MANIFOLD][first];
    const uint32_t count = min_u32(sorted->counts[BY_CORE_MANIFOLD] - first, MAX_CORE_MANIFOLDS);
    core_pair_t pairs[MAX_CORE_MANIFOLDS];
    manifold_t manifolds[MAX_CORE_MANIFOLDS];
    if (!count) return;
    for (uint32_t i = 0; i < count; ++i) {
        pairs[i] = core_pair_at(world, stale, items[i]);
        prefetch_for_update(world, stale->pairs[items[i]]);
    }
    const uint32_t found = core_manifolds_for(world->simd)(pairs, count, manifolds);
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t pair = stale->pairs[items[i]];
        if (found >> i & 1U) {
            pair_note_update(world, pair,
                             pair_update_from_manifold(world, pair, pairs[i].pose, &manifolds[i]));
        } else {
            add_item(sorted, BY_ITSELF, items[i]);
        }
    }
}

static void update_singly(world_t *world, const stale_pairs_t *stale, const uint8_t *items, uint32_t count) {
    for (uint32_t i = 0; i < count; ++i) {
        prefetch_for_update(world, stale->pairs[items[min_u32(i + 4, count - 1)]]);
        const uint32_t pair = stale->pairs[items[i]];
        pair_note_update(world, pair, pair_update_manifolds(world, pair, &stale->poses[items[i]]));
    }
}

void update_stale_pairs(world_t *world, const stale_pairs_t *stale) {
    sorted_pairs_t sorted;
    sort_pairs(world, stale, &sorted);
    update_mesh_pairs(world, stale, sorted.items[BY_MESH_BATCH], sorted.counts[BY_MESH_BATCH]);
    update_by_gaps(world, stale, &sorted);
    for (uint32_t first = 0; first < sorted.counts[BY_CORE_MANIFOLD]; first += MAX_CORE_MANIFOLDS)
        update_by_manifolds(world, stale, &sorted, first);
    update_singly(world, stale, sorted.items[BY_ITSELF], sorted.counts[BY_ITSELF]);
}
