// Creating gears and pulleys.
#pragma once

#include "world/couplings.h"
#include "world/joints.h"

// These two return the new joint, or NO_INDEX when out of memory. A pulley's `points` are in its carrier's
// frame.
uint32_t gear_create(world_t *world, const edn_gear_def *def, const uint32_t joints[2]);
uint32_t pulley_create(world_t *world, const edn_pulley_def *def, const joint_end_t ends[2], uint32_t carrier,
                       const point_t points[2]);
