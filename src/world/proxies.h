// Each enabled shape's box, and its place in a tree.
#pragma once

#include "world/names.h"
#include "world/world.h"

// m. A height field's box reaches this far under it, so that it meets what is buried there.
#define BURIAL_DEPTH 100.0F

// Planes have a tree of their own, since their boxes would spoil any other.
static inline tree_id_t tree_for(ed_body_type body, ed_geometry_type geometry) {
    if (geometry == ED_GEOMETRY_PLANE) return TREE_UNBOUNDED;
    return body == ED_STATIC ? TREE_STATIC : body == ED_KINEMATIC ? TREE_KINEMATIC : TREE_DYNAMIC;
}

// Makes room to add all of a body's shapes, were it of this type.
bool proxies_reserve(world_t *world, uint32_t body, ed_body_type type);

// These do nothing to a shape of a disabled body.
void proxy_add(world_t *world, uint32_t shape);
void proxy_remove(world_t *world, uint32_t shape);
void proxy_update(world_t *world, uint32_t shape);

// Has the next step pair it with everything near, not just with what it has newly come near.
void proxy_seek_pairs(world_t *world, uint32_t shape);

// Gives new boxes to those of a body's shapes that need one after it has moved by `shift`. It may run on many
// threads, for different bodies. proxies_commit then puts the boxes in the trees.
void proxies_follow(world_t *world, uint32_t body, vec_t translation);
void proxies_commit(world_t *world);

void proxies_rebuild_worn_trees(world_t *world);

// The tight box of a shape.
aabb_t shape_bounds(const world_t *world, uint32_t shape);
