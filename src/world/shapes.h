// Making, changing and destroying shapes.
#pragma once

#include "world/world.h"

// The engine's form of a geometry that has been checked.
geometry_t geometry_from_public(const edn_geometry *geometry);

// NO_INDEX when out of memory.
uint32_t shape_create(world_t *world, uint32_t body, const edn_shape_def *def);
bool shape_destroy(world_t *world, uint32_t shape);

// Frees a shape that has no proxy and no pairs.
void shape_discard(world_t *world, uint32_t shape);

bool shape_set_geometry(world_t *world, uint32_t shape, const edn_geometry *geometry);
void shape_set_transform(world_t *world, uint32_t shape, transform_t transform);
void shape_set_density(world_t *world, uint32_t shape, float density);
void shape_set_material(world_t *world, uint32_t shape, ed_material material);
bool shape_set_filter(world_t *world, uint32_t shape, ed_filter filter);
bool shape_set_response(world_t *world, uint32_t shape, ed_response response);

// Derives what depends on the geometry, the transform and the body's centre, and widens the body's reach to
// it.
void shape_update_form(world_t *world, uint32_t shape);

// The gap between two shapes as they are now, or minus their overlap. They are not both planes.
float shapes_distance(const world_t *world, uint32_t shape_a, uint32_t shape_b);

// Gives up each shape's hull, as the whole state is about to go.
void shapes_release_hulls(world_t *world);
