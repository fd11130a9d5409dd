// Reads and writes the limit, motor and spring of one axis of a joint.
#pragma once

#include "io/json/keys.h"
#include "io/objects/names.h"
#include "io/scene/writer.h"
#include "math/math.h"

// The parts of an axis that a file sets.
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

// The rows for an axis_change_t that lies `offset` bytes into the struct that an object is read into.
#define AXIS_KEYS(offset)                                                                                    \
    {"limits", read_joint_limits, offset, KEY_OPTIONAL}, {"motor", read_joint_motor, offset, KEY_OPTIONAL},  \
    {                                                                                                        \
        "spring", read_joint_spring, offset, KEY_OPTIONAL                                                    \
    }

read_fn read_joint_axis; // ed_joint_axis

// Reads a joint's "axes". `given` is what the joint's other keys have set, which these may not set again.
bool read_joint_axes(const reader_t *reader, const node_t *node, edn_joint joint, const axis_change_t *given);

// The axis that a file means when it names none.
ed_joint_axis main_joint_axis(ed_joint_type type);

void change_joint_axis(edn_world *world, edn_joint joint, const axis_change_t *change);

// The main axis is written in the joint's own object, and the others under "axes".
void write_main_axis(writer_t *writer, json_object *to, const entry_t *joint, ed_joint_type type);
void write_other_axes(writer_t *writer, json_object *to, const entry_t *joint, ed_joint_type type);
