// A small world with one of everything, and a game that goes on from it. The saves in tests/fixtures are of
// this world, so add to it, and change nothing that is there.
#pragma once

#include "support/rig.h"

// It is left in the middle of a collision, with calls made that the next step has yet to take in.
edn_world *showcase_create(edn_world_def def);

// It fails the test if there is none.
edn_body showcase_body(const edn_world *world, const char *name);

enum { COLLISIONS, TRIGGERS, JOINT_ENDS, SPLASHES, FLIGHTS, SLEEPS, EVENT_KINDS };

typedef struct outcome {
    uint64_t digest; // of every event and new handle, and of all that the getters tell at the end
    uint32_t events[EVENT_KINDS];
} outcome_t;

// Makes and destroys one of everything, among two seconds of steps.
outcome_t showcase_play(edn_world *world);

// Checks, by the getters, that the world is what showcase_create makes.
void showcase_check(const edn_world *world);

// ---- Each dimension's part of those three: a tile map and a chain, or wings and a height field

void showcase_add_own(edn_world *world);
uint64_t showcase_change_own(edn_world *world); // returns a new handle
void showcase_check_own(const edn_world *world);

edn_body showcase_add(edn_world *world, const char *name, ed_body_type type, point_t position,
                      edn_geometry geometry);
