// Making, changing and destroying shapes.
#pragma once

#include "world/names.h"
#include "world/shape_geometry.h"

// After this, `count` of a body's shapes can be made or given a geometry of this type, and any destroyed,
// without fail.
bool shapes_reserve(world_t *world, uint32_t body, ed_geometry_type type, uint32_t count);

// Has the entry hold a palette of these materials, or none if there are none.
bool material_table_store(asset_t *asset, const heap_t *heap, const ed_material *materials, uint32_t count);

// NO_INDEX when out of memory.
uint32_t shape_create(world_t *world, uint32_t body, const edn_shape_def *def);
bool shape_destroy(world_t *world, uint32_t shape);

// The first half of making one: it has no form or proxy yet, and its body has not heard of it. `palette` may
// be null.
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

// After its body's type has changed, a mesh turns from a solid into level geometry, or back. Room for the
// exits must have been reserved.
void shape_follow_type(world_t *world, uint32_t shape);
