// Creating and destroying pairs. A pair is two shapes that may collide and whose fat AABBs overlap, or lately
// did. It is what other engines call a contact, a contact pair, or an entry of the contact cache.
#pragma once

#include "world/filter.h"
#include "world/names.h"
#include "world/pair_access.h"

// Returns the pair of two shapes, or NO_INDEX if they have none. The result is never an extra manifold.
uint32_t pair_find(const world_t *world, uint32_t shape_a, uint32_t shape_b);

// Returns a bit for each key whose two shapes have no pair. A key has the lower shape as its high half.
enum { PAIR_LOOKUP_SIZE = 32 };
uint32_t pairs_missing(const world_t *world, const uint64_t *keys, uint32_t count);

// Adds a record with the shapes in this order, and with `flags` besides the flags that follow from the
// shapes.
bool pair_add_record(world_t *world, uint32_t shape_a, uint32_t shape_b, uint32_t flags);

// Creates the pair of two shapes, and chooses which of them is shape a.
bool pair_create(world_t *world, uint32_t shape_a, uint32_t shape_b);

// Adds an extra manifold to a pair with a triangle mesh or a concave solid.
bool pair_add_manifold(world_t *world, uint32_t pair);

// Destroys a pair's extra manifolds, which must have no points.
void pair_drop_extra_manifolds(world_t *world, uint32_t pair);

// Sends body b's edge-corrected pairs through the narrow phase again, when the static or kinematic shape of
// `pair` ceases to touch it. The internal edges beside that shape may have become real ones.
void pair_review_internal_edges(world_t *world, uint32_t pair);

// Destroys one record; a loop over a body's ends visits extra manifolds too. If the shapes touched, this
// wakes their bodies and adds the exit to `events`, which must have room.
void pair_destroy(world_t *world, uint32_t pair, event_lists_t *events);

// Destroys those of a body's pairs that no longer pass the filters, or whose flags no longer suit their
// shapes. Room for the exit events must have been reserved.
void pairs_refilter(world_t *world, uint32_t body);

// Wakes a body and its neighbours after a change by the user, and sends its pairs through the narrow phase
// again.
void body_invalidate_contacts(world_t *world, uint32_t body);

// Does what body_invalidate_contacts does, after a change to one shape. On a static or kinematic body, only
// that shape's pairs are affected.
void shape_invalidate_contacts(world_t *world, uint32_t shape);

// Sets the kind of a constraint's graph edge, and takes or frees its graph colour to suit.
void edge_set_kind(world_t *world, graph_edge_t *edge, uint32_t kind);
