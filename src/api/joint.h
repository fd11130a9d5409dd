// What the files of joints' functions share, and the part of making a joint that differs by dimension.
#pragma once

#include "api/names.h"
#include "check/check.h"

// Checks a joint's direction and axis, and returns the rotation of its frame. Each only.c defines it.
rot_t check_joint_rotation(call_t *call, const edn_joint_def *def);

static inline const char *joint_type_name(ed_joint_type type) {
    static const char *const names[] = {"ball",   "hinge", "fixed",       "distance",
                                        "slider", "wheel", "configurable"};
    return names[type];
}
