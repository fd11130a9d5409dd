// A joint's axes: the list that holds their limits, motors and springs, and the reading of their positions
// and speeds.
#pragma once

#include "world/names.h"
#include "world/world.h"

static inline joint_axis_t *joint_axis_at(const world_t *world, uint32_t index) {
    return index == NO_INDEX ? NULL : &world->joints.axes.data[index];
}

// Visits the axes of a joint that have ever had a setting, in rising order.
#define FOR_EACH_JOINT_AXIS(axis, world, joint)                                                              \
    for (joint_axis_t * (axis) = joint_axis_at(world, (world)->joints.records.data[joint].setup.first_axis); \
         axis; (axis) = joint_axis_at(world, (axis)->next))

// Frees all of a joint's axes.
void joint_drop_axes(world_t *world, uint32_t joint);

// Reserves and adds an axis that the joint does not have yet, and changes nothing else.
bool joint_add_idle_axis(world_t *world, uint32_t joint, ed_joint_axis axis);

// Returns an axis's settings. `to_change` leaves out the limit that the axis started with, which any change
// removes.
axis_settings_t joint_get_settings(const world_t *world, uint32_t joint, ed_joint_axis axis, bool to_change);

// Returns the present position and speed of an axis.
axis_reading_t joint_read(const world_t *world, uint32_t joint, ed_joint_axis axis);

// Returns whether a motor or a damper of the joint has a target speed other than zero.
bool joint_has_target_speed(const world_t *world, uint32_t joint);

// Returns whether some axis or drive is moving at over half of its target speed.
bool joint_is_running(const world_t *world, uint32_t joint);

// Reserves room for `count` calls of joint_add_axis.
bool joint_reserve_axes(world_t *world, uint32_t count);

// Returns one of a joint's axes, or null if it is not in the list.
joint_axis_t *joint_find_axis(const world_t *world, uint32_t joint, uint32_t wanted);

// Adds an idle axis that the joint does not have yet, and returns it. Room must have been reserved.
joint_axis_t *joint_add_axis(world_t *world, uint32_t joint, uint32_t axis);

// Has an axis's angle read as the one within half a turn of `near`, if it counts whole turns.
void joint_unwrap_near(world_t *world, uint32_t joint, uint32_t axis, float near);

// Has each limited twist read within its limits if it can be, whatever turns it has made.
void joint_unwrap_into_limits(world_t *world, uint32_t joint);
