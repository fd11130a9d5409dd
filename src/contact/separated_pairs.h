// Finds in lanes that stale pairs are still apart, so that they need not be collided one by one.
#pragma once

#include "contact/narrow_phase.h"

// A pair_cull_fn for solid pairs, which updates those that a quick test shows to be apart.
uint32_t update_separated_pairs(world_t *world, uint32_t *pairs, pair_pose_t *poses, uint32_t count);
