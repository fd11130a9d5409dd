// A joint's axes: their settings, and their positions.
#pragma once

#include "world/names.h"
#include "world/world.h"

static inline joint_axis_t *joint_axis_at(const world_t *world, uint32_t index) {
    return index == NO_INDEX ? NULL : &world->joints.axes.data[index];
}

// Visits those that have ever had a setting.
#define FOR_EACH_JOINT_AXIS(axis, world, joint)                                                              \
    for (joint_axis_t * (axis) = joint_axis_at(world, (world)->joints.records.data[joint].setup.first_axis); \
         axis; (axis) = joint_axis_at(world, (axis)->next))

// Makes room for the axes of a new joint, and gives it those that its type starts with.
bool joint_reserve_axes(world_t *world);
void joint_start_axes(world_t *world, uint32_t joint);
void joint_drop_axes(world_t *world, uint32_t joint);

// Lists an axis that it does not have yet, and changes nothing else.
bool joint_add_idle_axis(world_t *world, uint32_t joint, ed_joint_axis axis);

// `to_change` leaves out the limit that an axis started with, which any change ends.
axis_settings_t joint_get_settings(const world_t *world, uint32_t joint, ed_joint_axis axis, bool to_change);
bool joint_set_settings(world_t *world, uint32_t joint, ed_joint_axis axis, const axis_settings_t *settings);

// So that the next step starts cold.
void joint_forget_forces(world_t *world, uint32_t joint);

axis_reading_t joint_read(const world_t *world, uint32_t joint, ed_joint_axis axis);

// Whether a motor or a damper asks for some speed, and whether one is getting at least half of that.
bool joint_is_driven_on(const world_t *world, uint32_t joint);
bool joint_is_running(const world_t *world, uint32_t joint);
