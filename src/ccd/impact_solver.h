// One body's contacts with scenery, found and solved at a time of impact in the middle of a step.
#pragma once

#include "ccd/names.h"
#include "ccd/sweep.h"

// The body is at the pose of the impact, with the velocity that it has there. It bounces, and then gets the
// velocity that keeps it out of what it touches for the rest of the step, under the mean of a fall that would
// add `fall` to it. It is moved out of a deep overlap. Each pair that pushes is added to `scratch.impacts`.
void impact_solve(world_t *world, const impact_t *impact, float time, vec_t fall);
