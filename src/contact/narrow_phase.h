// The parallel loop of the narrow phase (narrowphase), which solid pairs and triggers (sensors) share. A pair
// is collided again only once its bodies have moved by its recycle distance. This is contact recycling, which
// does the job of a body pair cache.
#pragma once

#include "contact/names.h"
#include "world/world.h"

enum { PAIRS_PER_BLOCK = 256 };

// The pairs of a block that cannot be recycled, with their present poses.
typedef struct stale_pairs {
    uint32_t count;
    uint32_t pairs[PAIRS_PER_BLOCK];
    pair_pose_t poses[PAIRS_PER_BLOCK];
} stale_pairs_t;

// Collides the pairs, on any thread. Sets each one's recycle distance and flags, and calls pair_note_update.
typedef void pairs_update_fn(world_t *world, const stale_pairs_t *stale);

// Runs `update` on the active solid or trigger pairs that cannot be recycled, and lists those that have
// changed in `scratch.list`.
void pairs_collide(world_t *world, bool triggers, pairs_update_fn *update);

// Returns shape b's transform in shape a's frame.
FORCE_INLINE transform_t shapes_transform(const shape_collision_t *a, const shape_collision_t *b,
                                          const pair_pose_t *pose) {
    transform_t b_in_a = {
        vec_add(vec_sub(pose->position, a->local.position), rot_apply(pose->rotation, b->local.position)),
        pose->rotation};
    if (b->is_rotated) b_in_a.rotation = rot_mul(b_in_a.rotation, b->local.rotation);
    return a->is_rotated ? transform_relative((transform_t){vec_splat(0), a->local.rotation}, b_in_a)
                         : b_in_a;
}

FORCE_INLINE transform_t pair_shape_transform(const world_t *world, uint32_t pair, const pair_pose_t *pose) {
    const uint32_t *shapes = world->pairs.shapes.data[pair].shape;
    return shapes_transform(&world->shapes.collision.data[shapes[0]],
                            &world->shapes.collision.data[shapes[1]], pose);
}

// Sets PAIR_EXPIRED on a separated pair if its boxes no longer overlap, and returns whether it did.
static inline bool pair_check_boxes(world_t *world, uint32_t pair) {
    const uint32_t *shapes = world->pairs.shapes.data[pair].shape;
    if (aabb_overlaps(world->shapes.proxies.data[shapes[0]].paired,
                      world->shapes.proxies.data[shapes[1]].paired))
        return false;
    world->pairs.graph.edges.data[pair].flags |= PAIR_EXPIRED;
    return true;
}

static inline bool pair_is_at_rest(const world_t *world, uint32_t pair) {
    const graph_edge_t *edge = &world->pairs.graph.edges.data[pair];
    return !body_is_awake(world, edge->body[0]) && !body_is_awake(world, edge->body[1]);
}

// `has_changed` says that pair_finish_update or the events have work to do.
static inline void pair_note_update(world_t *world, uint32_t pair, bool has_changed) {
    if (has_changed || pair_is_at_rest(world, pair)) flags_raise(&world->scratch.changed_pairs, pair);
}

// Finishes with a changed pair whose events have been reported: destroys it if it has expired, and
// deactivates it if neither body is awake.
void pair_finish_update(world_t *world, uint32_t pair);

// Makes the next step collide a pair again, because this step has no room for its event.
void pair_postpone(world_t *world, uint32_t pair);
