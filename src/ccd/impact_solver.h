// The TOI solver: finds one body's contacts with static and kinematic shapes at a time of impact, and solves
// them by sequential impulses.
#pragma once

#include "ccd/names.h"
#include "ccd/sweep.h"

// Solves an impact. The body must have the pose and the velocity that it has at `time`, a fraction of the
// step.
//
// Restitution comes first. The body then gets the velocity that keeps it out of what it touches for the rest
// of the step, with half of `fall` added: that is the velocity that gravity gives it in that time. Last, the
// body is moved out of any deep overlap. Each pair that applies an impulse is added to `scratch.impacts`.
void impact_solve(world_t *world, const impact_t *impact, float time, vec_t fall);
