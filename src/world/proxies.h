// Broad-phase proxies: each enabled shape's fat AABB, and its leaf in a BVH (dynamic tree). A shape with a
// new fat AABB waits in the move buffer, `unpaired`, for the broad phase.
#pragma once

#include "world/names.h"
#include "world/world.h"

// In metres. A height field's AABB reaches this far below it, so that it is paired with shapes that are
// buried there.
#define BURIAL_DEPTH 100.0F

// Returns the BVH for a shape. Planes have their own, since their unbounded AABBs would spoil any other.
static inline tree_id_t tree_for(ed_body_type body, ed_geometry_type geometry) {
    if (geometry == ED_GEOMETRY_PLANE) return TREE_UNBOUNDED;
    return body == ED_STATIC ? TREE_STATIC : body == ED_KINEMATIC ? TREE_KINEMATIC : TREE_DYNAMIC;
}

// Reserves room to add all of a body's shapes to the BVHs for a body of this type.
bool proxies_reserve(world_t *world, uint32_t body, ed_body_type type);

// These functions do nothing to a shape of a disabled body.
void proxy_add(world_t *world, uint32_t shape);
void proxy_remove(world_t *world, uint32_t shape);
void proxy_update(world_t *world, uint32_t shape);

// Makes the next broad phase pair a shape with everything that it overlaps, and not only with what it newly
// overlaps.
void proxy_mark_unpaired(world_t *world, uint32_t shape);

// Gives new fat AABBs to those of a body's shapes that need one, after the body has moved by `translation`.
// This may run on many threads, for different bodies. proxies_commit then puts the new AABBs in the BVHs.
void proxies_enlarge(world_t *world, uint32_t body, vec_t translation);
void proxies_commit(world_t *world);

// Rebuilds each BVH whose quality has been degraded by edits and refits.
void proxies_rebuild_degraded_trees(world_t *world);

// Returns the tight AABB of a shape.
aabb_t shape_bounds(const world_t *world, uint32_t shape);
