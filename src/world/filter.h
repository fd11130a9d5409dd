// Collision filtering: which shapes may collide.
#pragma once

#include "world/names.h"
#include "world/world.h"

bool filters_collide(const ed_filter *a, const ed_filter *b);

// Whether filters, responses, body types and joints let two shapes meet.
bool shapes_may_collide(const world_t *world, uint32_t shape_a, uint32_t shape_b);

static inline uint32_t pair_response(const world_t *world, uint32_t shape_a, uint32_t shape_b) {
    return max_u32(world->shapes.proxies.data[shape_a].response,
                   world->shapes.proxies.data[shape_b].response);
}

static inline bool shapes_call_hook(const world_t *world, uint32_t shape_a, uint32_t shape_b) {
    const shape_collision_t *forms = world->shapes.collision.data;
    return (forms[shape_a].calls_hook || forms[shape_b].calls_hook) && world->contact_hook;
}

// Whether a joint between two bodies stops them colliding.
bool joints_keep_apart(const world_t *world, uint32_t body_a, uint32_t body_b);
