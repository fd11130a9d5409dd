// The fields of a ragdoll's definition, and of a bone.
#pragma once

#include "fields/shape.h"

#include DIM_HEADER(features/ragdoll, fields.h)

#define MAX_STRENGTH 1e3
#define MAX_POSE_TIME 1e6 // s
#define MAX_JOINT_FRICTION 1e3
#define MAX_BONE_ANGLE 1e3

// The range of the humanoid preset.
#define MIN_HUMANOID_HEIGHT 0.05F
#define MAX_HUMANOID_HEIGHT 1e3F
#define MIN_HUMANOID_MASS 1e-6F
#define MAX_HUMANOID_MASS 1e12F

static const choice_t bone_joint_words[] = {
    {"ball", ED_JOINT_BALL},
    {"hinge", ED_JOINT_HINGE},
    {"fixed", ED_JOINT_FIXED},
    {0},
};

// The bodies, shapes and joints that are made from these rows save their own settings. An angle may also be
// infinite, on its own side.
// clang-format off
#define BONE_FIELDS(FIELD) \
    FIELD(parent, INT, -1, -1, ED_MAX_BONES - 1, 2, .flags = FIELD_NO_KEY | FIELD_NO_CHECK) \
    FIELD(position, VEC, {0}, -ED_MAX_SIZE, ED_MAX_SIZE, 2) \
    FIELD(rotation, ROT, ROT_IDENTITY, -1, 1, 2) \
    FIELD(shape_offset, VEC, {0}, -ED_MAX_SIZE, ED_MAX_SIZE, 2, .flags = FIELD_NO_KEY) \
    FIELD(shape_rotation, ROT, ROT_IDENTITY, -1, 1, 2, .flags = FIELD_NO_KEY) \
    FIELD(mass, FLOAT, 1, ED_MIN_MASS, ED_MAX_MASS, 2) \
    FIELD(self_collision, BOOL, true, 0, 1, 2) \
    FIELD(joint_type, CHOICE, ED_JOINT_BALL, ED_JOINT_BALL, ED_JOINT_FIXED, 2, \
          .noun = "type of a bone's joint", .choices = bone_joint_words) \
    FIELD(min_angle, FLOAT, -INFINITY, -MAX_BONE_ANGLE, MAX_BONE_ANGLE, 2, .flags = FIELD_NO_CHECK) \
    FIELD(max_angle, FLOAT, INFINITY, -MAX_BONE_ANGLE, MAX_BONE_ANGLE, 2, .flags = FIELD_NO_CHECK) \
    BONE_AXIS_FIELDS(FIELD) \
    FIELD(max_torque, FLOAT, 0, 0, MAX_FORCE, 2)
// clang-format on

RECORD(bone, edn_bone, BONE_FIELDS)

// clang-format off
#define RAGDOLL_FIELDS(FIELD) \
    FIELD(position, POINT, {0}, -ED_MAX_COORDINATE, ED_MAX_COORDINATE, 2) \
    FIELD(rotation, ROT, ROT_IDENTITY, -1, 1, 2) \
    FIELD(joint_friction, FLOAT, 0.05F, 0, MAX_JOINT_FRICTION, 2) \
    FIELD(material, RECORD, DEFAULT_MATERIAL, 0, 0, 2, .record = material_fields) \
    FIELD(filter, RECORD, DEFAULT_FILTER, 0, 0, 2, .record = filter_fields) \
    FIELD(user_data, ID, 0, 0, 0, 2) \
    FIELD(use_bodies, BOOL, false, 0, 1, 2, .flags = FIELD_NO_KEY)
// clang-format on

DEFINITION(ragdoll, edn_ragdoll_def, 22, RAGDOLL_FIELDS)
