// Why two bodies do or do not collide, in words.
#pragma once

#include "api/names.h"
#include "world/world.h"

edn_explanation explain_bodies(const world_t *world, uint32_t body_a, uint32_t body_b);
