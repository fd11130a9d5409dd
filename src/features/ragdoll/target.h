// A ragdoll's target, which turns poses that come at the animation's rate into motion at the step's.
//
// Each pose adds its time to `time_left`, and each step takes its own away. So `time_left` is how far the
// animation is ahead of the simulation, and a target that moves to the goal in that time is where the
// animation was at the simulation's time. It has no lag, and needs no extrapolation.
#pragma once

#include "features/ragdoll/skeleton.h"

// Puts the target and the goal where the bodies are.
void target_reset(world_t *world, ragdoll_t *ragdoll);

void target_set_goal(world_t *world, ragdoll_t *ragdoll, const skeleton_pose_t *goal, float time);

// Drops the time by which the animation has run ahead of a simulation that was paused, or could not keep up.
void target_catch_up(ragdoll_t *ragdoll, float time_step);

// Finds the pose that the target will have after some time.
void target_predict(const world_t *world, const ragdoll_t *ragdoll, float time, skeleton_pose_t *pose);

void target_advance(world_t *world, ragdoll_t *ragdoll, float time_step);
