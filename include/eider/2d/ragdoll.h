// Ragdolls: a body for each bone of a skeleton, and a joint to its parent. A ragdoll is limp, is driven to a
// pose (a powered, or active, ragdoll), or follows one kinematically. docs/ragdolls.md is the manual.
#ifndef EIDER_2D_RAGDOLL_H
#define EIDER_2D_RAGDOLL_H

#include "../ragdoll_types.h"
#include "geometry.h"

ED_BEGIN_DECLS

typedef struct ed2_ragdoll {
    uint64_t id;
} ed2_ragdoll;

// A bone of a skeleton. Its origin is at its joint. Start from ed2_bone_make.
typedef struct ed2_bone {
    const char *name; // of its body; copied; null is ""
    int parent;       // an index in the skeleton, before or after this bone's; -1 for the root bone
    ed2_vec position; // of the rest pose (bind pose), in the parent's frame
    ed2_rot rotation; // of the rest pose, in the parent's frame

    ed2_geometry geometry;
    ed2_vec shape_offset;   // in the bone's frame
    ed2_rot shape_rotation; // in the bone's frame
    float mass;             // kg
    bool self_collision;    // false passes through all the ragdoll's other bones; true

    // The joint to the parent. Its limits are measured from the rest pose. The root bone has none.
    ed_joint_type
        joint_type;  // ED_JOINT_BALL or ED_JOINT_HINGE, which are alike, or ED_JOINT_FIXED; ED_JOINT_BALL
    float min_angle; // anticlockwise; -INFINITY
    float max_angle; // anticlockwise; INFINITY

    // The most torque that the bone's drive gives at a strength of 1, in N m. The default of 0 is enough to
    // bear the whole ragdoll's weight at the far end of the limb.
    float max_torque;

    ed2_body body;         // with `use_bodies`; null is a bone that has been lost
    ed2_joint joint;       // with `use_bodies`, from the parent's body (a) to this one (b); null is severed
    uint32_t reserved[12]; // keep zero
} ed2_bone;

// Returns a bone that is not rotated, and has a ball joint with no limits.
ED_API ed2_bone ed2_bone_make(int parent, ed2_vec position, ed2_geometry geometry, float mass);

// Copies up to `capacity` bones of a human figure, in the order of ed_humanoid_bone, and returns how many it
// has. The figure stands on the origin with its arms down, and faces along x. It is seen from the side, so
// its bones pass through each other. `error` may be null.
ED_API size_t ed2_bones_humanoid(float height, float mass, ed2_bone *bones, size_t capacity, ed_error *error);

typedef struct ed2_ragdoll_def {
    ed_def_header header;
    const ed2_bone *bones; // must be set
    size_t bone_count;     // from 1 to ED_MAX_BONES
    ed2_point position;    // of the root pose, which is the frame that the root bone is placed in
    ed2_rot rotation;      // of the root pose
    float joint_friction;  // of a limp joint, as a share of the torque that holds its limb out level; 0.05
    ed_material material;  // of every shape
    ed_filter filter;      // of every shape
    uint64_t user_data;    // of every body

    // With `use_bodies`, the ragdoll takes over each bone's `body` and `joint` as they are, and makes none.
    // The root pose, and the settings of bodies, shapes and joints, then have no effect.
    bool use_bodies; // false
} ed2_ragdoll_def;

ED_API void ed2_ragdoll_def_init_sized(ed2_ragdoll_def *def, size_t size);

static inline void ed2_ragdoll_def_init(ed2_ragdoll_def *def) {
    ed2_ragdoll_def_init_sized(def, sizeof *def);
}

// Creates a limp ragdoll in its rest pose. A bone does not collide with its parent, nor with a bone that it
// overlaps in the rest pose. A failure gives the null handle.
ED_API ed2_ragdoll ed2_ragdoll_create(ed2_world *world, const ed2_ragdoll_def *def);

// Destroys the ragdoll with all its bodies, severed or not. Its own joints cause no events.
ED_API ed_status ed2_ragdoll_destroy(ed2_world *world, ed2_ragdoll ragdoll);

