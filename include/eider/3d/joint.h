// Joints hold two bodies together, or one body to the world.
#ifndef EIDER_3D_JOINT_H
#define EIDER_3D_JOINT_H

#include "types.h"

ED_BEGIN_DECLS

// The joint is at rest in the poses that the bodies have when it is created.
typedef struct ed3_joint_def {
    ed_def_header header;
    ed_joint_type type; // ED_JOINT_BALL
    ed3_body body_a;    // either of the two may be the null handle, for the world
    ed3_body body_b;
    ed3_point anchor;       // in the world
    ed3_angular axis;       // a hinge's, in the world, of any length but zero; z
    bool collide_connected; // whether the two bodies' shapes still collide; false
    uint64_t user_data;
} ed3_joint_def;

ED_API void ed3_joint_def_init_sized(ed3_joint_def *def, size_t size);

static inline void ed3_joint_def_init(ed3_joint_def *def) {
    ed3_joint_def_init_sized(def, sizeof *def);
}

ED_API ed3_joint ed3_joint_create(ed3_world *world, const ed3_joint_def *def);
ED_API ed_status ed3_joint_destroy(ed3_world *world, ed3_joint joint);

// Whether the handle names a joint of this world. It reports nothing.
ED_API bool ed3_joint_is_valid(const ed3_world *world, ed3_joint joint);

ED_API ed_joint_type ed3_joint_get_type(const ed3_world *world, ed3_joint joint);
ED_API ed3_body ed3_joint_get_body_a(const ed3_world *world, ed3_joint joint);
ED_API ed3_body ed3_joint_get_body_b(const ed3_world *world, ed3_joint joint);

// Where each body now has the anchor, in the world. The two differ by the joint's stretch.
ED_API ed3_point ed3_joint_get_anchor_a(const ed3_world *world, ed3_joint joint);
ED_API ed3_point ed3_joint_get_anchor_b(const ed3_world *world, ed3_joint joint);

ED_API uint64_t ed3_joint_get_user_data(const ed3_world *world, ed3_joint joint);
ED_API ed_status ed3_joint_set_user_data(ed3_world *world, ed3_joint joint, uint64_t user_data);

ED_END_DECLS

#endif
