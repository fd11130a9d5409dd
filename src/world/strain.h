// Keeping each body's strain, from which its island gets its effort: see graph/effort.h.
#pragma once

#include "world/world.h"

// What a stress is weighed against. With no gravity, or one stronger than the Earth's, it is the Earth's.
static inline float strain_gravity(const world_t *world) {
    const float gravity = vec_length(world->settings.gravity);
    return gravity > 0.1F ? min_float(gravity, 10) : 10;
}

// Takes in what the solver has measured of a dynamic body. Returns whether its strain has changed. It may run on
// many threads, for different bodies.
bool strain_update(world_t *world, uint32_t body, float gravity, float time_step);

// For a new contact between two dynamic bodies: expects the blow that the heavier is about to give the lighter.
void strain_expect(world_t *world, uint32_t pair);