// Returns whether the handle names a ragdoll of this world, and reports no error.
ED_API bool ed2_ragdoll_is_valid(const ed2_world *world, ed2_ragdoll ragdoll);

// ---- Poses. A pose is a root pose in the world, and a local transform for each bone, in its parent's frame.
// The root bone's is in the frame of the root pose. Joints do not stretch, so only that bone's position has
// any effect. `count` must be the number of bones. A severed limb takes no part, and stays limp.
//
// `time` is how far the animation has advanced since the last pose, in seconds. The ragdoll's target moves to
// the new pose in that time, over any number of steps, and then stays there. A time of 0 jumps.

// Drives the joints towards a pose, and the root bone towards its place in the world. Each strength scales a
// bone's stiffness and its greatest torque, and 0 is limp. Null `strengths` are all 1.
ED_API ed_status ed2_ragdoll_drive(ed2_world *world, ed2_ragdoll ragdoll, ed2_pose root,
                                   const ed2_transform *pose, const float *strengths, size_t count,
                                   float time);

// Makes the bodies kinematic, and moves them exactly with the target. They push what is in their way.
ED_API ed_status ed2_ragdoll_follow(ed2_world *world, ed2_ragdoll ragdoll, ed2_pose root,
                                    const ed2_transform *pose, size_t count, float time);

// Cuts the power. The bodies are then dynamic, and keep the velocities that the animation gave them.
ED_API ed_status ed2_ragdoll_go_limp(ed2_world *world, ed2_ragdoll ragdoll);

// Puts the bodies and the target in a pose at once, at rest. The mode stays as it is.
ED_API ed_status ed2_ragdoll_teleport(ed2_world *world, ed2_ragdoll ragdoll, ed2_pose root,
                                      const ed2_transform *pose, size_t count);

// Copies up to `capacity` transforms of the pose that the bodies are in, as seen from the root pose `root`,
// and returns the number of bones. `blend` is as in ed2_body_get_interpolated_pose. A bone that has been lost
// has its rest transform.
ED_API size_t ed2_ragdoll_get_pose(const ed2_world *world, ed2_ragdoll ragdoll, ed2_pose root, float blend,
                                   ed2_transform *pose, size_t capacity);

// ---- Parts

typedef struct ed2_ragdoll_state {
    ed_ragdoll_mode mode;
    uint32_t bone_count;
    float joint_friction;
    float time_left;  // until the target reaches the last pose that was given
    ed2_point target; // the root bone's position in that pose, in the world
    uint32_t reserved[8];
} ed2_ragdoll_state;

ED_API ed2_ragdoll_state ed2_ragdoll_get_state(const ed2_world *world, ed2_ragdoll ragdoll);

typedef struct ed2_bone_state {
    ed2_body body;    // null once it has been destroyed
    ed2_joint joint;  // likewise. The root bone's is its drive to the world, while it has a strength
    bool is_attached; // whether joints still lead from the root bone to this one
    bool self_collision;
    int parent;
    ed2_transform rest;
    ed2_rot target; // the rotation in the last pose that was given; the root bone's is in the world
    float strength;
    float max_torque; // as in its ed2_bone
    uint32_t reserved[8];
} ed2_bone_state;

// A bone's body and joint are ordinary ones, which may be changed or destroyed. The ragdoll sets the body's
// type and the joint's drive.
ED_API ed2_bone_state ed2_ragdoll_get_bone(const ed2_world *world, ed2_ragdoll ragdoll, size_t index);

// Returns the ragdoll that has the body as a bone, or the null handle.
ED_API ed2_ragdoll ed2_body_get_ragdoll(const ed2_world *world, ed2_body body);

// Copies up to `capacity` handles, and returns how many ragdolls there are.
ED_API size_t ed2_world_get_ragdolls(const ed2_world *world, ed2_ragdoll *ragdolls, size_t capacity);

ED_END_DECLS

#endif
