// The types that 2D and 3D joints (constraints) share. docs/joints.md is the manual.
#ifndef EIDER_JOINT_TYPES_H
#define EIDER_JOINT_TYPES_H

#include "common.h"

ED_BEGIN_DECLS

// Each type of joint leaves some axes free, which its comment lists. An axis marked * starts with a limit
// that holds it where it is, until the axis is first given a limit, a motor or a spring.
typedef enum ed_joint_type {
    // A ball-and-socket or spherical joint: Jolt's point, cone and swing-twist constraints. Every angular
    // axis is free, such as ANGLE (the twist) and SWING (the cone). In 2D a ball joint is a hinge.
    ED_JOINT_BALL,
    ED_JOINT_HINGE,        // a revolute joint: ANGLE
    ED_JOINT_FIXED,        // a weld joint: no axis
    ED_JOINT_DISTANCE,     // a rod, a rope or a spring: DISTANCE*. The bodies turn freely
    ED_JOINT_SLIDER,       // a prismatic joint: TRAVEL
    ED_JOINT_WHEEL,        // ANGLE, TRAVEL* (the suspension) and, in 3D, STEERING*. Body b is the wheel
    ED_JOINT_CONFIGURABLE, // a six-degree-of-freedom (6DOF or D6) joint: all but STEERING
    ED_JOINT_GEAR,         // a gear, or a rack and pinion, from gear.h: no axis
    ED_JOINT_PULLEY        // a rope over two pulleys, from gear.h: no axis
} ed_joint_type;

// A joint has a frame on each body, and an axis is one measure of b's frame as seen from a's. 2D has X, Y,
// ANGULAR_Z and DISTANCE.
typedef enum ed_joint_axis {
    // In metres.
    ED_AXIS_X,
    ED_AXIS_Y,
    ED_AXIS_Z,
    ED_AXIS_RADIAL_X, // the distance from a's x axis
    ED_AXIS_RADIAL_Y,
    ED_AXIS_RADIAL_Z,
    ED_AXIS_DISTANCE, // between the anchors

    // In radians. For these, a force is a torque.
    ED_AXIS_ANGULAR_X, // the twist about x that is left when the swing of x is undone
    ED_AXIS_ANGULAR_Y,
    ED_AXIS_ANGULAR_Z,
    ED_AXIS_SWING_X, // between the two x axes, from 0 to pi
    ED_AXIS_SWING_Y,
    ED_AXIS_SWING_Z,
    ED_AXIS_ROTATION, // of the shortest rotation between the frames, from 0 to pi
    ED_AXIS_STEERING, // of b's z about a's y, from -pi to pi

    ED_AXIS_TRAVEL = ED_AXIS_Y,        // a slider's or a wheel's prismatic translation
    ED_AXIS_ANGLE = ED_AXIS_ANGULAR_Z, // a hinge's or a wheel's revolute angle, and a ball joint's twist
    ED_AXIS_SWING = ED_AXIS_SWING_Z    // a ball joint's cone angle
} ed_joint_axis;

// A limit keeps an axis from `min` to `max`. -INFINITY and INFINITY are no bound, and equal bounds lock the
// axis.
//
// With `second_max`, the cone of SWING_Z allows a swing of `max` about x, and of `second_max` about y. For
// SWING_X those are y and z, and for SWING_Y they are z and x. The axis's position is then scaled by the
// direction of the swing, so that it is `max` all round the cone.
typedef struct ed_joint_limit {
    float min, max;
    float stiffness;      // N/m beyond a bound; 0 for a hard limit
    float damping;        // N s/m beyond a bound of a soft limit
    float second_max;     // on a SWING axis, the other half-angle of an elliptical cone; 0 for a round one
    uint32_t reserved[1]; // keep zero
} ed_joint_limit;

// A motor holds a speed with no more than `max_force`, so at a speed of zero it is a brake, or joint
// friction. All zeros is no motor.
typedef struct ed_joint_motor {
    float speed;
    float max_force;
    uint32_t reserved[2]; // keep zero
} ed_joint_motor;

// A spring, or position motor, pushes with stiffness (target - position) + damping (target_speed - speed).
// All zeros is no spring.
typedef struct ed_joint_spring {
    float stiffness; // N/m
    float damping;   // N s/m
    float target;
    float target_speed;
    float max_force;      // 0 for no bound
    ed_force_mode mode;   // ED_FORCE, or ED_ACCELERATION to multiply the push by the mass that the axis moves
    uint32_t reserved[2]; // keep zero
} ed_joint_spring;

// Friction opposes the slip of b against a at b's anchor, and is the same size in any direction: Unity's
// FrictionJoint2D. All zeros is no friction.
typedef struct ed_joint_friction {
    float max_force;      // N
    float max_torque;     // N m
    uint32_t reserved[2]; // keep zero
} ed_joint_friction;

// Why a joint is gone. Later versions add causes.
typedef enum ed_joint_event_type {
    ED_JOINT_BROKEN_BY_FORCE,
    ED_JOINT_BROKEN_BY_TORQUE,
    ED_JOINT_BODY_DESTROYED,
    ED_JOINT_JOINT_DESTROYED // it was a gear, and one of its joints has gone
} ed_joint_event_type;

ED_END_DECLS

#endif
