// Joints hold two bodies together, or one body to the world.
#ifndef EIDER_2D_JOINT_H
#define EIDER_2D_JOINT_H

#include "types.h"

ED_BEGIN_DECLS

// The joint is at rest in the poses that the bodies have when it is created.
typedef struct ed2_joint_def {
    ed_def_header header;
    ed_joint_type type; // ED_JOINT_BALL
    ed2_body body_a;    // either of the two may be the null handle, for the world
    ed2_body body_b;
    ed2_point anchor;       // in the world
    bool collide_connected; // whether the two bodies' shapes still collide; false
    uint64_t user_data;
} ed2_joint_def;

ED_API void ed2_joint_def_init_sized(ed2_joint_def *def, size_t size);

static inline void ed2_joint_def_init(ed2_joint_def *def) {
    ed2_joint_def_init_sized(def, sizeof *def);
}

ED_API ed2_joint ed2_joint_create(ed2_world *world, const ed2_joint_def *def);
ED_API ed_status ed2_joint_destroy(ed2_world *world, ed2_joint joint);

// Whether the handle names a joint of this world. It reports nothing.
ED_API bool ed2_joint_is_valid(const ed2_world *world, ed2_joint joint);

ED_API ed_joint_type ed2_joint_get_type(const ed2_world *world, ed2_joint joint);
ED_API ed2_body ed2_joint_get_body_a(const ed2_world *world, ed2_joint joint);
ED_API ed2_body ed2_joint_get_body_b(const ed2_world *world, ed2_joint joint);

// Where each body now has the anchor, in the world. The two differ by the joint's stretch.
ED_API ed2_point ed2_joint_get_anchor_a(const ed2_world *world, ed2_joint joint);
ED_API ed2_point ed2_joint_get_anchor_b(const ed2_world *world, ed2_joint joint);

ED_API uint64_t ed2_joint_get_user_data(const ed2_world *world, ed2_joint joint);
ED_API ed_status ed2_joint_set_user_data(ed2_world *world, ed2_joint joint, uint64_t user_data);

ED_END_DECLS

#endif
