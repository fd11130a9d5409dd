// The usual cmocka fixture: one world at a time, kept in the test's state and validated when it is closed.
#pragma once

#include "support/builders.h"
#include "support/events.h"
#include "support/measures.h"

#define GRAVITY 10.0

// Returns a world definition with `gravity` downwards, in which any failed call fails the test.
edn_world_def fixture_def(double gravity);

// Each of these creates the test's world, after closing the previous one.
edn_world *fixture_open_with(void **state, const edn_world_def *def);
edn_world *fixture_open(void **state, double gravity);
edn_world *fixture_open_sleepless(void **state, double gravity);

// Validates and destroys the world.
int fixture_close(void **state);

#define fixture_test(test) cmocka_unit_test_teardown(test, fixture_close)

// Takes steps of STEP, and counts their events.
event_counts_t step_world(edn_world *world, int steps);

// Returns a geometry that reaches from y = -0.5 to y = 0.5. The hull is a cube, and lasts until the world is
// closed.
edn_geometry sample_geometry(ed_geometry_type type);
