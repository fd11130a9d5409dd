// Rigid bodies. A body's position is that of its origin, and its velocity is that of its centre of mass.
//
// A call that changes how a body moves wakes the body, and wakes what rests on it.
#ifndef EIDER_3D_BODY_H
#define EIDER_3D_BODY_H

#include "types.h"

ED_BEGIN_DECLS

typedef struct ed3_body_def {
    ed_def_header header;
    ed_body_type type; // ED_DYNAMIC
    ed3_point position;
    ed3_rot rotation;
    ed3_vec velocity;
    ed3_angular angular_velocity;
    float drag;          // linear damping, in 1/s: over a time t, the velocity is divided by 1 + drag t; 0
    float angular_drag;  // angular damping, in 1/s; 0.05
    float gravity_scale; // 1
    uint32_t locks;      // ED_LOCK_ flags
    bool continuous;     // a bullet: CCD against dynamic bodies as well as static and kinematic ones; false
    bool allow_sleep;    // true
    bool enabled;        // true
    const char *name;    // copied; null is ""
    const char *tag;     // copied; null is ""
    uint64_t user_data;
} ed3_body_def;

ED_API void ed3_body_def_init_sized(ed3_body_def *def, size_t size);

static inline void ed3_body_def_init(ed3_body_def *def) {
    ed3_body_def_init_sized(def, sizeof *def);
}

// Creates a body with no shapes. A failure gives the null handle.
ED_API ed3_body ed3_body_create(ed3_world *world, const ed3_body_def *def);

// Destroys the body, with its shapes and joints.
ED_API ed_status ed3_body_destroy(ed3_world *world, ed3_body body);

// Returns whether the handle names a body of this world, and reports no error.
ED_API bool ed3_body_is_valid(const ed3_world *world, ed3_body body);

// Fills `def`, which must have been through its init function, with a definition that makes the body as it is
// now, without its shapes or its own mass. The name and the tag last as those of ed3_body_get_name do.
ED_API ed_status ed3_body_get_def(const ed3_world *world, ed3_body body, ed3_body_def *def);

// ---- Pose

// The pose of the body's origin, in the world: its transform.
ED_API ed3_point ed3_body_get_position(const ed3_world *world, ed3_body body);
ED_API ed3_rot ed3_body_get_rotation(const ed3_world *world, ed3_body body);
ED_API ed3_pose ed3_body_get_pose(const ed3_world *world, ed3_body body);

// Returns a pose between the one before the last step (`blend` 0) and the present one (1). See stepper.h.
ED_API ed3_pose ed3_body_get_interpolated_pose(const ed3_world *world, ed3_body body, float blend);

// Sets the body's transform at once, past anything in between. The body keeps its velocity.
ED_API ed_status ed3_body_teleport(ed3_world *world, ed3_body body, ed3_point position, ed3_rot rotation);

// For the next step, gives a kinematic or dynamic body the velocity that arrives at `target`, without
// gravity, forces or drag: Jolt's MoveKinematic, or Box2D's target transform. Contacts and triggers work on
// the way. After the step that velocity is zero.
ED_API ed_status ed3_body_move_position(ed3_world *world, ed3_body body, ed3_point target);

// For the next step, gives the body the angular velocity that arrives at `target`, by the shorter way round
// and about the centre of mass. The rules of ed3_body_move_position hold.
ED_API ed_status ed3_body_move_rotation(ed3_world *world, ed3_body body, ed3_rot target);

// ---- Velocity. A static body has none, and setting one is an error.

