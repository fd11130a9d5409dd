// Mixing two shapes' materials.
#pragma once

#include "world/world.h"

// Sets the friction and the restitution of the pair's contact.
void pair_mix_materials(world_t *world, uint32_t pair);
