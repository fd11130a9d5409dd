// Single numbers read from a body, for comparing with closed forms.
#pragma once

#include "support/check.h"

static inline double x_of(const edn_world *world, edn_body body) {
    return edn_body_get_position(world, body).x;
}

static inline double y_of(const edn_world *world, edn_body body) {
    return edn_body_get_position(world, body).y;
}

static inline double speed_of(const edn_world *world, edn_body body) {
    return vec_length(edn_body_get_velocity(world, body));
}

// The angular velocity about z.
static inline double spin_of(const edn_world *world, edn_body body) {
    return angular_dot(edn_body_get_angular_velocity(world, body), about_z(1));
}

// The moment of inertia about one of the body's own axes.
static inline double moment_of(const edn_world *world, edn_body body, angular_t axis) {
    return angular_dot(axis, inertia_apply(edn_body_get_inertia(world, body), axis));
}

// The angular momentum about the centre of mass, in the world's axes.
static inline angular_t angular_momentum_of(const edn_world *world, edn_body body) {
    const inertia_t inertia =
        inertia_rotate(edn_body_get_rotation(world, body), edn_body_get_inertia(world, body));
    return inertia_apply(inertia, edn_body_get_angular_velocity(world, body));
}

static inline double twice_kinetic_energy(const edn_world *world, edn_body body) {
    return edn_body_get_mass(world, body) * pow(speed_of(world, body), 2) +
           angular_dot(edn_body_get_angular_velocity(world, body), angular_momentum_of(world, body));
}

static inline double twice_energy_of(const edn_world *world, const edn_body *bodies, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; ++i)
        sum += twice_kinetic_energy(world, bodies[i]);
    return sum;
}

// The root mean square of the bodies' speeds, over their mass.
static inline double rms_speed(const edn_world *world, const edn_body *bodies, uint32_t count) {
    double mass = 0;
    double sum = 0;
    for (uint32_t i = 0; i < count; ++i) {
        mass += edn_body_get_mass(world, bodies[i]);
        sum += edn_body_get_mass(world, bodies[i]) * pow(speed_of(world, bodies[i]), 2);
    }
    return sqrt(sum / mass);
}
