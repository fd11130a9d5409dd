// Joints, which Jolt calls constraints, hold two bodies together, or one body to the world. joint_types.h has
// their types, and docs/joints.md is the manual.
#ifndef EIDER_3D_JOINT_H
#define EIDER_3D_JOINT_H

#include "../joint_types.h"
#include "types.h"

ED_BEGIN_DECLS

// The joint has a frame on each body. Both start at `anchor`, with y along `direction` and z along `axis`, so
// the joint is at rest in the poses that the bodies have when it is created.
typedef struct ed3_joint_def {
    ed_def_header header;
    ed_joint_type type; // ED_JOINT_BALL
    ed3_body body_a;    // either body may be the null handle, for the world
    ed3_body body_b;
    ed3_point anchor;   // in the world
    ed3_point anchor_b; // a distance joint's other end, on body b
    ed3_vec direction;  // of a slider's or a wheel's travel, in the world, of any length but zero; y
    ed3_angular axis; // of a hinge, a wheel or a ball joint's twist, in the world, of any length but zero; z

    // With `use_frames`, each frame is given in its own body's space: Box2D's local frames. The world's frame
    // is then measured from `anchor`.
    bool use_frames; // false
    ed3_transform frame_a;
    ed3_transform frame_b;

    float break_force;      // N; INFINITY
    float break_torque;     // N m; INFINITY
    bool collide_connected; // whether the two bodies' shapes still collide; false
    uint64_t user_data;
} ed3_joint_def;

ED_API void ed3_joint_def_init_sized(ed3_joint_def *def, size_t size);

static inline void ed3_joint_def_init(ed3_joint_def *def) {
    ed3_joint_def_init_sized(def, sizeof *def);
}

ED_API ed3_joint ed3_joint_create(ed3_world *world, const ed3_joint_def *def);

// Destroys the joint, and causes no event.
ED_API ed_status ed3_joint_destroy(ed3_world *world, ed3_joint joint);

// Returns whether the handle names a joint of this world, and reports no error.
ED_API bool ed3_joint_is_valid(const ed3_world *world, ed3_joint joint);

// Fills `def` with a definition that makes the same joint in any pose, since it uses frames. The axes'
// settings are left out. `def` must have been through its init function.
ED_API ed_status ed3_joint_get_def(const ed3_world *world, ed3_joint joint, ed3_joint_def *def);

ED_API ed_joint_type ed3_joint_get_type(const ed3_world *world, ed3_joint joint);
ED_API ed3_body ed3_joint_get_body_a(const ed3_world *world, ed3_joint joint);
ED_API ed3_body ed3_joint_get_body_b(const ed3_world *world, ed3_joint joint);

// Returns where the body now has its anchor, in the world.
ED_API ed3_point ed3_joint_get_anchor_a(const ed3_world *world, ed3_joint joint);
ED_API ed3_point ed3_joint_get_anchor_b(const ed3_world *world, ed3_joint joint);

// Moves the joint's frame on one body. `frame` is in that body's space, which for the world is the world's.
// The joint then pulls the bodies to suit. A change wakes them, and setting the same frame again does not.
ED_API ed_status ed3_joint_set_frame_a(ed3_world *world, ed3_joint joint, ed3_pose frame);
ED_API ed_status ed3_joint_set_frame_b(ed3_world *world, ed3_joint joint, ed3_pose frame);

ED_API uint64_t ed3_joint_get_user_data(const ed3_world *world, ed3_joint joint);
ED_API ed_status ed3_joint_set_user_data(ed3_world *world, ed3_joint joint, uint64_t user_data);

// ---- Axes. Each axis (degree of freedom) that the type leaves free may have a limit, a motor and a spring,
// all at once. A change wakes the bodies, and setting the same values again does not.

ED_API ed_status ed3_joint_set_limit(ed3_world *world, ed3_joint joint, ed_joint_axis axis,
                                     ed_joint_limit limit);
ED_API ed_status ed3_joint_set_motor(ed3_world *world, ed3_joint joint, ed_joint_axis axis,
                                     ed_joint_motor motor);
ED_API ed_status ed3_joint_set_spring(ed3_world *world, ed3_joint joint, ed_joint_axis axis,
                                      ed_joint_spring spring);
ED_API ed_joint_limit ed3_joint_get_limit(const ed3_world *world, ed3_joint joint, ed_joint_axis axis);
ED_API ed_joint_motor ed3_joint_get_motor(const ed3_world *world, ed3_joint joint, ed_joint_axis axis);
ED_API ed_joint_spring ed3_joint_get_spring(const ed3_world *world, ed3_joint joint, ed_joint_axis axis);

// Returns whether the joint's type leaves the axis free. An axis that only the other dimension has is not
// free.
ED_API bool ed3_joint_is_axis_free(const ed3_world *world, ed3_joint joint, ed_joint_axis axis);

