// Pairs: two shapes that may meet and whose boxes overlap, or lately did.
#pragma once

#include "world/world.h"

bool filters_meet(const ed_filter *a, const ed_filter *b);

// Whether filters, responses, body types and joints let two shapes meet.
bool shapes_may_meet(const world_t *world, uint32_t shape_a, uint32_t shape_b);

// NO_INDEX if they have none.
uint32_t pair_find(const world_t *world, uint32_t shape_a, uint32_t shape_b);

bool pair_create(world_t *world, uint32_t shape_a, uint32_t shape_b);

// If the shapes touched, it wakes their bodies and adds the exit to `events`, which must have room.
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

static inline bool pair_is_trigger(const world_t *world, uint32_t pair) {
    return world->pairs.graph.links.data[pair].flags & PAIR_TRIGGER;
}

// From its enter until its exit.
static inline bool pair_is_touching(const world_t *world, uint32_t pair) {
    return world->pairs.contacts.data[pair].surface.touching > 0;
}

static inline bitset_t *pair_active_set(world_t *world, uint32_t pair) {
    return &world->pairs.active[pair_is_trigger(world, pair)];
}

// The shape at one of a pair's ends.
static inline uint32_t pair_shape_at(const world_t *world, uint32_t end) {
    return world->pairs.shapes.data[end / 2].shape[end % 2];
}
