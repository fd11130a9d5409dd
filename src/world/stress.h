// Keeping each body's strain, from which its island gets its effort: see graph/substep_level.h.
#pragma once

#include "world/names.h"
#include "world/world.h"

// What a stress is weighed against. With no gravity, or one stronger than the Earth's, it is the Earth's.
static inline float stress_gravity(const world_t *world) {
    const float gravity = vec_length(world->settings.gravity);
    return gravity > 0.1F ? min_float(gravity, 10) : 10;
}

// Stress is measured in one step of every few, or in all for a symmetric island. A sudden load comes with a
// new contact, which is foreseen.
enum { STRESS_PERIOD = 4 };

static inline bool stresses_are_due(const world_t *world) {
    return world->settings.step_count % STRESS_PERIOD == 0;
}

// Takes in what the solver has measured, if anything.
void stresses_measure(world_t *world, const step_settings_t *step);

// Gives the workload its hefts, once its islands have been found. False when out of memory.
bool stresses_describe(world_t *world, workload_t *work);

// A body that is slower than both has no haste.
#define LEAST_HASTY_SPEED 1.5F // m/s
#define LEAST_HASTY_SPIN 40.0F // rad/s

// After the body has moved. It may run on many threads, for different bodies.
void strain_update_haste(world_t *world, uint32_t body, float time_step);

// For a new contact: expects the blow that it is about to pass on.
void stress_expect(world_t *world, uint32_t pair);
