// The broad phase (broadphase): finds new pairs of shapes whose fat AABBs overlap.
#pragma once

#include "contact/names.h"
#include "world/world.h"

// Pairs each shape whose box has changed with the shapes that it now overlaps. When out of memory, the work
// is put off to a later update.
void broad_phase_update(world_t *world);

// Pairs fast bodies with the shapes along their paths, so that they can get speculative contacts and do not
// tunnel. A dynamic body is paired with static and kinematic shapes, a kinematic body with dynamic ones, and
// a continuous body with all three.
void broad_phase_pair_fast_bodies(world_t *world);
