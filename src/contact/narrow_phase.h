// Comparing the shapes of the pairs that have moved.
#pragma once

#include "contact/names.h"
#include "world/world.h"

// Compares one pair, at its present pose, on any thread. It sets the pair's allowance and flags, and returns
// whether there is something for pair_settle or for events to do.
typedef bool compare_fn(world_t *world, uint32_t pair, const pair_pose_t *pose);

// Runs `compare` on the active pairs of one set that need it, and lists in `scratch.list` those that have
// changed.
void pairs_collide(world_t *world, bool triggers, compare_fn *compare);

// Shape b as seen from shape a.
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

// For a pair that is apart: sets PAIR_EXPIRED if its boxes are too, and returns whether it did.
bool pair_check_boxes(world_t *world, uint32_t pair);

// For a changed pair whose events are done: destroys it if it has expired, and rests it if its bodies do.
void pair_settle(world_t *world, uint32_t pair);

// Has the next step compare it again, as this one has no room for its event.
void pair_put_off(world_t *world, uint32_t pair);
