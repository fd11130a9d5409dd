// From a joint's type and settings to what the solver needs: its locks, its driven axes and its kernel.
#pragma once

#include "world/names.h"
#include "world/world.h"

// The set of axes that may be given settings.
uint32_t joint_free_axes(ed_joint_type type);

joint_setup_t joint_find_setup(const world_t *world, uint32_t joint);
uint32_t joint_kind_for(const joint_setup_t *setup);

void joint_update_setup(world_t *world, uint32_t joint);

enum { MAX_STARTING_AXES = 3 };

void joint_start_axes(world_t *world, uint32_t joint);

// So that the next step starts cold.
void joint_forget_forces(world_t *world, uint32_t joint);
