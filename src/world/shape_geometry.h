// A shape's geometry, and the collision data that is derived from it.
#pragma once

#include "world/names.h"
#include "world/world.h"

// Converts a checked public geometry to the engine's. A mesh gives its solid, so its convex decomposition
// must have been made.
geometry_t geometry_from_public(const edn_geometry *geometry);

// Converts a checked public mesh geometry to a triangle mesh, for a static or kinematic body.
geometry_t trimesh_from_public(const edn_geometry *geometry);

// Derives the data that depends on a shape's geometry, its transform and its body's centre of mass, and
// widens the body's extents to include the shape.
void shape_update_collision(world_t *world, uint32_t shape);

// Returns the signed distance between two shapes at their present poses. At least one must be bounded and
// convex.
float shapes_distance(const world_t *world, uint32_t shape_a, uint32_t shape_b);
