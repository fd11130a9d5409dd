// Where a boomerang goes in a step.
#pragma once

#include "features/boomerang/boomerang.h"
#include "features/boomerang/names.h"

way_out_t way_out_make(const edn_boomerang_def *def);

// The velocity for the next step. On the way out, it also sets the flight's obstacle.
vec_t flight_steer(const world_t *world, flight_t *flight, float time_step);

// From the boomerang's centre of mass to its thrower's.
vec_t way_home(const world_t *world, const flight_t *flight);

bool flight_touches_thrower(const world_t *world, const flight_t *flight);
