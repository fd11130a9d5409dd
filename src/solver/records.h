// The solver's records of bodies, contacts and constraint rows, as the world stores them.
//
// Kernels read records four floats at a time and transpose them into lanes, so each part that is read on its
// own starts on a multiple of 16 bytes.
#pragma once

#include "collide/collide.h"
#include "graph/graph.h"

#include DIM_HEADER(solver, constants.h)

#include <stdalign.h>

// A contact's kind is its number of points. A joint's is the cheapest kernel that can solve it.
enum {
    KIND_ROW = 5,
    KIND_BALL, // these three have nothing but locks; a 2D hinge is a ball
    KIND_HINGE,
    KIND_FIXED,
    KIND_DRIVEN_BALL, // the rest have limits, motors or springs
    KIND_DRIVEN_HINGE,
    KIND_DISTANCE,
    KIND_SLIDER, // and wheels
    KIND_CONFIGURABLE,
    KIND_COUPLING // it only joins the islands of a gear or a pulley: see mechanisms/mechanisms.h
};
enum { CONTACT_KINDS = 0x1E, JOINT_KINDS = (2 << KIND_CONFIGURABLE) - (1 << KIND_BALL) };

// Body 0 is static and has no handle: it is the ground body, for a joint or a row that is fixed to the world.
enum { WORLD_BODY = 0 };

// A rigid body's degrees of freedom.
enum { DOFS = DIM + ANGULAR_DIM };

// A spatial vector: a velocity, a force or a displacement, with its angular part.
typedef struct twist {
    alignas(16) vec_t linear;
    angular_t angular;
} twist_t;

static inline float twist_size_sq(twist_t twist) {
    return vec_length_sq(twist.linear) + angular_dot(twist.angular, twist.angular);
}

static inline twist_t twist_scale(twist_t a, float s) {
    return (twist_t){vec_scale(a.linear, s), angular_scale(a.angular, s)};
}

// a + b s
static inline twist_t twist_add_scaled(twist_t a, twist_t b, float s) {
    return (twist_t){vec_add_scaled(a.linear, b.linear, s),
                     angular_add(a.angular, angular_scale(b.angular, s))};
}

typedef struct body_transform {
    alignas(16) point_t center; // of mass
    rot_t rotation;
    float reach; // from the centre to the farthest core of a shape: no surface moves more in a radian
} body_transform_t;

// A body is slender if its least moment of inertia is this many times smaller than its middle one, as for a
// box from about five times as long as it is wide. CCD follows its spin about its length only up to a speed,
// in rad/s.
#define SLENDERNESS 12.0F
#define MAX_SWEPT_TWIST 30.0F

// A body's inverse mass and damping. For a body that is not dynamic, all but `axes` is zero.
typedef struct body_mass {
    alignas(16) vec_t inverse_mass; // zero along a locked axis
    angular_t inverse_moments;      // principal; in 3D, y is the middle one
    float drag, angular_drag, gravity_scale;
    rot_t axes;       // the principal ones, in the body's frame
    angular_t locked; // 1 about each world axis that is locked
    float gyroscopic; // 1 if it feels gyroscopic torque
} body_mass_t;

typedef struct body_dynamics {
    twist_t velocity;
    twist_t force; // for the next step
} body_dynamics_t;

// A dynamic body's motion in one step.
typedef struct body_delta {
    twist_t displacement;
    alignas(16) rot_t rotation;  // the new one
    twist_t first_velocity;      // as the step began
    float stress, contact_share; // see body_stress_t and slot_stress_t
} body_delta_t;

// The pose of body b in body a's frame at the pair's last narrow-phase update. The manifold is recycled until
// some point of b has moved by `recycle_distance` from there. Body a is the static or kinematic one, or else
// has the greater reach.
typedef struct pair_pose {
    alignas(16) vec_t position;
    float recycle_distance;
    rot_t rotation;
    rot_t rotation_a; // a's own, in the world
} pair_pose_t;

// A flag of a pair's edge in the graph: b rides on a face of a, so the contact rotates with a.
enum { PAIR_CARRIED = 4096 };

typedef struct contact_surface {
    alignas(16) vec_t normal; // from a towards b, in a's axes
    float margin;             // points are kept while their separation is below this
    float static_friction, dynamic_friction, restitution;
    float touching; // 1 from the pair's enter to its exit
} contact_surface_t;

// The anchor moves with b's centre but rotates with a, so it stays right while b slides or rolls on a face of
// a.
typedef struct contact_point {
    alignas(16) vec_t anchor; // from b's centre, in a's axes
    float separation;         // at the pair's pose
} contact_point_t;

// The cache for warm starting. It holds forces and not impulses, so that the time step may change.
typedef struct contact_forces {
    alignas(16) float normal[MAX_POINTS];
    float friction[FRICTION_SIZE];
    float step_impulse; // along the normal, over the whole last step
} contact_forces_t;

typedef struct contact {
    alignas(CACHE_LINE) contact_surface_t surface;
    contact_point_t points[MAX_POINTS];
    contact_forces_t forces;
    uint32_t features[MAX_POINTS];
    vec_t surface_velocity; // the velocity of b's surface over a's, in a's axes
    float rolling;          // the torque against rolling is at most this length times the normal force
    uint32_t point_count;   // it outlasts the edge's kind, for the exit event
    float rolling_torque[ANGULAR_DIM]; // on b in the last step, if there was a normal force
} contact_t;

// A constraint on one degree of freedom, which a feature adds for one step, such as an axis of a grab. Its
// Jacobian J gives the speed
//
//     J v = axis . (v_b - v_a) + angular_b . w_b - angular_a . w_a.
//
// With a frequency it is a soft constraint that pulls `error` to zero, and whose damper tends to `speed`.
// With none it is a motor that holds `speed`. kernels/rows.c solves it.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): kernels read it in this order
typedef struct row {
    alignas(16) vec_t axis;
    angular_t angular_a, angular_b;
    float error, speed;
    float frequency, damping_ratio; // in Hz, and 1 for critical damping
    float min_force, max_force;
    alignas(16) float force; // in: the last step's, or 0; out: this step's
} row_t;
