// Gears and pulleys. Each is a joint, for its handle, its events and its break limits, with a coupling_t for
// the rest. Its edge in the graph of joints is never solved, since it may have four bodies. The bodies' lists
// of couplings join their islands instead.
#pragma once

#include "fields/coupling.h"
#include "world/joints.h"

// Returns a joint's coupling, or null if it is of another type.
static inline coupling_t *coupling_of(const world_t *world, uint32_t joint) {
    return coupling_at(&world->joints.couplings, world->joints.infos.data[joint].coupling);
}

// Returns whether a gear can go on a joint of this type.
bool joint_type_takes_gears(ed_joint_type type);

// These two return the new joint, or NO_INDEX when out of memory. A pulley's `points` are in its carrier's
// frame.
uint32_t gear_create(world_t *world, const edn_gear_def *def, const uint32_t joints[2]);
uint32_t pulley_create(world_t *world, const edn_pulley_def *def, const joint_end_t ends[2], uint32_t carrier,
                       const point_t points[2]);

// Returns where a rope leaves one of its pulleys, in the world.
point_t pulley_position(const world_t *world, const coupling_t *pulley, int side);

// Returns the length of a rope that is just taut.
double pulley_taut_length(const world_t *world, const coupling_t *pulley);

// Wakes a coupling's dynamic bodies, if it holds.
void coupling_wake(world_t *world, const coupling_t *coupling);

// Starts or stops simulating a body's couplings, after a change to its type or to whether it is enabled.
void couplings_update_simulated(world_t *world, uint32_t body);

// Follows a carrier's centre of mass, after that has moved within it.
void couplings_update_arms(world_t *world, uint32_t body);

// ---- Destroying

uint32_t body_coupling_count(const world_t *world, uint32_t body);
uint32_t joint_gear_count(const world_t *world, uint32_t joint);

// Destroys the gears on a joint, and adds their events to `events`, which must have room.
void joint_destroy_gears(world_t *world, uint32_t joint, event_lists_t *events);

// Frees a joint's coupling, as the joint is destroyed.
void coupling_remove(world_t *world, coupling_t *coupling);

// ---- Loading

// Gives a joint a coupling that is in no list and does not hold. Returns null when out of memory.
coupling_t *coupling_add_blank(world_t *world, uint32_t joint);

// Finds a coupling's bodies, lists it at them, and notes whether it holds. It wakes no body, and leaves a
// gear's joints' setups to the caller.
void coupling_link(world_t *world, coupling_t *coupling);
