// Steering a boomerang: its velocity for each step, and the sweeps for obstacles and for the catch.
#pragma once

#include "features/boomerang/flight.h"
#include "features/boomerang/names.h"
#include "world/world.h"

outbound_path_t outbound_path_make(const edn_boomerang_def *def);

// Returns the velocity for the next step. When outbound, it also sets the flight's obstacle.
vec_t flight_steer(const world_t *world, flight_t *flight, float time_step);

// Returns the vector from the boomerang's centre of mass to its thrower's.
vec_t flight_to_thrower(const world_t *world, const flight_t *flight);

bool flight_touches_thrower(const world_t *world, const flight_t *flight);
