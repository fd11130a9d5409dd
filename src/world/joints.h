// Creating, changing and destroying joints.
#pragma once

#include "world/joint_frames.h"
#include "world/names.h"
#include "world/world.h"

// A body, and the joint's frame in that body's space. For WORLD_BODY the frame is relative to `origin`.
typedef struct joint_end {
    uint32_t body;
    transform_t frame;
    point_t origin;
} joint_end_t;

// Reserves enough that `count` joints can then be created between bodies that touch nothing, and
// `axis_count` axes be given their first settings, without fail.
bool joints_reserve(world_t *world, uint32_t count, uint32_t axis_count);

// Returns the new joint, or NO_INDEX when out of memory.
uint32_t joint_create(world_t *world, const edn_joint_def *def, const joint_end_t ends[2]);

// Destroys a joint with no event. Its gears go too, with pending events, for which there must be room.
void joint_destroy(world_t *world, uint32_t joint);

// Adds a joint that has its bodies and nothing else, and is not yet simulated. Returns NO_INDEX when out of
// memory.
uint32_t joint_add_blank(world_t *world, const uint32_t bodies[2]);

// Returns whether both of a joint's bodies are enabled and at least one is dynamic. A gear or a pulley
// holds through its coupling instead.
bool joint_can_hold(const world_t *world, uint32_t joint);

// Updates a joint after a change to its axes or its break limits, and wakes its bodies.
void joint_refresh(world_t *world, uint32_t joint);

// Starts or stops simulating a body's joints, after a change to its type or to whether it is enabled.
void joints_update_simulated(world_t *world, uint32_t body);

// Moves a joint's frame on one of its bodies, which stays the same body.
void joint_set_end(world_t *world, uint32_t joint, uint32_t side, const joint_end_t *end);

// Sets an axis's limit, motor and spring.
bool joint_set_settings(world_t *world, uint32_t joint, ed_joint_axis axis, const axis_settings_t *settings);

// Sets `count` drives from `first` on, such as DRIVE_ROTATION. Returns false, with nothing changed, when out
// of memory.
bool joint_set_drives(world_t *world, uint32_t joint, uint32_t first, const drive_settings_t *settings,
                      uint32_t count);

// Destroys a joint, and adds its event and its gears' to `events`, which must have room.
void joint_destroy_with_event(world_t *world, uint32_t joint, ed_joint_event_type type,
                              event_lists_t *events);

// Reserves room for the events of body_destroy_joints.
bool body_reserve_joint_events(world_t *world, uint32_t body);

// Destroys a body's joints, with a pending event for each.
void body_destroy_joints(world_t *world, uint32_t body);
