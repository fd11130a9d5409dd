// Mixing two shapes' materials.
#pragma once

#include "world/world.h"

static inline bool material_conveys(const ed_material *material) {
    return vec_length_sq(vec_load(material->surface_velocity)) > 0;
}

// Sets the friction, the restitution and the drift of the pair's contact, for the pose that the pair has
// kept.
void pair_mix_materials(world_t *world, uint32_t pair);