ED_API ed3_vec ed3_body_get_velocity(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_velocity(ed3_world *world, ed3_body body, ed3_vec velocity);
ED_API ed3_angular ed3_body_get_angular_velocity(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_angular_velocity(ed3_world *world, ed3_body body, ed3_angular angular_velocity);

// Returns the velocity of the body's material at a point in the world.
ED_API ed3_vec ed3_body_get_point_velocity(const ed3_world *world, ed3_body body, ed3_point point);

// ---- Forces. Forces and torques are in the world's axes. As in Unity, they do nothing to a body that is
// disabled or not dynamic.

// Applies a force or an impulse, as `mode` says, at the centre of mass.
ED_API ed_status ed3_body_add_force(ed3_world *world, ed3_body body, ed3_vec force, ed_force_mode mode);

// Applies a force or an impulse at a point in the world. The two modes that ignore mass apply a force or an
// impulse of the body's mass times `force`.
ED_API ed_status ed3_body_add_force_at_position(ed3_world *world, ed3_body body, ed3_vec force,
                                                ed3_point position, ed_force_mode mode);

// Applies a torque or an angular impulse. In the two modes that ignore mass, `torque` is an angular
// acceleration or a change of angular velocity.
ED_API ed_status ed3_body_add_torque(ed3_world *world, ed3_body body, ed3_angular torque, ed_force_mode mode);

// The forces and moves that a body has been given since the last step, for the next one.
typedef struct ed3_body_pending {
    ed3_vec force;      // the sum, in N, at the centre of mass
    ed3_angular torque; // the sum, in N m
    bool moves_position, moves_rotation;
    ed3_pose target; // of ed3_body_move_position and ed3_body_move_rotation
    uint32_t reserved[8];
} ed3_body_pending;

ED_API ed3_body_pending ed3_body_get_pending(const ed3_world *world, ed3_body body);

// ---- Mass. A dynamic body takes its mass properties (mass, centre of mass and inertia) from the densities
// of its colliding shapes; if it has none, from its other shapes; and with no shape at all, it has a mass and
// an inertia of 1. A value set by hand stays through changes of shapes and of type. Other bodies report zero
// mass and inertia, and turn about their origin unless a centre is set.

ED_API float ed3_body_get_mass(const ed3_world *world, ed3_body body);

// Overrides the mass, and scales the shapes' inertia to match.
ED_API ed_status ed3_body_set_mass(ed3_world *world, ed3_body body, float mass);

// The centre of mass, in the body's frame. Setting the centre leaves the inertia about the centre as it was.
ED_API ed3_vec ed3_body_get_center_of_mass(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_center_of_mass(ed3_world *world, ed3_body body, ed3_vec center);

// Returns the centre of mass, in the world.
ED_API ed3_point ed3_body_get_world_center_of_mass(const ed3_world *world, ed3_body body);

// The inertia tensor about the centre of mass, in the body's frame, must be positive about every axis.
ED_API ed3_inertia ed3_body_get_inertia(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_inertia(ed3_world *world, ed3_body body, ed3_inertia inertia);

// The mass properties that have been set by hand, whatever the body's type. The others are zeros.
typedef struct ed3_mass_overrides {
    bool has_mass, has_center, has_inertia;
    float mass;
    ed3_vec center;
    ed3_inertia inertia;
    uint32_t reserved[4];
} ed3_mass_overrides;

ED_API ed3_mass_overrides ed3_body_get_mass_overrides(const ed3_world *world, ed3_body body);

// Forgets the mass, centre and inertia that were set by hand.
ED_API ed_status ed3_body_reset_mass(ed3_world *world, ed3_body body);

// ---- Settings

ED_API ed_body_type ed3_body_get_type(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_type(ed3_world *world, ed3_body body, ed_body_type type);

// A disabled body keeps its pose and velocity, but does not move, collide or show in queries, and its joints
// hold nothing.
ED_API bool ed3_body_is_enabled(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_enabled(ed3_world *world, ed3_body body, bool enabled);

// Drag is linear damping, and angular drag is angular damping. Both are in 1/s.
ED_API float ed3_body_get_drag(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_drag(ed3_world *world, ed3_body body, float drag);
ED_API float ed3_body_get_angular_drag(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_angular_drag(ed3_world *world, ed3_body body, float angular_drag);

// The gravity scale, or gravity factor, multiplies the world's gravity for this body.
ED_API float ed3_body_get_gravity_scale(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_gravity_scale(ed3_world *world, ed3_body body, float gravity_scale);

// The locks are ED_LOCK_ flags, and act on dynamic bodies.
ED_API uint32_t ed3_body_get_locks(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_locks(ed3_world *world, ed3_body body, uint32_t locks);

// Every fast body has continuous collision detection (CCD) against static and kinematic shapes, which stops
// tunnelling. A continuous body, which Box2D calls a bullet, has CCD against dynamic bodies too.
ED_API bool ed3_body_is_continuous(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_continuous(ed3_world *world, ed3_body body, bool continuous);

// ---- Sleep. Dynamic bodies that touch or are jointed form an island, which sleeps and wakes as one.

// A static or disabled body is never asleep. A kinematic body sleeps while it stands still.
ED_API bool ed3_body_is_asleep(const ed3_world *world, ed3_body body);

// Wakes, or activates, the body's whole island.
ED_API ed_status ed3_body_wake(ed3_world *world, ed3_body body);

// Stops the body's whole island, and puts it to sleep.
ED_API ed_status ed3_body_sleep(ed3_world *world, ed3_body body);

ED_API bool ed3_body_get_allow_sleep(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_allow_sleep(ed3_world *world, ed3_body body, bool allow_sleep);

// ---- Labels. A returned text is never null, and lasts until the next call that creates a body, sets a name
// or a tag, or restores the world.

ED_API const char *ed3_body_get_name(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_name(ed3_world *world, ed3_body body, const char *name);
ED_API const char *ed3_body_get_tag(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_tag(ed3_world *world, ed3_body body, const char *tag);
ED_API uint64_t ed3_body_get_user_data(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_user_data(ed3_world *world, ed3_body body, uint64_t user_data);

// ---- Parts. Each function copies up to `capacity` handles, oldest first, and returns how many there are.

ED_API size_t ed3_body_get_shapes(const ed3_world *world, ed3_body body, ed3_shape *shapes, size_t capacity);
ED_API size_t ed3_body_get_joints(const ed3_world *world, ed3_body body, ed3_joint *joints, size_t capacity);

ED_END_DECLS

#endif
