// Contacts, which only the pairs that have points hold. In a pile that churns, that is one pair in five.
//
// Workers take them from a stock that is laid in beforehand. Which one a pair gets depends on who was first,
// so no result may depend on its index.
#pragma once

#include "world/names.h"
#include "world/world.h"

// The other pairs share these two, which are never written: the second is for a trigger between its enter and
// its exit.
enum { NO_CONTACT, TRIGGER_CONTACT, SHARED_CONTACTS };

static inline contact_t *contact_of(const world_t *world, uint32_t pair) {
    return &world->pairs.contact_pool.data[world->pairs.contact_indices.data[pair]];
}

static inline bool pair_has_contact(const world_t *world, uint32_t pair) {
    return world->pairs.contact_indices.data[pair] >= SHARED_CONTACTS;
}

// Of a record's points as they were last found; FLT_MAX if it has none.
static inline float record_least_separation(const world_t *world, uint32_t record) {
    float least = FLT_MAX;
    for (uint32_t i = 0; i < world->pairs.graph.links.data[record].kind; ++i)
        least = min_float(least, contact_of(world, record)->points[i].separation);
    return least;
}

// From body a towards body b, in the world's axes.
static inline vec_t record_normal(const world_t *world, uint32_t record) {
    const uint32_t a = world->pairs.graph.links.data[record].body[0];
    return rot_apply(world->bodies.transforms.data[a].rotation, contact_of(world, record)->surface.normal);
}

// Sees that at least `count` are in stock, and that the shared ones exist.
bool contacts_stock(world_t *world, uint32_t count);

// For a pair that has none. One must be in stock.
void contact_take(world_t *world, uint32_t pair);

// Returns the pair's, if it has one.
void contact_give(world_t *world, uint32_t pair);

// ---- During a stage, on any thread

static inline bool contacts_ran_out(const world_t *world) {
    return atomic_load_explicit(&world->scratch.contacts_claimed, memory_order_relaxed) >
           world->pairs.spare_count;
}

// Whether the pair has one now.
bool contact_claim(world_t *world, uint32_t pair);

// Ends the stage.
void contacts_settle_claims(world_t *world);
