// Finds in lanes that stale pairs are still apart, so that they need not be collided one by one.
#pragma once

#include "contact/narrow_phase.h"

// Updates those of up to PAIRS_PER_BLOCK stale solid pairs that a quick test shows to be apart. Removes them
// from the two lists, and returns how many are left. This may run on any thread.
uint32_t update_separated_pairs(world_t *world, uint32_t *pairs, pair_pose_t *poses, uint32_t count);