// Returns whether the axis still has the limit that the joint's type starts it with, which any setting ends.
ED_API bool ed3_joint_is_axis_held(const ed3_world *world, ed3_joint joint, ed_joint_axis axis);

// Returns the translation or the angle on an axis, or its rate. Any axis can be read, free or not. A hinge's
// or a wheel's ANGLE counts whole turns, and so does an ANGULAR axis while it has a limit, a motor or a
// spring. The other angles are from -pi to pi.
ED_API float ed3_joint_get_position(const ed3_world *world, ed3_joint joint, ed_joint_axis axis);
ED_API float ed3_joint_get_speed(const ed3_world *world, ed3_joint joint, ed_joint_axis axis);

// ---- Drives and friction. Each acts on a whole vector, in the directions that the joint leaves free. A
// change wakes the bodies, and setting the same values again does not.

// A spring that turns b's frame to a rotation, the short way round: Unity's slerp drive. For the angle from
// the target, its torque is damping (angular_velocity - spin) - stiffness angle. Give either `frequency` and
// `damping_ratio`, or `stiffness` and `damping`. All zeros is no drive.
typedef struct ed3_rotation_drive {
    ed3_rot rotation;             // the target: b's frame as seen from a's
    ed3_angular angular_velocity; // the spin of b against a that the damper tends to, in a's frame
    float frequency;      // Hz, for the greatest inertia that the drive moves, of these two bodies alone
    float damping_ratio;  // 1 is critical damping
    float stiffness;      // N m/rad
    float damping;        // N m s/rad
    float max_torque;     // a bound on the torque's size; 0 for none
    uint32_t reserved[4]; // keep zero
} ed3_rotation_drive;

// A spring that pulls b's anchor to a point, as a rotation drive turns its frame. All zeros is no drive.
typedef struct ed3_position_drive {
    ed3_vec position;     // the target, in a's frame
    ed3_vec velocity;     // of b's anchor against a, that the damper tends to, in a's frame
    float frequency;      // Hz, for the greatest mass that the drive moves, of these two bodies alone
    float damping_ratio;  // 1 is critical damping
    float stiffness;      // N/m
    float damping;        // N s/m
    float max_force;      // a bound on the force's size; 0 for none
    uint32_t reserved[4]; // keep zero
} ed3_position_drive;

// On a fixed joint each drive takes the place of the locks on its motion, which makes a soft weld.
ED_API ed_status ed3_joint_set_rotation_drive(ed3_world *world, ed3_joint joint, ed3_rotation_drive drive);
ED_API ed_status ed3_joint_set_position_drive(ed3_world *world, ed3_joint joint, ed3_position_drive drive);
ED_API ed3_rotation_drive ed3_joint_get_rotation_drive(const ed3_world *world, ed3_joint joint);
ED_API ed3_position_drive ed3_joint_get_position_drive(const ed3_world *world, ed3_joint joint);

ED_API ed_status ed3_joint_set_friction(ed3_world *world, ed3_joint joint, ed_joint_friction friction);
ED_API ed_joint_friction ed3_joint_get_friction(const ed3_world *world, ed3_joint joint);

// ---- Reaction forces and breaking

// Returns the constraint force or torque on body b at its anchor, with that of the limits, motors and
// springs. The value is the mean over the last step in which the joint was awake, in the world's axes.
ED_API ed3_vec ed3_joint_get_force(const ed3_world *world, ed3_joint joint);
ED_API ed3_angular ed3_joint_get_torque(const ed3_world *world, ed3_joint joint);

// A breakable joint is destroyed by a step in which the size of its force or torque exceeds the break force
// or the break torque.
ED_API ed_status ed3_joint_set_break_force(ed3_world *world, ed3_joint joint, float force);
ED_API ed_status ed3_joint_set_break_torque(ed3_world *world, ed3_joint joint, float torque);
ED_API float ed3_joint_get_break_force(const ed3_world *world, ed3_joint joint);
ED_API float ed3_joint_get_break_torque(const ed3_world *world, ed3_joint joint);

// A joint that has broken, or has gone with a body. The user data outlives the handles.
typedef struct ed3_joint_event {
    ed_joint_event_type type;
    ed3_joint joint;
    ed3_body body_a;
    ed3_body body_b;
    uint64_t joint_user_data;
    uint64_t body_a_user_data;
    uint64_t body_b_user_data;
    ed3_point point; // b's anchor
    ed3_vec force;   // the joint's last force
    ed3_angular torque;
    uint32_t reserved[8];
} ed3_joint_event;

// Returns the last step's joint events, under the rules of events.h. Events caused before the step come
// first.
ED_API const ed3_joint_event *ed3_world_get_joint_events(const ed3_world *world, size_t *count);

ED_END_DECLS

#endif
