// The solver's constants in 2D.
#pragma once

#include "math/math.h"

enum {
    FRICTION_SIZE = 1,   // floats in a contact's stored friction: the force along the tangent
    GROUP_WEIGHT = 2400, // bodies and constraints in a group of about 400 KiB
    HAS_HINGE_NODES = 0,
    HAS_GYROSCOPIC_TORQUE = 0,
    // The joint axes that exist, with a bit for each ed_joint_axis.
    ALL_AXES = 1U << ED_AXIS_X | 1U << ED_AXIS_Y | 1U << ED_AXIS_DISTANCE | 1U << ED_AXIS_ANGULAR_Z
};
