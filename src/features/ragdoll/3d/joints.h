// The parts of a bone's joint that differ by dimension.
#pragma once

#include "math/math.h"

// Dividing by the largest part first keeps the square in range.
static inline vec_t bone_direction(vec_t vector, vec_t fallback) {
    const float largest = vec_largest(vec_abs(vector));
    return largest < FLT_MIN ? fallback : vec_normalize_or(vec_scale(vector, 1 / largest), fallback);
}

// Returns `swing_axis` in a frame whose z is along `axis`.
static inline vec_t bone_local_swing_axis(const edn_bone *bone) {
    return rot_unapply(rot_towards(bone_direction(bone->axis, vec_axis(1))),
                       bone_direction(bone->swing_axis, vec_axis(2)));
}

// Returns whether an elliptical cone has no direction for its first axis.
static inline bool bone_lacks_swing_axis(const edn_bone *bone) {
    return bone->second_max_swing > 0 && fabsf(bone_local_swing_axis(bone).z) > 0.9999F;
}

// Finds the rotations of the joint's frames, on the parent and on the bone. A pure swing takes the bone's
// frame at rest to the parent's, whose z is the middle of the cone, so the twist is zero at rest.
static inline void bone_frames(const edn_bone *bone, rot_t frames[2]) {
    const vec_t axis = bone_direction(bone->axis, vec_axis(1));
    frames[1] = rot_towards(axis);
    if (bone->second_max_swing > 0) {
        const vec_t across = bone_local_swing_axis(bone);
        const float angle = (float)arc_tangent((double)across.y, (double)across.x);
        frames[1] = rot_normalize(rot_mul(frames[1], rot_from_angular((vec_t){0, 0, angle})));
    }
    frames[0] = rot_mul(bone->rotation, frames[1]);
    if (bone->joint_type == ED_JOINT_BALL) {
        const vec_t middle = rot_unapply(frames[1], bone_direction(bone->cone_axis, axis));
        frames[0] = rot_mul(frames[0], rot_towards(middle));
    }
    frames[0] = rot_normalize(frames[0]);
}

static inline ed_joint_limit bone_cone(const edn_bone *bone) {
    return (ed_joint_limit){.min = -INFINITY, .max = bone->max_swing, .second_max = bone->second_max_swing};
}
