// Conversions between the public definitions and the records that hold their settings, which saves and the
// public getters share. A row in a table's list of kept fields needs no line of its own here.
#pragma once

#include "state/names.h"
#include "world/world.h"

edn_world_def world_describe(const world_t *world);

// Sets the settings that a save holds, and none of the host's.
void world_apply_settings(world_t *world, const edn_world_def *def);

// These two convert a body's settings, and not its type, its labels or its motion.
edn_body_def body_describe(const world_t *world, uint32_t body);
void body_apply_settings(world_t *world, uint32_t body, const edn_body_def *def);

edn_shape_def shape_describe(const world_t *world, uint32_t shape);

// joint_describe gives the joint's placement as frames. joint_apply_settings sets all but those and the
// bodies.
edn_gear_def gear_describe(const world_t *world, const coupling_t *gear);
edn_pulley_def pulley_describe(const world_t *world, const coupling_t *pulley);
edn_joint_def joint_describe(const world_t *world, uint32_t joint);
void joint_apply_settings(world_t *world, uint32_t joint, const edn_joint_def *def);

ed_joint_limit axis_get_limit(const axis_settings_t *settings);
ed_joint_motor axis_get_motor(const axis_settings_t *settings);
ed_joint_spring axis_get_spring(const axis_settings_t *settings);
void axis_set_limit(axis_settings_t *settings, const ed_joint_limit *limit);
void axis_set_motor(axis_settings_t *settings, const ed_joint_motor *motor);
void axis_set_spring(axis_settings_t *settings, const ed_joint_spring *spring);

// These convert between a drive's public form and the solver's.
drive_settings_t settings_of_rotation_drive(const edn_rotation_drive *def);
drive_settings_t settings_of_position_drive(const edn_position_drive *def);
edn_rotation_drive rotation_drive_of_settings(const drive_settings_t *info);
edn_position_drive position_drive_of_settings(const drive_settings_t *info);
