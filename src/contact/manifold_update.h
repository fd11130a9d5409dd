// The narrow-phase update of one solid pair. A pair stores each of its manifolds in a record: its own, and a
// list of extra records if it has several.
#pragma once

#include "collide/patches.h"
#include "contact/narrow_phase.h"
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
    const bool is_special =
        a->is_one_way | a->calls_hook | b->is_one_way | b->calls_hook | shapes_need_speculation(a, b);
    return body_is_dynamic(world, a->body) > is_special;
}

// Returns how far two shapes may move from `gap` apart, and still be half a margin from touching.
static inline float room_to_move(float gap, float margin) {
    return max_float(gap - margin, 0) + margin / 2;
}

// Fills a context in place, since copying one that has just been written field by field stalls the processor.
FORCE_INLINE void narrow_init(narrow_context_t *narrow, const world_t *world, uint32_t pair,
                              const pair_pose_t *pose) {
    const uint32_t *shapes = world->pairs.shapes.data[pair].shape;
    const shape_collision_t *a = &world->shapes.collision.data[shapes[0]];
    const shape_collision_t *b = &world->shapes.collision.data[shapes[1]];
    const transform_t b_in_a = shapes_transform(a, b, pose);
    narrow->world = world;
    narrow->pair = pair;
    narrow->shapes[0] = shapes[0];
    narrow->shapes[1] = shapes[1];
    narrow->a = a;
    narrow->b = b;
    narrow->pose = pose;
    narrow->b_in_a.position = b_in_a.position;
    narrow->b_in_a.rotation = b_in_a.rotation;
    narrow->margin = min_float(a->margin, b->margin);
    narrow->displacements = NULL;
    narrow->motion = narrow->gap = 0;
    narrow->is_predicted = narrow->has_parts = narrow->is_speculative = narrow->is_on_edge = false;
    narrow->is_on_curve = narrow->is_edge_corrected = narrow->is_under_height_field = false;
}

// Fetches what an update of the pair is likely to read. A function that only prefetches must be inlined, or
// GCC finds that it has no effect and drops the call.
FORCE_INLINE void prefetch_for_update(const world_t *world, uint32_t pair) {
    PREFETCH(&world->pairs.caches.data[pair]);
    for (int side = 0; side < 2; ++side)
        PREFETCH(&world->bodies.dynamics.data[world->pairs.graph.edges.data[pair].body[side]]);
    prefetch_item(contact_of(world, pair), 0, sizeof(contact_t));
}

// Whether a pair is not worth colliding yet, because the pool has no contact left to give it.
static inline bool pair_must_wait(const world_t *world, uint32_t pair) {
    return contacts_ran_out(world) && !pair_has_contact(world, pair);
}

// Whether a separated shape of a compound has moved by less than its recycle distance. When a long body rolls
// or rocks, one of its shapes may move far less than the body's reach suggests.
bool pair_stays_clear(const world_t *world, uint32_t pair, const pair_pose_t *pose);

// Collides a pair and writes its manifolds to its records, on any thread. Returns whether the pair has
// changed in a way that contacts.c must act on.
bool pair_update_manifolds(world_t *world, uint32_t pair, const pair_pose_t *pose);

// These do the rest of pair_update_manifolds, given what collide_shapes or collide_mesh_pair would find.
bool pair_update_from_manifold(world_t *world, uint32_t pair, const pair_pose_t *pose, manifold_t *manifold);
bool pair_update_from_patches(world_t *world, const narrow_context_t *narrow, const patches_t *patches);
