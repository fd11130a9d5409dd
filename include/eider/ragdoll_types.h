// The types that 2D and 3D ragdolls share. docs/ragdolls.md is the manual.
#ifndef EIDER_RAGDOLL_TYPES_H
#define EIDER_RAGDOLL_TYPES_H

#include "joint_types.h"

ED_BEGIN_DECLS

#define ED_MAX_BONES 64      // in one ragdoll
#define ED_HUMANOID_BONES 16 // in the humanoid preset

// What moves a ragdoll.
typedef enum ed_ragdoll_mode {
    ED_RAGDOLL_LIMP,     // only forces and contacts
    ED_RAGDOLL_DRIVEN,   // those, and drives that pull it towards a pose
    ED_RAGDOLL_KINEMATIC // only the pose that it follows
} ed_ragdoll_mode;

// The bones of the humanoid preset, with the names that Unity's HumanBodyBones has.
typedef enum ed_humanoid_bone {
    ED_BONE_HIPS,
    ED_BONE_SPINE,
    ED_BONE_CHEST,
    ED_BONE_HEAD,
    ED_BONE_LEFT_UPPER_ARM,
    ED_BONE_LEFT_LOWER_ARM,
    ED_BONE_LEFT_HAND,
    ED_BONE_RIGHT_UPPER_ARM,
    ED_BONE_RIGHT_LOWER_ARM,
    ED_BONE_RIGHT_HAND,
    ED_BONE_LEFT_UPPER_LEG,
    ED_BONE_LEFT_LOWER_LEG,
    ED_BONE_LEFT_FOOT,
    ED_BONE_RIGHT_UPPER_LEG,
    ED_BONE_RIGHT_LOWER_LEG,
    ED_BONE_RIGHT_FOOT
} ed_humanoid_bone;

ED_END_DECLS

#endif
