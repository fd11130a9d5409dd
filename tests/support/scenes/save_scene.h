// A small world with one of everything, and a game that goes on from it. The saves in tests/fixtures are of
// this world, so add to it, and change nothing that is there.
#pragma once

#include "support/builders.h"

// Creates the world, and leaves it in the middle of a collision, with calls made that the next step has yet
// to take in.
edn_world *save_scene_create(edn_world_def def);

// Returns the body with this name, or fails the test.
edn_body save_scene_body(const edn_world *world, const char *name);

enum { COLLISIONS, TRIGGERS, JOINT_ENDS, SPLASHES, FLIGHTS, SLEEPS, EVENT_KINDS };

typedef struct outcome {
    uint64_t digest; // of every event and new handle, and of all that the getters tell at the end
    uint32_t events[EVENT_KINDS];
} outcome_t;

// Makes and destroys one of everything, among two seconds of steps.
outcome_t save_scene_play(edn_world *world);

// Checks, by the getters, that the world is what save_scene_create makes.
void save_scene_check(const edn_world *world);

// ---- Each dimension's part of those three: a tile map and a chain, or wings and a height field

void save_scene_add_specific(edn_world *world);
uint64_t save_scene_change_specific(edn_world *world); // returns a new handle
void save_scene_check_specific(const edn_world *world);

edn_body save_scene_add(edn_world *world, const char *name, ed_body_type type, point_t position,
                        edn_geometry geometry);
