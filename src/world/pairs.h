// Pairs: two shapes that may meet and whose boxes overlap, or lately did.
#pragma once

#include "world/contact_pool.h"
#include "world/names.h"

bool filters_collide(const ed_filter *a, const ed_filter *b);

// Whether filters, responses, body types and joints let two shapes meet.
bool shapes_may_collide(const world_t *world, uint32_t shape_a, uint32_t shape_b);

// NO_INDEX if they have none. It is never a follower.
uint32_t pair_find(const world_t *world, uint32_t shape_a, uint32_t shape_b);

// A record with the shapes in this order, and these flags besides those that they call for.
bool pair_add_record(world_t *world, uint32_t shape_a, uint32_t shape_b, uint32_t flags);

bool pair_create(world_t *world, uint32_t shape_a, uint32_t shape_b);

// Gives a pair that has patches one more record.
bool pair_add_manifold(world_t *world, uint32_t pair);

// They must have no points.
void pair_drop_extra_manifolds(world_t *world, uint32_t pair);

// Visits a pair's own record and its followers.
#define FOR_EACH_RECORD(record, world, pair)                                                                 \
    for (uint32_t record = (pair), record##_seen = 0; !record##_seen || (record) != (pair);                  \
         record##_seen = 1, (record) = (world)->pairs.shapes.data[record].next)

// When scenery ceases to touch a body, the seams beside it may have become edges.
void pair_review_internal_edges(world_t *world, uint32_t pair);

// Destroys one record; a loop over a body's ends meets a pair's followers too. If the shapes touched, it
// wakes their bodies and adds the exit to `events`, which must have room.
void pair_destroy(world_t *world, uint32_t pair, event_lists_t *events);

// Destroys those of a body's pairs that no longer fit their shapes. Room for the exits must have been
// reserved.
void pairs_refilter(world_t *world, uint32_t body);

// After a change by the user: wakes the body and what it holds up, and has its pairs compared afresh.
void body_disturb(world_t *world, uint32_t body);

// The same after a change to one shape. On a body that is not dynamic, the other shapes are left in peace.
void shape_disturb(world_t *world, uint32_t shape);

// Gives a pair's or a joint's link a kind, and takes or gives back its colour to suit.
void link_set_kind(world_t *world, link_t *link, uint32_t kind);

// Wakes the dynamic ones of its bodies that are asleep.
void link_wake(world_t *world, const link_t *link);

static inline bool shapes_call_hook(const world_t *world, uint32_t shape_a, uint32_t shape_b) {
    const shape_collision_t *forms = world->shapes.collision.data;
    return (forms[shape_a].calls_hook || forms[shape_b].calls_hook) && world->contact_hook;
}

static inline bool pair_is_trigger(const world_t *world, uint32_t pair) {
    return world->pairs.graph.links.data[pair].flags & PAIR_TRIGGER;
}

static inline bool pair_is_concave(const world_t *world, uint32_t pair) {
    return world->pairs.graph.links.data[pair].flags & PAIR_CONCAVE;
}

// From its enter until its exit.
static inline bool pair_is_touching(const world_t *world, uint32_t pair) {
    return contact_of(world, pair)->surface.touching > 0;
}

static inline bitset_t *pair_active_set(world_t *world, uint32_t pair) {
    const uint32_t flags = world->pairs.graph.links.data[pair].flags;
    return &world->pairs.active[flags & PAIR_EXTRA_MANIFOLD ? EXTRA_MANIFOLDS
                                : flags & PAIR_TRIGGER      ? TRIGGER_PAIRS
                                                            : SOLID_PAIRS];
}

// The shape at one of a pair's ends.
static inline uint32_t pair_shape_at(const world_t *world, uint32_t end) {
    return world->pairs.shapes.data[end / 2].shape[end % 2];
}

static inline uint32_t pair_response(const world_t *world, uint32_t shape_a, uint32_t shape_b) {
    return max_u32(world->shapes.proxies.data[shape_a].response,
                   world->shapes.proxies.data[shape_b].response);
}
