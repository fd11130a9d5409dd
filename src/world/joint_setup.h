// From a joint's type and settings to what the solver needs: its locks, its driven axes and its kernel.
//
// A type only says which degrees of freedom start locked.
//
//     ball joint           spherical joint, or point constraint. With limits it is the cone constraint or the
//                          swing-twist joint of a ragdoll
//     hinge                revolute joint
//     fixed joint          weld joint, or fixed constraint
//     distance joint       a rod, a rope or a spring
//     slider               prismatic joint
//     wheel joint          an axle on a suspension
//     configurable joint   6DOF joint
#pragma once

#include "world/names.h"
#include "world/world.h"

// Returns the set of axes that may be given settings.
uint32_t joint_free_axes(ed_joint_type type);

// Returns whether a type of joint may have these settings for a drive. Any may have them if they do nothing.
static inline bool joint_type_allows(ed_joint_type type, uint32_t drive, const drive_settings_t *settings) {
    return !drive_is_on(drive, settings) ||
           joint_type_takes_drive(type, drive_is_angular(drive), drive_is_friction(drive));
}

// Returns whether a type leaves only ANGLE free, as a ball joint also does in 2D. If such a joint has a
// drive, it has that axis too.
bool joint_type_is_hinge(ed_joint_type type);

// Returns a joint's locks, driven axes and drives. A hard limit with no range becomes a lock.
joint_setup_t joint_find_setup(const world_t *world, uint32_t joint);

// Returns the kind of the cheapest kernel that can solve a setup.
uint32_t joint_kind_for(const joint_setup_t *setup);

// Stores a joint's setup and kind after a change to its axes, and clears the forces that the new kernel
// cannot use.
void joint_update_setup(world_t *world, uint32_t joint);

enum { MAX_STARTING_AXES = 3 };

// Gives a new joint the axes that its type starts with, and its setup. Room for MAX_STARTING_AXES must have
// been reserved.
void joint_start_axes(world_t *world, uint32_t joint);

// Clears a joint's stored forces, so that the next step does not warm start it.
void joint_clear_forces(world_t *world, uint32_t joint);

// Works out how a joint goes into a tree, and has the step planned again if that has changed.
void joint_update_traits(world_t *world, uint32_t joint);
