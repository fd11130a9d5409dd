// Continuous collision detection (CCD), which prevents the tunnelling (tunneling) that speculative contacts
// have missed, such as a second hit in one step. A fast body is swept along its path and moved back to its
// time of impact (TOI). Its contacts with static and kinematic shapes are solved there, and it goes on for
// the rest of the step. A `continuous` body (a bullet) is also swept against dynamic bodies. There is no
// other choice of motion quality, and unlike a linear cast the sweep includes rotation.
#pragma once

#include "ccd/names.h"
#include "world/world.h"

// Runs CCD once the bodies have advanced, and lists the swept bodies in `scratch.second_list`.
void ccd_update(world_t *world);
