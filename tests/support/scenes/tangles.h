// Seeded tangles: a few bodies with more joints, gears and ropes than they can obey, among obstacles. Their
// sizes, masses and settings are ordinary ones.
#pragma once

#include "support/builders.h"

enum { MOST_TANGLED = 6, MOST_OBSTACLES = 2 };

typedef struct tangle {
    edn_world *world;
    random_t random;
    edn_body bodies[MOST_TANGLED + MOST_OBSTACLES]; // the dynamic ones are first
    uint32_t dynamic_count, count;
} tangle_t;

// Builds one on a floor. Obstacles move at up to 2 m/s, and the bodies start at up to 5 m/s.
tangle_t add_tangle(edn_world *world, uint64_t seed);

// Now and then makes a call that a game might, such as a teleport or a change of locks.
void meddle_with_tangle(tangle_t *tangle);

// Returns the speed at which the mass of the world's dynamic bodies would have their kinetic energy.
double energy_as_speed(const edn_world *world);
