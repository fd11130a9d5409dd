// A body's mass, and all that is derived from it.
#pragma once

#include "world/names.h"
#include "world/world.h"

// A body's colliding shapes are its substance, and its others only if it has none.
bool body_has_solid_shape(const world_t *world, uint32_t body);

// After a change to its shapes, its type, or a value set by hand. The body's origin stays where it is.
void body_update_mass(world_t *world, uint32_t body);

// After a change to its drags, gravity scale or locks.
void body_update_inverse_mass(world_t *world, uint32_t body);

// The change of velocity that an impulse gives a dynamic body.
twist_t body_respond(const world_t *world, uint32_t body, twist_t impulse);

// Without the parts that the body's locks forbid.
twist_t body_unlocked(const world_t *world, uint32_t body, twist_t velocity);

// body_update_mass after a change to the shapes. The parts of a spinning body go on as they were, so its new
// centre gets the velocity that that point had.
void body_reweigh(world_t *world, uint32_t body, bool has_lost_shape);

// Without the part of a slender body's spin about its length that is too fast to sweep.
angular_t body_swept_spin(const world_t *world, uint32_t body, angular_t spin);

// The spin that a body has once it has turned. A slender body's spin about its length goes with it.
angular_t body_carry_spin(const world_t *world, uint32_t body, rot_t from, rot_t to, angular_t spin);
