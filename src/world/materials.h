// Surface materials, and the mixing of two shapes' friction, restitution and rolling resistance by a
// combine mode. A material's surface velocity (tangent speed) makes a conveyor belt.
#pragma once

#include "geometry/trimesh/trimesh.h"
#include "world/names.h"
#include "world/world.h"

// The per-facet materials of a mesh shape. A table is immutable.
typedef struct material_table {
    shared_t shared;
    uint32_t count;
    ed_material materials[];
} material_table_t;

// Returns a shape's material table, or null if it has none.
static inline const material_table_t *shape_material_table(const world_t *world, uint32_t shape) {
    return (const material_table_t *)world->shapes.material_tables.data[shape].block;
}

// Returns the material of a shape at a facet. `facet` may be NO_INDEX, and matters only for a triangle mesh.
static inline const ed_material *shape_material(const world_t *world, uint32_t shape, uint32_t facet) {
    const material_table_t *material_table =
        facet == NO_INDEX || !shape_is_trimesh(world, shape) ? NULL : shape_material_table(world, shape);
    const uint32_t index =
        material_table ? trimesh_material(&world->shapes.collision.data[shape].geometry, facet) : 0;
    return material_table && index < material_table->count ? &material_table->materials[index]
                                                           : &world->shapes.infos.data[shape].material;
}

static inline bool material_conveys(const ed_material *material) {
    return vec_length_sq(vec_load(material->surface_velocity)) > 0;
}

static inline bool material_is_one_way(const ed_material *material) {
    return vec_length_sq(vec_load(material->one_way)) > 0;
}

// Returns whether a surface blocks where its outward normal, in the shape's frame, is `normal`. A one-way
// platform blocks up to 72 degrees from its direction, and any other surface always does.
static inline bool material_stops(const ed_material *material, vec_t normal) {
    const vec_t side = vec_load(material->one_way);
    return vec_dot(side, normal) >= 0.3F * vec_length(side);
}

// Sets the static friction, the dynamic friction and the restitution of `surface`.
void materials_mix(const world_t *world, const ed_material *a, const ed_material *b,
                   contact_surface_t *surface);

// Sets the friction, restitution, rolling resistance and surface velocity of a pair's contact, for the pair's
// stored pose. `facet` is shape a's, as for shape_material.
void pair_mix_materials(world_t *world, uint32_t pair, uint32_t facet);
