// The narrow-phase update of one solid pair. A pair stores each of its manifolds in a record: its own, and a
// list of extra records if it has several.
#pragma once

#include "contact/names.h"
#include "world/pairs.h"

// Whether a pair has a mesh or a concave solid, and so may have several manifolds.
static inline bool pair_has_patches(const world_t *world, uint32_t pair) {
    return pair_is_concave(world, pair) || shape_is_trimesh(world, pair_shape_at(world, 2 * pair));
}

// Returns the number of records that a pair with patches lacks. Such a pair has no use for its collision
// cache, and keeps the number there.
static inline uint32_t *pair_missing_records(world_t *world, uint32_t pair) {
    return &world->pairs.caches.data[pair].words[0];
}

static inline bool pair_calls_hook(const world_t *world, const shape_collision_t *a,
                                   const shape_collision_t *b) {
    return (a->calls_hook || b->calls_hook) && world->contact_hook;
}

// Collides a pair and writes its manifolds to its records, on any thread. Returns whether the pair has
// changed in a way that contacts.c must act on.
bool pair_update_manifolds(world_t *world, uint32_t pair, const pair_pose_t *pose);
