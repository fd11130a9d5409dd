// Pairs: two shapes that may meet and whose boxes overlap, or lately did.
#pragma once

#include "world/filter.h"
#include "world/names.h"
#include "world/pair_access.h"

// NO_INDEX if they have none. It is never a follower.
uint32_t pair_find(const world_t *world, uint32_t shape_a, uint32_t shape_b);

// A record with the shapes in this order, and these flags besides those that they call for.
bool pair_add_record(world_t *world, uint32_t shape_a, uint32_t shape_b, uint32_t flags);

bool pair_create(world_t *world, uint32_t shape_a, uint32_t shape_b);

// Gives a pair that has patches one more record.
bool pair_add_manifold(world_t *world, uint32_t pair);

// They must have no points.
void pair_drop_extra_manifolds(world_t *world, uint32_t pair);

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
