// Reads and writes a joint's rotation drive, position drive and friction.
#pragma once

#include "io/json/keys.h"
#include "io/objects/names.h"
#include "io/scene/writer.h"
#include "math/math.h"

// The drives that a file sets.
typedef struct drive_change {
    edn_rotation_drive rotation;
    edn_position_drive position;
    ed_joint_friction friction;
    bool has_rotation, has_position, has_friction;
    bool is_pose; // `rotation` is in the axes of body a, and not of its frame
} drive_change_t;

// Each of these takes a drive_change_t. JSON's null removes the part.
read_fn read_joint_pose;
read_fn read_rotation_drive;
read_fn read_position_drive;
read_fn read_joint_friction;

// The rows for a drive_change_t that lies `offset` bytes into the struct that an object is read into.
// clang-format off
#define DRIVE_KEYS(offset) \
    {"pose", read_joint_pose, offset, KEY_OPTIONAL}, \
    {"rotation_drive", read_rotation_drive, offset, KEY_OPTIONAL}, \
    {"position_drive", read_position_drive, offset, KEY_OPTIONAL}, \
    {"friction", read_joint_friction, offset, KEY_OPTIONAL}
// clang-format on

static inline bool changes_a_drive(const drive_change_t *change) {
    return change->has_rotation || change->has_position || change->has_friction;
}

// Refuses the parts that a type of joint cannot have, before the engine is asked to set them.
bool check_drives_for_type(const reader_t *reader, const node_t *node, ed_joint_type type,
                           const drive_change_t *change);

void change_joint_drives(edn_world *world, edn_joint joint, const drive_change_t *change);

void write_joint_drives(writer_t *writer, json_object *to, edn_joint joint);
