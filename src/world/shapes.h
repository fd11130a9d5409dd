// Creating, changing and destroying shapes (colliders, or fixtures).
#pragma once

#include "world/names.h"
#include "world/shape_geometry.h"

// Each later call reserves again the most nodes that one insertion can take, which is a few more than the
// tree's height. Room for this many extra insertions covers that.
enum { SPARE_INSERTIONS = 16 };

// Reserves enough that `count` shapes can then be created on any dynamic bodies without fail.
bool shapes_reserve_dynamic(world_t *world, uint32_t count);

// Reserves enough that `count` of a body's shapes can then be created or given a geometry of this type, and
// any number destroyed, without fail.
bool shapes_reserve(world_t *world, uint32_t body, ed_geometry_type type, uint32_t count);

// Makes the asset a new table of these materials, or null if `count` is 0.
bool material_table_store(asset_t *asset, const heap_t *heap, const ed_material *materials, uint32_t count);

// Returns the new shape, or NO_INDEX when out of memory.
uint32_t shape_create(world_t *world, uint32_t body, const edn_shape_def *def);
bool shape_destroy(world_t *world, uint32_t shape);

// Does the first half of shape_create: the shape has no derived collision data and no proxy yet, and the
// body's mass does not include it. `material_table` may be null.
uint32_t shape_attach(world_t *world, uint32_t body, const edn_shape_def *def, const void *material_table);

// Frees a shape that has no proxy and no pairs.
void shape_discard(world_t *world, uint32_t shape);

bool shape_set_geometry(world_t *world, uint32_t shape, const edn_geometry *geometry);
void shape_set_transform(world_t *world, uint32_t shape, transform_t transform);
void shape_set_density(world_t *world, uint32_t shape, float density);
void shape_set_material(world_t *world, uint32_t shape, ed_material material);
bool shape_set_materials(world_t *world, uint32_t shape, const ed_material *materials, uint32_t count);
void shape_set_calls_hook(world_t *world, uint32_t shape, bool calls_hook);
bool shape_set_filter(world_t *world, uint32_t shape, ed_filter filter);
bool shape_set_response(world_t *world, uint32_t shape, ed_response response);

// Turns a mesh shape from a solid into a triangle mesh, or back, after its body's type has changed. Room for
// the exit events must have been reserved.
void shape_follow_type(world_t *world, uint32_t shape);
