#include "query/query.h"

#include <string.h>

// ---- Any hit, and the closest hit

static float collect_any(void *context, const query_hit_t *found) {
    *(query_hit_t *)context = *found;
    return -1;
}

static float collect_closest(void *context, const query_hit_t *found) {
    query_hit_t *best = context;
    if (query_hit_precedes(found, best)) *best = *found;
    return best->at.fraction;
}

bool world_closest(const world_t *world, const probe_t *probe, const query_filter_t *filter, edn_hit *hit) {
    query_hit_t best = {.shape = NO_INDEX, .at.fraction = FLT_MAX};
    world_probe(world, probe, filter, 1, hit ? collect_closest : collect_any, &best);
    if (hit && best.shape != NO_INDEX) *hit = probe_describe(world, probe, &best);
    return best.shape != NO_INDEX;
}

// ---- All hits, in order

// A bounded heap sort. During the search the caller's buffer is a max-heap, with the last hit in order on
// top.
typedef struct ranking {
    char *items;
    size_t item_size, capacity, count;
    bool (*precedes)(const void *a, const void *b);
    const world_t *world;
    const probe_t *probe;
} ranking_t;

static void *ranked(const ranking_t *ranking, size_t at) {
    return ranking->items + at * ranking->item_size;
}

// Replaces the top of a heap of `size` items with `item`, which must lie outside the heap.
static void sift_down(const ranking_t *ranking, size_t size, const void *item) {
    size_t at = 0;
    for (size_t child = 1; child < size; at = child, child = 2 * at + 1) {
        if (child + 1 < size && ranking->precedes(ranked(ranking, child), ranked(ranking, child + 1)))
            ++child;
        if (ranking->precedes(ranked(ranking, child), item)) break;
        memcpy(ranked(ranking, at), ranked(ranking, child), ranking->item_size);
    }
    memcpy(ranked(ranking, at), item, ranking->item_size);
}

static void rank(ranking_t *ranking, const void *item) {
    size_t at = ranking->count++;
    if (at < ranking->capacity) {
        for (; at > 0 && ranking->precedes(ranked(ranking, (at - 1) / 2), item); at = (at - 1) / 2)
            memcpy(ranked(ranking, at), ranked(ranking, (at - 1) / 2), ranking->item_size);
        memcpy(ranked(ranking, at), item, ranking->item_size);
    } else if (ranking->capacity && ranking->precedes(item, ranking->items)) {
        sift_down(ranking, ranking->capacity, item);
    }
}

static size_t rank_all(ranking_t *ranking, const query_filter_t *filter, hit_collector_fn *collect) {
    world_probe(ranking->world, ranking->probe, filter, 1, collect, ranking);
    for (size_t size = ranking->count < ranking->capacity ? ranking->count : ranking->capacity; size-- > 1;) {
        edn_hit last; // the larger kind of item
        ASSERT(ranking->item_size <= sizeof last);
        memcpy(&last, ranked(ranking, size), ranking->item_size);
        memcpy(ranked(ranking, size), ranking->items, ranking->item_size);
        sift_down(ranking, size, &last);
    }
    return ranking->count;
}

static bool collider_precedes(const void *first, const void *second) {
    const edn_collider *a = first;
    const edn_collider *b = second;
    return a->shape.id == b->shape.id ? a->child < b->child
                                      : handle_index(a->shape.id) < handle_index(b->shape.id);
}

static bool hit_precedes(const void *first, const void *second) {
    const edn_hit *a = first;
    const edn_hit *b = second;
    if (a->fraction != b->fraction) return a->fraction < b->fraction;
    return a->distance != b->distance ? a->distance < b->distance
                                      : collider_precedes(&a->collider, &b->collider);
}

static float collect_hit(void *context, const query_hit_t *found) {
    ranking_t *ranking = context;
    const edn_hit hit = probe_describe(ranking->world, ranking->probe, found);
    rank(ranking, &hit);
    return 1;
}

size_t world_all(const world_t *world, const probe_t *probe, const query_filter_t *filter, edn_hit *hits,
                 size_t capacity) {
    ranking_t ranking = {(char *)hits, sizeof *hits, capacity, 0, hit_precedes, world, probe};
    return rank_all(&ranking, filter, collect_hit);
}

static float collect_collider(void *context, const query_hit_t *found) {
    ranking_t *ranking = context;
    const edn_collider collider = query_hit_collider(ranking->world, found);
    rank(ranking, &collider);
    return 1;
}

size_t world_overlap(const world_t *world, const geometry_t *geometry, pose_t pose,
                     const query_filter_t *filter, edn_collider *colliders, size_t capacity) {
    const probe_t probe = {.type = ED_PROBE_OVERLAP, .geometry = geometry, .pose = pose};
    ranking_t ranking = {(char *)colliders, sizeof *colliders, capacity, 0, collider_precedes, world, &probe};
    query_filter_t of_shapes = *filter;
    of_shapes.whole_shapes = true;
    return rank_all(&ranking, &of_shapes, collect_collider);
}
