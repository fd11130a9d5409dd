// The pool of contact manifolds. Only pairs that have points hold a contact, which in a moving pile is one
// pair in five.
//
// Workers claim contacts from a free stack that is filled beforehand. Which contact a pair gets depends on
// which thread was first, so no result may depend on a contact's index.
#pragma once

#include "world/names.h"
#include "world/world.h"

// Pairs with no points share these two read-only contacts. TRIGGER_CONTACT is for a trigger pair between its
// enter and its exit.
enum { NO_CONTACT, TRIGGER_CONTACT, SHARED_CONTACTS };

static inline contact_t *contact_of(const world_t *world, uint32_t pair) {
    return &world->pairs.contact_pool.data[world->pairs.contact_indices.data[pair]];
}

static inline bool pair_has_contact(const world_t *world, uint32_t pair) {
    return world->pairs.contact_indices.data[pair] >= SHARED_CONTACTS;
}

// Returns the least separation of a record's points as they were last found, or FLT_MAX if it has none.
static inline float record_least_separation(const world_t *world, uint32_t record) {
    float least = FLT_MAX;
    for (uint32_t i = 0; i < world->pairs.graph.edges.data[record].kind; ++i)
        least = min_float(least, contact_of(world, record)->points[i].separation);
    return least;
}

// Returns a record's normal, from body a towards body b, in world space.
static inline vec_t record_normal(const world_t *world, uint32_t record) {
    const uint32_t a = world->pairs.graph.edges.data[record].body[0];
    return rot_apply(world->bodies.transforms.data[a].rotation, contact_of(world, record)->surface.normal);
}

// Ensures that at least `count` contacts are free, and that the shared ones exist.
bool contacts_reserve(world_t *world, uint32_t count);

// Gives a contact to a pair that has none. One must be free.
void contact_take(world_t *world, uint32_t pair);

// Frees the pair's contact, if it has one.
void contact_give(world_t *world, uint32_t pair);

// ---- During a parallel stage, on any thread

static inline bool contacts_ran_out(const world_t *world) {
    return atomic_load_explicit(&world->scratch.contacts_claimed, memory_order_relaxed) >
           world->pairs.spare_count;
}

// Tries to give a contact to a pair that has none, and returns whether one was free.
bool contact_claim(world_t *world, uint32_t pair);

// Removes the claimed contacts from the free stack. One thread calls this after the stage.
void contacts_settle_claims(world_t *world);
