// The solver's constants in 3D.
#pragma once

#include "math/math.h"

enum {
    FRICTION_SIZE = 4,   // floats in a contact's stored friction: a force, and the torque about the normal
    GROUP_WEIGHT = 1000, // bodies and constraints in a group of about 400 KiB
    HAS_HINGE_NODES = 1, // in a tree of joints, a hinge is not a ball joint
    HAS_GYROSCOPIC_TORQUE = 1,
    // The joint axes that exist, with a bit for each ed_joint_axis.
    ALL_AXES = (2U << ED_AXIS_STEERING) - 1
};
