// Inline accessors of pairs, for code that reads pairs without making or destroying any.
#pragma once

#include "world/contact_pool.h"

// Visits a pair's own record and its extra manifolds.
#define FOR_EACH_RECORD(record, world, pair)                                                                 \
    for (uint32_t record = (pair), record##_seen = 0; !record##_seen || (record) != (pair);                  \
         record##_seen = 1, (record) = (world)->pairs.shapes.data[record].next)

static inline bool pair_is_trigger(const world_t *world, uint32_t pair) {
    return world->pairs.graph.edges.data[pair].flags & PAIR_TRIGGER;
}

static inline bool pair_is_concave(const world_t *world, uint32_t pair) {
    return world->pairs.graph.edges.data[pair].flags & PAIR_CONCAVE;
}

// Returns whether a record is between its enter and its exit.
static inline bool pair_is_touching(const world_t *world, uint32_t pair) {
    return contact_of(world, pair)->surface.touching > 0;
}

static inline bitset_t *pair_active_set(world_t *world, uint32_t pair) {
    const uint32_t flags = world->pairs.graph.edges.data[pair].flags;
    return &world->pairs.active[flags & PAIR_EXTRA_MANIFOLD ? EXTRA_MANIFOLDS
                                : flags & PAIR_TRIGGER      ? TRIGGER_PAIRS
                                                            : SOLID_PAIRS];
}

// Returns the shape at one of a pair's ends.
static inline uint32_t pair_shape_at(const world_t *world, uint32_t end) {
    return world->pairs.shapes.data[end / 2].shape[end % 2];
}
