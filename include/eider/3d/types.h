// Vectors, rotations and handles in 3D.
#ifndef EIDER_3D_TYPES_H
#define EIDER_3D_TYPES_H

#include "../common.h"

ED_BEGIN_DECLS

typedef struct ed3_vec {
    float x, y, z;
} ed3_vec;

// A position in the world.
typedef struct ed3_point {
    double x, y, z;
} ed3_point;

// A unit quaternion. Input within 1% of unit length is accepted and normalised.
typedef struct ed3_rot {
    float x, y, z, w;
} ed3_rot;

// An angular velocity or a torque, about the world's axes.
typedef ed3_vec ed3_angular;

// An inertia tensor, in kg m^2: xx is the integral of y^2 + z^2, and xy that of -x y.
typedef struct ed3_inertia {
    float xx, yy, zz, xy, xz, yz;
} ed3_inertia;

// A position and a rotation in the world: a world transform.
typedef struct ed3_pose {
    ed3_point position;
    ed3_rot rotation;
} ed3_pose;

// A position and a rotation relative to something near, such as a body or a camera: a local transform.
typedef struct ed3_transform {
    ed3_vec position;
    ed3_rot rotation;
} ed3_transform;

// A simulation, which Jolt calls a physics system. world.h has its functions.
typedef struct ed3_world ed3_world;

// Handles (ids) are values: copy them, and compare their `id` fields. An id of 0 is the null handle. A handle
// of something destroyed is recognised as stale, with two limits: worlds with one id cannot tell their
// handles apart, and a handle from a future that a restore undid may come to name something new.
typedef struct ed3_body {
    uint64_t id;
} ed3_body;

typedef struct ed3_shape {
    uint64_t id;
} ed3_shape;

typedef struct ed3_joint {
    uint64_t id;
} ed3_joint;

// A shape and its body, as events and queries name them. The user data outlives both.
typedef struct ed3_collider {
    ed3_body body;
    ed3_shape shape;
    uint64_t body_user_data;
    uint64_t shape_user_data;
    uint32_t child; // the sub-shape id: the index of the triangle of level geometry; otherwise 0
    uint32_t reserved;
} ed3_collider;

// Returns the rotation that changes nothing.
ED_API ed3_rot ed3_rot_identity(void);

// Returns the rotation about an axis, with the same bits on every platform, which the C library's sine and
// cosine do not give. Bad input gives a rotation of zero length, which every other call refuses.
ED_API ed3_rot ed3_rot_from_axis_angle(ed3_vec axis, float angle);

// Returns the rotation by `first` and then by `second`.
ED_API ed3_rot ed3_rot_multiply(ed3_rot second, ed3_rot first);

// Returns the rotation that undoes this one.
ED_API ed3_rot ed3_rot_inverse(ed3_rot rotation);

// Returns the vector, rotated.
ED_API ed3_vec ed3_rotate(ed3_rot rotation, ed3_vec vector);

// Transforms a point between a pose's local frame and the world.
ED_API ed3_point ed3_pose_to_world(ed3_pose pose, ed3_vec local);
ED_API ed3_vec ed3_pose_to_local(ed3_pose pose, ed3_point point);

ED_END_DECLS

#endif
