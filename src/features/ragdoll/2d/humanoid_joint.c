// A 2D humanoid is seen from the side, so it only bends forwards and back, and its limbs pass each other.
#include "features/ragdoll/humanoid.h"

void humanoid_set_joint(edn_bone *bone, const humanoid_joint_t *joint, float side) {
    (void)side;
    bone->self_collision = false;
    if (bone->parent < 0) return;
    bone->joint_type = ED_JOINT_HINGE;
    bone->min_angle = joint->bend[0];
    bone->max_angle = joint->bend[1];
}
