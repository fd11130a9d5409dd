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

void joint_drop_axes(world_t *world, uint32_t joint);

// Lists an axis that it does not have yet, and changes nothing else.
bool joint_add_idle_axis(world_t *world, uint32_t joint, ed_joint_axis axis);

// `to_change` leaves out the limit that an axis started with, which any change ends.
axis_settings_t joint_get_settings(const world_t *world, uint32_t joint, ed_joint_axis axis, bool to_change);

axis_reading_t joint_read(const world_t *world, uint32_t joint, ed_joint_axis axis);

// Whether a motor or a damper asks for some speed, and whether one is getting at least half of that.
bool joint_is_driven_on(const world_t *world, uint32_t joint);
bool joint_is_running(const world_t *world, uint32_t joint);

bool joint_reserve_axes(world_t *world, uint32_t count);
joint_axis_t *joint_find_axis(const world_t *world, uint32_t joint, uint32_t wanted);
joint_axis_t *joint_add_axis(world_t *world, uint32_t joint, uint32_t axis);
float *joint_turn_memory(const world_t *world, uint32_t joint, uint32_t axis);
