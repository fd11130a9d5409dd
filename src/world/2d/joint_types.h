// What is particular to the joint types in 2D.
#pragma once

#include "world/joint_store.h"

// A hinge is a ball joint, since there is only one axis to rotate about.
enum { PLAIN_HINGE_KIND = KIND_BALL, HINGE_NODE_KIND = NODE_BALL };

// A wheel's axle cannot tilt, so it needs no lock.
enum { WHEEL_AXLE_LOCKS = 0 };
