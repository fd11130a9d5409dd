// A ragdoll's tree of bones, and the conversions between its local rotations and its bodies' poses.
#pragma once

#include "features/ragdoll/state.h"

// Lists bones with each parent before its children, and returns how many it has listed. That is all of them
// unless some are in or below a loop. Each parent must be -1 or the index of a bone.
uint32_t skeleton_sort(const int32_t *parents, uint32_t count, uint8_t *order);

// Returns the bones that have a body.
bone_set_t skeleton_present(const world_t *world, const ragdoll_t *ragdoll);

// Returns the bones to which joints lead from the root bone.
bone_set_t skeleton_attached(const world_t *world, const ragdoll_t *ragdoll);

// Returns whether a joint is of a type that a bone may have, and leads from `parent` to `body`.
bool skeleton_joint_fits(const world_t *world, uint32_t joint, uint32_t parent, uint32_t body);

// A joint counts turns only while it is simulated, and takes a jump the shorter way round, which may be
// beyond its limits. This has some bones' joints read within their limits instead.
void skeleton_forget_turns(world_t *world, const ragdoll_t *ragdoll, bone_set_t moved);

// Finds each bone's pose in the world, in the rest pose.
void skeleton_place_at_rest(const world_t *world, const ragdoll_t *ragdoll, pose_t root, pose_t *poses);

// A pose as the ragdoll keeps it.
typedef struct skeleton_pose {
    point_t position;              // of the root bone
    rot_t rotations[ED_MAX_BONES]; // the root bone's is in the world, and the others are in their parents'
                                   // frames
} skeleton_pose_t;

// Forward kinematics: finds each bone's pose in the world, with the anchors of each joint together.
void skeleton_place(const world_t *world, const ragdoll_t *ragdoll, const skeleton_pose_t *pose,
                    pose_t *poses);

// Finds the pose that the bodies are in, as seen from `root`, at the fraction `blend` of the last step.
void skeleton_read(const world_t *world, const ragdoll_t *ragdoll, pose_t root, float blend,
                   transform_t *pose);
