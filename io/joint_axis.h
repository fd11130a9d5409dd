// What a file says about one axis of a joint.
#pragma once

#include "io/build.h"

typedef struct axis_change {
    ed_joint_axis axis;
    ed_joint_limit limit;
    ed_joint_motor motor;
    ed_joint_spring spring;
    bool has_limit, has_motor, has_spring;
} axis_change_t;

// Each of these three takes an axis_change_t. JSON's null removes the part.
read_fn read_joint_limits;
read_fn read_joint_motor;
read_fn read_joint_spring;

// Their rows in a table of fields.
#define AXIS_FIELDS(offset)                                                                                  \
    {"limits", read_joint_limits, offset, KEY_OPTIONAL}, {"motor", read_joint_motor, offset, KEY_OPTIONAL},  \
    {                                                                                                        \
        "spring", read_joint_spring, offset, KEY_OPTIONAL                                                    \
    }

read_fn read_joint_axis; // ed_joint_axis

// `given` is what the joint's other keys have set, which these may not set again.
bool read_joint_axes(const reader_t *reader, const node_t *node, edn_joint joint, const axis_change_t *given);

// The axis that a file means when it names none.
ed_joint_axis main_joint_axis(ed_joint_type type);

void change_joint_axis(edn_world *world, edn_joint joint, const axis_change_t *change);
