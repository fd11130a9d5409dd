// The humanoid preset.
#pragma once

#include "features/ragdoll/names.h"
#include "math/math.h"

edn_bone humanoid_bone(ed_humanoid_bone index, float height, float mass);

// A joint of the right side, or of the middle. Angles are in radians. A hinge turns about z.
typedef struct humanoid_joint {
    ed_joint_type type;
    float bend[2];      // the range about z, of a hinge and of every joint in 2D
    float twist[2];     // the range of a ball joint's twist
    float axis[3];      // of the twist, along the bone
    float cone_axis[3]; // zero for `axis`
    float max_swing[2]; // about z, and across that; the second is 0 for a round cone
} humanoid_joint_t;

// Sets a bone's joint, and whether the bone meets others. `side` is 1, or -1 for the mirror image. Each
// dimension defines it.
void humanoid_set_joint(edn_bone *bone, const humanoid_joint_t *joint, float side);
