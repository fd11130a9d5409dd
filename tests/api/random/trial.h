// A trial runs one seeded random scene, and checks laws that hold in any scene, such as conservation of
// energy.
#pragma once

#include "support/scenes/random_bodies.h"

enum { MOST_MOVERS = 160 };

typedef struct trial {
    edn_world *world;
    random_t random;
    double gravity;
    float time_step;
    double time;
    double stopped_time; // of the steps in which a sweep has stopped a body
    int count;
    edn_body movers[MOST_MOVERS];
    int touch_count;  // enters less exits
    char broken[200]; // the first law that it broke, or empty
} trial_t;

// Runs the scene for each seed, at 30 to 240 Hz, and fails if any breaks a law. The failure names every such
// seed.
void run_trials(void **state, uint64_t usual_count, double gravity, void (*scene)(trial_t *trial));

// Runs the scene for one seed.
void run_trial(void **state, uint64_t seed, double gravity, void (*scene)(trial_t *trial));

// Adds a body to the movers, and returns it.
edn_body trial_watch(trial_t *trial, edn_body body);

// Takes a step, unless the time is up or a law is broken, and bounds the work that it took.
bool trial_step(trial_t *trial, double duration);

// Records `law` as broken unless `value` is at most `limit`.
void trial_require(trial_t *trial, const char *law, double value, double limit);

// ---- Sums over the movers

double total_mass(const trial_t *trial);
double kinetic_energy(const trial_t *trial);

// Returns the kinetic and potential energy, with heights measured from y = 0.
double total_energy(const trial_t *trial);

vec_t total_momentum(const trial_t *trial);

// Returns the angular momentum about the origin.
angular_t total_angular_momentum(const trial_t *trial);

bool all_sleep(const trial_t *trial);

// Returns the penetration depth of two bodies, measured shape by shape.
double overlap_of(const edn_world *world, edn_body body, edn_body other);
