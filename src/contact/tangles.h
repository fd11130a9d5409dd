// A thin body that has been driven into a compound may be pushed one way by one part and the other way by the
// next. No motion satisfies both, so their forces would grow until the bodies flew apart.
#pragma once

#include "contact/names.h"
#include "world/world.h"

static inline bool may_be_tangled(const world_t *world, const shape_collision_t *a,
                                  const shape_collision_t *b, float separation) {
    return (a->has_siblings || b->has_siblings) && separation < -min_float(a->margin, b->margin) &&
           body_is_dynamic(world, a->body) && body_is_dynamic(world, b->body);
}

// If a pair is the deeper of two such, it is turned round, to push the same way as the other.
void pair_untangle(world_t *world, uint32_t pair);

// For a deep pair's new manifold: it goes on pushing the way that it did, though the other way out is
// shorter.
void tangle_keep_direction(const world_t *world, uint32_t pair, const shape_collision_t *a,
                           manifold_t *manifold);
