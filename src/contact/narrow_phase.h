// The parallel loop of the narrow phase (narrowphase), which solid pairs and triggers (sensors) share. A pair
// is collided again only once its bodies have moved by its recycle distance. This is contact recycling, which
// does the job of a body pair cache.
#pragma once

#include "contact/names.h"
#include "world/world.h"

enum { PAIRS_PER_BLOCK = 256 };

// Collides one pair at its present pose, on any thread. Sets the pair's recycle distance and flags, and
// returns whether pair_finish_update or the events have work to do.
typedef bool pair_update_fn(world_t *world, uint32_t pair, const pair_pose_t *pose);

// Updates some of up to PAIRS_PER_BLOCK stale pairs by a quicker way, on any thread. Removes them from the
// two lists, and returns how many are left.
typedef uint32_t pair_cull_fn(world_t *world, uint32_t *pairs, pair_pose_t *poses, uint32_t count);

// Runs `update` on the active solid or trigger pairs that cannot be recycled, and lists those that have
// changed in `scratch.list`. `cull` goes first, and may be null.
void pairs_collide(world_t *world, bool triggers, pair_cull_fn *cull, pair_update_fn *update);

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

// Finishes with a changed pair whose events have been reported: destroys it if it has expired, and
// deactivates it if neither body is awake.
void pair_finish_update(world_t *world, uint32_t pair);

// Makes the next step collide a pair again, because this step has no room for its event.
void pair_postpone(world_t *world, uint32_t pair);
