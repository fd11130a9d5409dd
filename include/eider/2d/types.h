// Vectors, rotations and handles in 2D.
#ifndef EIDER_2D_TYPES_H
#define EIDER_2D_TYPES_H

#include "../common.h"

ED_BEGIN_DECLS

typedef struct ed2_vec {
    float x, y;
} ed2_vec;

// A position in the world.
typedef struct ed2_point {
    double x, y;
} ed2_point;

// The cosine and sine of an anticlockwise angle. Input within 1% of unit length is accepted and normalised.
typedef struct ed2_rot {
    float cos, sin;
} ed2_rot;

// An angular velocity or a torque, anticlockwise.
typedef float ed2_angular;

// A moment of inertia, in kg m^2.
typedef float ed2_inertia;

// A position and a rotation in the world: a world transform.
typedef struct ed2_pose {
    ed2_point position;
    ed2_rot rotation;
} ed2_pose;

// A position and a rotation relative to something near, such as a body or a camera: a local transform.
typedef struct ed2_transform {
    ed2_vec position;
    ed2_rot rotation;
} ed2_transform;

// A simulation, which Jolt calls a physics system. world.h has its functions.
typedef struct ed2_world ed2_world;

// Handles (ids) are values: copy them, and compare their `id` fields. An id of 0 is the null handle. A handle
// of something destroyed is recognised as stale, with two limits: worlds with one id cannot tell their
// handles apart, and a handle from a future that a restore undid may come to name something new.
typedef struct ed2_body {
    uint64_t id;
} ed2_body;

typedef struct ed2_shape {
    uint64_t id;
} ed2_shape;

typedef struct ed2_joint {
    uint64_t id;
} ed2_joint;

// A shape and its body, as events and queries name them. The user data outlives both.
typedef struct ed2_collider {
    ed2_body body;
    ed2_shape shape;
    uint64_t body_user_data;
    uint64_t shape_user_data;
    uint32_t child; // the sub-shape id: the index of the segment or tile of level geometry; otherwise 0
    uint32_t reserved;
} ed2_collider;

// Returns the rotation that changes nothing.
ED_API ed2_rot ed2_rot_identity(void);

// Returns the rotation by an angle, with the same bits on every platform, which the C library's sine and
// cosine do not give. Bad input gives a rotation of zero length, which every other call refuses.
ED_API ed2_rot ed2_rot_from_angle(float angle);

// Returns the rotation's angle, from -pi to pi.
ED_API float ed2_rot_to_angle(ed2_rot rotation);

// Returns the rotation by `first` and then by `second`.
ED_API ed2_rot ed2_rot_multiply(ed2_rot second, ed2_rot first);

// Returns the rotation that undoes this one.
ED_API ed2_rot ed2_rot_inverse(ed2_rot rotation);

// Returns the vector, rotated.
ED_API ed2_vec ed2_rotate(ed2_rot rotation, ed2_vec vector);

// Transforms a point between a pose's local frame and the world.
ED_API ed2_point ed2_pose_to_world(ed2_pose pose, ed2_vec local);
ED_API ed2_vec ed2_pose_to_local(ed2_pose pose, ed2_point point);

ED_END_DECLS

#endif
