// The narrow-phase update of one solid pair. A pair stores each of its manifolds in a record: its own, and a
// list of extra records if it has several.
#pragma once

#include "contact/names.h"
#include "contact/prediction.h"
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

// Whether two convex shapes are both dynamic, and need nothing but their manifold at the present pose.
static inline bool shapes_are_plain(const world_t *world, const shape_collision_t *a,
                                    const shape_collision_t *b) {
    return body_is_dynamic(world, a->body) && !a->is_one_way && !a->calls_hook && !b->is_one_way &&
           !b->calls_hook && !shapes_need_speculation(a, b);
}

// Returns how far two shapes may move from `gap` apart, and still be half a margin from touching.
static inline float room_to_move(float gap, float margin) {
    return max_float(gap - margin, 0) + margin / 2;
}

// Collides a pair and writes its manifolds to its records, on any thread. Returns whether the pair has
// changed in a way that contacts.c must act on.
bool pair_update_manifolds(world_t *world, uint32_t pair, const pair_pose_t *pose);
