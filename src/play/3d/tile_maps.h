// 3D has no tile maps.
#pragma once

#include "world/world.h"

typedef struct tile_maps {
    char unused;
} tile_maps_t;

static inline void tile_maps_install(tile_maps_t *maps, world_t *world) {
    (void)maps;
    (void)world;
}
