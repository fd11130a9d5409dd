// Opposed contacts. A thin body that has been driven into a compound shape may be pushed one way by one part
// and the opposite way by the next. No motion satisfies both, so their forces would grow until the bodies
// flew apart.
#pragma once

#include "contact/names.h"
#include "world/world.h"

static inline bool may_be_opposed(const world_t *world, const shape_collision_t *a,
                                  const shape_collision_t *b, float separation) {
    return (a->has_siblings || b->has_siblings) && separation < -min_float(a->margin, b->margin) &&
           body_is_dynamic(world, a->body) && body_is_dynamic(world, b->body);
}

// If a pair is the deeper of two opposed contacts, flips its normal so that both push the same way.
void pair_flip_if_opposed(world_t *world, uint32_t pair);

// Makes a deep pair's new manifold go on pushing the way that the old one did, although the other way out is
// shorter.
void pair_keep_push_direction(const world_t *world, uint32_t pair, const shape_collision_t *a,
                              manifold_t *manifold);
