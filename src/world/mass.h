// Mass properties: a body's mass, centre of mass (center of mass) and inertia tensor, from the density of its
// shapes. The inverse mass leaves out the axis locks (motion locks, or allowed DOFs), such as a
// fixed rotation.
#pragma once

#include "world/names.h"
#include "world/world.h"

// Returns whether a body has a shape that collides. Its other shapes, such as triggers, give it mass only if
// it has none.
bool body_has_solid_shape(const world_t *world, uint32_t body);

// Recomputes a body's mass properties after a change to its shapes, its type or an override. The body's
// origin stays where it is.
void body_update_mass(world_t *world, uint32_t body);

// Recomputes a body's body_mass_t after a change to its drags (damping), gravity scale or locks.
void body_update_inverse_mass(world_t *world, uint32_t body);

// Returns the change of velocity that an impulse gives a dynamic body.
twist_t body_impulse_response(const world_t *world, uint32_t body, twist_t impulse);

// Returns a velocity without the components that the body's axis locks forbid.
twist_t body_unlocked(const world_t *world, uint32_t body, twist_t velocity);

// Calls body_update_mass after a change to the shapes. The parts of a spinning body keep their motion, so its
// new centre of mass gets the velocity that that point had.
void body_update_mass_in_motion(world_t *world, uint32_t body, bool has_lost_shape);

// Returns an angular velocity whose component about a slender body's long axis is clamped to what CCD can
// sweep.
angular_t body_clamp_twist(const world_t *world, uint32_t body, angular_t spin);

// Does what body_clamp_twist does, with no call for a spin that is too slow to be clamped.
static inline angular_t body_swept_spin(const world_t *world, uint32_t body, angular_t spin) {
    if (angular_dot(spin, spin) <= MAX_SWEPT_TWIST * MAX_SWEPT_TWIST) return spin;
    return body_clamp_twist(world, body, spin);
}

// Returns a body's angular velocity after it has been rotated from `from` to `to`. A slender body's spin
// about its long axis turns with that axis, and gains no energy.
angular_t body_carry_spin(const world_t *world, uint32_t body, rot_t from, rot_t to, angular_t spin);
