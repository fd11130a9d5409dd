// Making and destroying joints.
#pragma once

#include "world/joint_frames.h"
#include "world/names.h"
#include "world/world.h"

// A body, and the joint's frame in its space. For WORLD_BODY that is measured from `origin`.
typedef struct joint_end {
    uint32_t body;
    transform_t frame;
    point_t origin;
} joint_end_t;

// NO_INDEX when out of memory.
uint32_t joint_create(world_t *world, const edn_joint_def *def, const joint_end_t ends[2]);
void joint_destroy(world_t *world, uint32_t joint);

// The first half of making one: it has its bodies and nothing else, and does not hold.
uint32_t joint_add_blank(world_t *world, const uint32_t bodies[2]);

// Whether both its bodies are enabled and one of them is dynamic.
bool joint_can_hold(const world_t *world, uint32_t joint);

// After a change to its axes or its strength. It wakes the bodies.
void joint_refresh(world_t *world, uint32_t joint);

// After a change to a body's type, or to whether it is enabled.
void joints_engage(world_t *world, uint32_t body);

bool joint_set_settings(world_t *world, uint32_t joint, ed_joint_axis axis, const axis_settings_t *settings);

void joint_destroy_with_event(world_t *world, uint32_t joint, ed_joint_event_type type,
                              event_lists_t *events);

// Destroys a body's joints, with an event for each. The first makes room for the second.
bool joints_reserve_losses(world_t *world, uint32_t body);

void joints_lose_body(world_t *world, uint32_t body);
