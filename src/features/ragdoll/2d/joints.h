// The parts of a bone's joint that differ by dimension. In 2D a joint has no axis and no cone.
#pragma once

#include "math/math.h"

static inline void bone_frames(const edn_bone *bone, rot_t frames[2]) {
    frames[0] = bone->rotation;
    frames[1] = rot_identity();
}

static inline bool bone_lacks_swing_axis(const edn_bone *bone) {
    (void)bone;
    return false;
}

static inline ed_joint_limit bone_cone(const edn_bone *bone) {
    (void)bone;
    return (ed_joint_limit){.min = -INFINITY, .max = INFINITY};
}
