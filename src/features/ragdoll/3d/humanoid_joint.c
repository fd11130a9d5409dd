// A 3D humanoid has hinges at its elbows and knees, and ball joints elsewhere.
#include "features/ragdoll/humanoid.h"

// A mirror reverses the sense of a twist, and keeps that of a bend, whose axis is the mirror's normal.
void humanoid_set_joint(edn_bone *bone, const humanoid_joint_t *joint, float side) {
    if (bone->parent < 0) return;
    bone->joint_type = joint->type;
    if (joint->type == ED_JOINT_HINGE) {
        bone->axis = vec_axis(2);
        bone->min_angle = joint->bend[0];
        bone->max_angle = joint->bend[1];
        return;
    }
    bone->axis = vec_load(joint->axis);
    bone->cone_axis = vec_mul(vec_load(joint->cone_axis), (vec_t){1, 1, side});
    bone->max_swing = joint->max_swing[0];
    bone->second_max_swing = joint->max_swing[1];
    bone->min_angle = side > 0 ? joint->twist[0] : -joint->twist[1];
    bone->max_angle = side > 0 ? joint->twist[1] : -joint->twist[0];
}
