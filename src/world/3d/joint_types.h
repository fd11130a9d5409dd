// What is particular to the joint types in 3D.
#pragma once

#include "world/joint_store.h"

// The kind of a hinge that has no limit, motor or spring.
enum { PLAIN_HINGE_KIND = KIND_HINGE, HINGE_NODE_KIND = NODE_HINGE };

// The lock that keeps a wheel's axle square to its steering axis.
enum { WHEEL_AXLE_LOCKS = CAMBER_LOCK };
