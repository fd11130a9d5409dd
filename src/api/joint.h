// What the files of joints' functions share, and the part of making a joint that differs by dimension.
#pragma once

#include "api/names.h"
#include "check/check.h"
#include "world/joints.h"

// Sets the bodies of a joint's ends. A null handle is the world.
void check_joint_bodies(call_t *call, const world_t *world, edn_body a, edn_body b, joint_end_t ends[2]);

// Sets the frame of a joint's end from a pose in the world.
void check_placed_end(call_t *call, const world_t *world, pose_t frame, joint_end_t *end);

// Checks a joint's direction and axis, and returns the rotation of its frame. Each only.c defines it.
rot_t check_joint_rotation(call_t *call, const edn_joint_def *def);

static inline const char *joint_type_name(ed_joint_type type) {
    static const char *const names[] = {"ball",  "hinge",        "fixed", "distance", "slider",
                                        "wheel", "configurable", "gear",  "pulley"};
    return names[type];
}
