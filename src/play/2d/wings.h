// 2D has no wings, and so no air.
#pragma once

#include "world/world.h"

typedef struct air {
    char unused;
} air_t;

static inline void air_install(air_t *air, world_t *world) {
    (void)air;
    (void)world;
}
