// Checks of a ragdoll's definition, and of a pose.
#pragma once

#include "check/check.h"
#include "features/ragdoll/skeleton.h"

// Copies the definition's bones to `bones`, with their rotations normalised, and points it at those.
bool check_ragdoll_def(call_t *call, const world_t *world, edn_ragdoll_def *def,
                       edn_bone bones[ED_MAX_BONES]);

// Checks a pose as the user gives it, and converts it to `pose`.
bool check_ragdoll_pose(call_t *call, const ragdoll_t *ragdoll, pose_t root, const transform_t *transforms,
                        size_t count, skeleton_pose_t *pose);

// `strengths` may be null.
bool check_strengths(call_t *call, const float *strengths, size_t count);
