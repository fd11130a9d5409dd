// A shape's geometry, and the collision data that is derived from it.
#pragma once

#include "world/names.h"
#include "world/world.h"

// The engine's form of a geometry that has been checked. A mesh gives its solid, so its pieces must have been
// found.
geometry_t geometry_from_public(const edn_geometry *geometry);

// The same for a mesh as level geometry.
geometry_t trimesh_from_public(const edn_geometry *geometry);

// Derives what depends on the geometry, the transform and the body's centre, and widens the body's reach to
// it.
void shape_update_collision(world_t *world, uint32_t shape);

// The gap between two shapes as they are now, or minus their overlap. One is bounded and convex.
float shapes_distance(const world_t *world, uint32_t shape_a, uint32_t shape_b);
