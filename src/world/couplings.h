// Gears and pulleys. Each is a joint, for its handle, its events and its break limits, with a coupling_t for
// the rest. Its edge in the graph of joints is never solved, since it may have four bodies. The bodies' lists
// of couplings join their islands instead.
#pragma once

#include "fields/coupling.h"
#include "world/names.h"
#include "world/world.h"

// Returns a joint's coupling, or null if it is of another type.
static inline coupling_t *coupling_of(const world_t *world, uint32_t joint) {
    return coupling_at(&world->joints.couplings, world->joints.infos.data[joint].coupling);
}

// Returns whether a gear can go on a joint of this type.
bool joint_type_takes_gears(ed_joint_type type);

// Returns where a rope leaves one of its pulleys, in the world.
point_t pulley_position(const world_t *world, const coupling_t *pulley, int side);

// Returns the length of a rope that is just taut.
double pulley_taut_length(const world_t *world, const coupling_t *pulley);

// Starts or stops simulating a coupling, after a change to the type of one of its bodies or to whether that
// is enabled.
void coupling_update_simulated(world_t *world, coupling_t *coupling);

// These mesh the gears on a body's joints, or on one joint, where the joints now are. A jump does not say how
// many turns it stands for, so no gear could follow it.
void body_mesh_gears(world_t *world, uint32_t body);
void joint_mesh_gears(world_t *world, uint32_t joint);

// ---- Adding

// Reserves room for one coupling_add and its coupling_attach. Returns false when out of memory.
bool coupling_reserve(world_t *world);

// Gives a joint a coupling that is in no list and does not hold.
coupling_t *coupling_add(world_t *world, uint32_t joint);

// Finds a coupling's bodies, and lists it at them. A gear's joints, or a pulley's carrier, must have been
// set.
void coupling_attach(world_t *world, coupling_t *coupling);

// Attaches a loaded coupling, and notes whether it holds. It wakes no body, and leaves the setups of a gear's
// joints to the caller.
void coupling_resume(world_t *world, coupling_t *coupling);

// ---- Destroying

uint32_t body_coupling_count(const world_t *world, uint32_t body);
uint32_t joint_gear_count(const world_t *world, uint32_t joint);

// Returns the gear on a joint that has the lowest index, or null.
const coupling_t *joint_first_gear(const world_t *world, uint32_t joint);

// Frees a joint's coupling, as the joint is destroyed.
void coupling_remove(world_t *world, coupling_t *coupling);
