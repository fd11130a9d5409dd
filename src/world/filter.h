// Collision filtering: which shapes may collide. That goes by each shape's layers (category and mask bits),
// its collision group (group index), and the collide connected setting of joints.
#pragma once

#include "world/names.h"
#include "world/world.h"

// Returns whether two filters' groups and layers (categories and masks) allow a collision.
bool filters_collide(const ed_filter *a, const ed_filter *b);

// Returns whether filters, responses, body types and joints all let two shapes collide or overlap as a
// trigger.
bool shapes_may_collide(const world_t *world, uint32_t shape_a, uint32_t shape_b);

// Returns the ed_response of two shapes together, which is the greater of theirs.
static inline uint32_t pair_response(const world_t *world, uint32_t shape_a, uint32_t shape_b) {
    return max_u32(world->shapes.proxies.data[shape_a].response,
                   world->shapes.proxies.data[shape_b].response);
}

// Returns whether the contacts of two shapes go through the pre-solve hook.
static inline bool shapes_call_hook(const world_t *world, uint32_t shape_a, uint32_t shape_b) {
    const shape_collision_t *collision = world->shapes.collision.data;
    return (collision[shape_a].calls_hook || collision[shape_b].calls_hook) && world->contact_hook;
}

// Returns whether a feature, which is a ragdoll, disables two bodies' collision.
static inline bool feature_disables_collision(const world_t *world, uint32_t body_a, uint32_t body_b) {
    const body_filter_t *filter = &world->body_filter;
    return filter->disables_collision && filter->disables_collision(filter->context, body_a, body_b);
}

// Returns whether a joint between two bodies disables their collision.
bool joints_disable_collision(const world_t *world, uint32_t body_a, uint32_t body_b);
