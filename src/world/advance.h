// Moving the bodies to where the solver has sent them.
#pragma once

#include "world/world.h"

// Also stops fast bodies at what they hit, updates boxes, trees and sleep timers, and writes the move events.
// It lists the fast bodies in `scratch.second_list`, and flags those that have diverged.
void bodies_advance(world_t *world, float time_step);
