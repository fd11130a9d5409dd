// Measures and predicts each body's stress, from which its island gets its sub-step level.
// graph/substep_level.h has the method.
#pragma once

#include "world/names.h"
#include "world/world.h"

// Returns the gravity that a stress is compared with. It is the Earth's if the world has nearly none, or a
// stronger one.
static inline float stress_gravity(const world_t *world) {
    const float gravity = vec_length(world->settings.gravity);
    return gravity > 0.1F ? min_float(gravity, 10) : 10;
}

// Stress is measured once in this many steps, or in every step for a symmetric island. A sudden load comes
// with a new contact, for which stress_expect predicts it.
enum { STRESS_PERIOD = 4 };

static inline bool stresses_are_due(const world_t *world) {
    return world->settings.step_count % STRESS_PERIOD == 0;
}

// Updates the bodies' stresses from the solver's measurements, if it made any in this step.
void stresses_measure(world_t *world, const step_settings_t *step);

// Notes the masses and sizes of the awake bodies that have joints, which are always assessed. Their trees
// must have been found. Returns false when out of memory.
bool stresses_describe_jointed(world_t *world);

// Lists in the workload the bodies to assess, with their masses and sizes. The islands must have been found.
// Returns false when out of memory.
bool stresses_describe(world_t *world, workload_t *work);

// A body that is slower than both of these needs no extra sub-steps for its motion.
#define MOTION_FACTOR_MIN_SPEED 1.5F // m/s
#define MOTION_FACTOR_MIN_SPIN 40.0F // rad/s

// Updates the sub-step factor that a body's curved path or fast spin needs, after the body has moved. This
// may run on many threads, for different bodies.
void stress_update_motion_factor(world_t *world, uint32_t body, float time_step);

// Predicts the stress that a new contact's impact is about to cause.
void stress_expect(world_t *world, uint32_t pair);
