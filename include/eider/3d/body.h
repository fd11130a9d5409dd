// Rigid bodies. A body's position is its origin's; its velocity is its centre of mass's.
//
// A call that changes how a body moves wakes it, and wakes what rests on it.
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
    float drag;          // 1/s; over a time t, the velocity is divided by 1 + drag t; 0
    float angular_drag;  // 0.05
    float gravity_scale; // 1
    uint32_t locks;      // ED_LOCK_ flags
    bool continuous;     // when fast, be swept against dynamic bodies as well as scenery; false
    bool allow_sleep;    // true
    bool enabled;        // true
    const char *name;    // copied; null is ""
    const char *tag;     // likewise
    uint64_t user_data;
} ed3_body_def;

ED_API void ed3_body_def_init_sized(ed3_body_def *def, size_t size);

static inline void ed3_body_def_init(ed3_body_def *def) {
    ed3_body_def_init_sized(def, sizeof *def);
}

ED_API ed3_body ed3_body_create(ed3_world *world, const ed3_body_def *def);

// Destroys its shapes and joints too.
ED_API ed_status ed3_body_destroy(ed3_world *world, ed3_body body);

// Whether the handle names a body of this world. It reports nothing.
ED_API bool ed3_body_is_valid(const ed3_world *world, ed3_body body);

// ---- Pose

ED_API ed3_point ed3_body_get_position(const ed3_world *world, ed3_body body);
ED_API ed3_rot ed3_body_get_rotation(const ed3_world *world, ed3_body body);
ED_API ed3_pose ed3_body_get_pose(const ed3_world *world, ed3_body body);

// The pose between the one before the last step (`blend` 0) and the present one (1). See stepper.h.
ED_API ed3_pose ed3_body_get_interpolated_pose(const ed3_world *world, ed3_body body, float blend);

// Puts the body there at once, past anything in between. It keeps its velocity.
ED_API ed_status ed3_body_teleport(ed3_world *world, ed3_body body, ed3_point position, ed3_rot rotation);

// For the next step, gives a kinematic or dynamic body the velocity that arrives at `target`, without
// gravity, forces or drag. Contacts and triggers work on the way. After the step that velocity is zero.
ED_API ed_status ed3_body_move_position(ed3_world *world, ed3_body body, ed3_point target);

// The same for the rotation and the angular velocity, by the shorter way round, about the centre of mass.
ED_API ed_status ed3_body_move_rotation(ed3_world *world, ed3_body body, ed3_rot target);

// ---- Velocity. A static body has none, and setting one is an error.

ED_API ed3_vec ed3_body_get_velocity(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_velocity(ed3_world *world, ed3_body body, ed3_vec velocity);
ED_API ed3_angular ed3_body_get_angular_velocity(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_angular_velocity(ed3_world *world, ed3_body body, ed3_angular angular_velocity);
ED_API ed3_vec ed3_body_get_point_velocity(const ed3_world *world, ed3_body body, ed3_point point);

// ---- Forces, in the world's axes. As in Unity, they do nothing to a body that is disabled or not dynamic.

ED_API ed_status ed3_body_add_force(ed3_world *world, ed3_body body, ed3_vec force, ed_force_mode mode);

// In the two modes that ignore mass, it acts as a force or an impulse of the body's mass times `force`.
ED_API ed_status ed3_body_add_force_at_position(ed3_world *world, ed3_body body, ed3_vec force,
                                                ed3_point position, ed_force_mode mode);

// In the two modes that ignore mass, `torque` is an angular acceleration or a change of angular velocity.
ED_API ed_status ed3_body_add_torque(ed3_world *world, ed3_body body, ed3_angular torque, ed_force_mode mode);

// What has been asked of a body since the last step, for the next one.
typedef struct ed3_body_pending {
    ed3_vec force;      // the sum, in N, at the centre of mass
    ed3_angular torque; // likewise, in N m
    bool moves_position, moves_rotation;
    ed3_pose target; // of those two moves
    uint32_t reserved[8];
} ed3_body_pending;

ED_API ed3_body_pending ed3_body_get_pending(const ed3_world *world, ed3_body body);

// ---- Mass
//
// A dynamic body takes its mass, centre and inertia from the densities of its colliding shapes; if it has
// none, from its other shapes; and with no shape at all, it has a mass and an inertia of 1. A value set by
// hand stays through changes of shapes and of type. Other bodies report zero mass and inertia, and turn about
// their origin unless a centre is set.

ED_API float ed3_body_get_mass(const ed3_world *world, ed3_body body);

// Scales the shapes' inertia to match.
ED_API ed_status ed3_body_set_mass(ed3_world *world, ed3_body body, float mass);

// In the body's frame. Setting it leaves the inertia about the centre as it was.
ED_API ed3_vec ed3_body_get_center_of_mass(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_center_of_mass(ed3_world *world, ed3_body body, ed3_vec center);
ED_API ed3_point ed3_body_get_world_center_of_mass(const ed3_world *world, ed3_body body);

// About the centre of mass, in the body's frame. It must be positive about every axis.
ED_API ed3_inertia ed3_body_get_inertia(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_inertia(ed3_world *world, ed3_body body, ed3_inertia inertia);

// What has been set by hand, whatever the body's type. The rest is zeros.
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

ED_API float ed3_body_get_drag(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_drag(ed3_world *world, ed3_body body, float drag);
ED_API float ed3_body_get_angular_drag(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_angular_drag(ed3_world *world, ed3_body body, float angular_drag);
ED_API float ed3_body_get_gravity_scale(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_gravity_scale(ed3_world *world, ed3_body body, float gravity_scale);

// Locks act on dynamic bodies.
ED_API uint32_t ed3_body_get_locks(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_locks(ed3_world *world, ed3_body body, uint32_t locks);

ED_API bool ed3_body_is_continuous(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_continuous(ed3_world *world, ed3_body body, bool continuous);

// ---- Sleep. Dynamic bodies that touch or are jointed form an island, which sleeps and wakes as one.

// False for a body that is static or disabled. A kinematic body sleeps while it stands still.
ED_API bool ed3_body_is_asleep(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_wake(ed3_world *world, ed3_body body);

// Stops the body's whole island, and puts it to sleep.
ED_API ed_status ed3_body_sleep(ed3_world *world, ed3_body body);

ED_API bool ed3_body_get_allow_sleep(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_allow_sleep(ed3_world *world, ed3_body body, bool allow_sleep);

// ---- Labels. A returned text is never null. It lasts until the next call that creates a body, sets a name
// or a tag, or restores the world.

ED_API const char *ed3_body_get_name(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_name(ed3_world *world, ed3_body body, const char *name);
ED_API const char *ed3_body_get_tag(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_tag(ed3_world *world, ed3_body body, const char *tag);
ED_API uint64_t ed3_body_get_user_data(const ed3_world *world, ed3_body body);
ED_API ed_status ed3_body_set_user_data(ed3_world *world, ed3_body body, uint64_t user_data);

// ---- Parts. Each copies up to `capacity` handles, oldest first, and returns how many there are.

ED_API size_t ed3_body_get_shapes(const ed3_world *world, ed3_body body, ed3_shape *shapes, size_t capacity);
ED_API size_t ed3_body_get_joints(const ed3_world *world, ed3_body body, ed3_joint *joints, size_t capacity);

ED_END_DECLS

#endif
