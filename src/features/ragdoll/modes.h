// Changing what moves a ragdoll, and its part in a step. A function that returns false has run out of memory,
// and changed nothing.
#pragma once

#include "features/ragdoll/skeleton.h"

// `strengths` may be null, for all 1.
bool ragdoll_drive(world_t *world, ragdoll_t *ragdoll, const skeleton_pose_t *pose, const float *strengths,
                   float time);
bool ragdoll_follow(world_t *world, ragdoll_t *ragdoll, const skeleton_pose_t *pose, float time);
bool ragdoll_go_limp(world_t *world, ragdoll_t *ragdoll);
void ragdoll_teleport(world_t *world, ragdoll_t *ragdoll, const skeleton_pose_t *pose);

// Lets go of the limbs that have been severed since the last step, and moves or drives the rest.
void ragdoll_prepare_step(world_t *world, ragdoll_t *ragdoll, float time_step);
