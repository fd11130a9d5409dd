// A joint's drives: the list that holds its springs and its friction on whole vectors.
#pragma once

#include "world/names.h"
#include "world/world.h"

static inline joint_drive_t *joint_drive_at(const world_t *world, uint32_t index) {
    return index == NO_INDEX ? NULL : &world->joints.drives.data[index];
}

// Visits the drives of a joint that have ever had a setting, in rising order.
#define FOR_EACH_JOINT_DRIVE(drive, world, joint)                                                            \
    for (joint_drive_t * (drive) =                                                                           \
             joint_drive_at(world, (world)->joints.records.data[joint].setup.first_drive);                   \
         drive; (drive) = joint_drive_at(world, (drive)->next))

// Returns one of a joint's drives, or null if it is not in the list.
joint_drive_t *joint_find_drive(const world_t *world, uint32_t joint, uint32_t wanted);

// Returns a drive's settings, which are idle_drive's if it is not in the list.
drive_settings_t joint_get_drive(const world_t *world, uint32_t joint, uint32_t drive);

// Reserves room for `count` calls of joint_add_drive.
bool joint_reserve_drives(world_t *world, uint32_t count);

// Adds an idle drive that the joint does not have yet, and returns it. Room must have been reserved.
joint_drive_t *joint_add_drive(world_t *world, uint32_t joint, uint32_t drive);

// Frees all of a joint's drives.
void joint_drop_drives(world_t *world, uint32_t joint);
