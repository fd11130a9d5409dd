// Builders of wheels, gears and pulleys, for tests against closed forms.
#pragma once

#include "joint_builders.h"

static const int step_rates[] = {30, 60, 144};

// Adds a body with no shape, whose moment of inertia is the same about every axis.
static inline edn_body add_mass(edn_world *world, double mass, double moment, point_t position) {
    const edn_body body = add_empty_body(world, ED_DYNAMIC, position);
    edn_body_set_mass(world, body, (float)mass);
    edn_body_set_inertia(world, body, inertia_diagonal(angular_splat((float)moment)));
    return body;
}

// A body and the hinge or the slider that it is on.
typedef struct wheel {
    edn_body body;
    edn_joint joint;
} wheel_t;

static inline wheel_t add_wheel_on(edn_world *world, edn_body carrier, double moment, double x) {
    const edn_body body = add_mass(world, 1, moment, place(x, 0, 0));
    return (wheel_t){body, add_joint(world, ED_JOINT_HINGE, carrier, body, place(x, 0, 0))};
}

static inline wheel_t add_wheel(edn_world *world, double moment, double x) {
    return add_wheel_on(world, THE_WORLD, moment, x);
}

// It slides up and down.
static inline wheel_t add_rack(edn_world *world, double mass, double x) {
    const edn_body body = add_mass(world, mass, mass, place(x, 0, 0));
    return (wheel_t){body, add_joint(world, ED_JOINT_SLIDER, THE_WORLD, body, place(x, 0, 0))};
}

static inline edn_gear_def make_gear_def(edn_joint a, edn_joint b, double ratio) {
    edn_gear_def def;
    edn_gear_def_init(&def);
    def.joint_a = a;
    def.joint_b = b;
    def.ratio = (float)ratio;
    return def;
}

static inline edn_joint add_gear(edn_world *world, wheel_t a, wheel_t b, double ratio) {
    const edn_gear_def def = make_gear_def(a.joint, b.joint, ratio);
    return edn_gear_create(world, &def);
}

static inline void drive(edn_world *world, wheel_t wheel, double speed, double max_torque) {
    edn_joint_set_motor(world, wheel.joint, ED_AXIS_ANGLE, motor_of(speed, max_torque));
}

static inline double travel_of(const edn_world *world, edn_joint joint) {
    return edn_joint_get_position(world, joint, ED_AXIS_TRAVEL);
}

// Each body hangs by its origin from a pulley 5 m above it. The world's end is at its pulley.
static inline edn_pulley_def make_pulley_def(const edn_world *world, edn_body a, edn_body b) {
    edn_pulley_def def;
    edn_pulley_def_init(&def);
    def.body_a = a;
    def.body_b = b;
    def.anchor_b = edn_body_get_position(world, b);
    def.pulley_b = point_add(def.anchor_b, xyz(0, 5, 0));
    def.anchor = a.id ? edn_body_get_position(world, a) : def.pulley_b;
    def.pulley_a = a.id ? point_add(def.anchor, xyz(0, 5, 0)) : def.pulley_b;
    return def;
}

static inline edn_joint add_pulley(edn_world *world, edn_body a, edn_body b) {
    const edn_pulley_def def = make_pulley_def(world, a, b);
    return edn_pulley_create(world, &def);
}

static inline edn_pulley_def pulley_def_of(const edn_world *world, edn_joint pulley) {
    edn_pulley_def def;
    edn_pulley_def_init(&def);
    edn_pulley_get_def(world, pulley, &def);
    return def;
}

// Returns by how much a rope is longer than it should be, or minus its slack.
static inline double stretch_of(const edn_world *world, edn_joint pulley) {
    const edn_pulley_def def = pulley_def_of(world, pulley);
    return vec_length(point_sub(def.anchor, def.pulley_a)) +
           def.ratio * vec_length(point_sub(def.anchor_b, def.pulley_b)) - def.length;
}

// Returns the kinetic and the gravitational energy of some bodies.
static inline double energy_of(const edn_world *world, const edn_body *bodies, size_t count) {
    double energy = 0;
    for (size_t i = 0; i < count; ++i) {
        const double speed = speed_of(world, bodies[i]);
        const double height = -edn_world_get_gravity(world).y * y_of(world, bodies[i]);
        energy += edn_body_get_mass(world, bodies[i]) * (speed * speed / 2 + height) +
                  angular_dot(angular_momentum_of(world, bodies[i]),
                              edn_body_get_angular_velocity(world, bodies[i])) /
                      2;
    }
    return energy;
}

// Returns the angular momentum of some bodies about the origin.
static inline angular_t momentum_of(const edn_world *world, const edn_body *bodies, size_t count) {
    angular_t sum = angular_splat(0);
    for (size_t i = 0; i < count; ++i) {
        const vec_t linear =
            vec_scale(edn_body_get_velocity(world, bodies[i]), edn_body_get_mass(world, bodies[i]));
        sum = angular_add(angular_add(sum, angular_momentum_of(world, bodies[i])),
                          vec_cross(point_to_vec(edn_body_get_position(world, bodies[i])), linear));
    }
    return sum;
}

static inline void assert_joint_event(const edn_world *world, size_t index, edn_joint joint,
                                      ed_joint_event_type type) {
    size_t count = 0;
    const edn_joint_event *events = edn_world_get_joint_events(world, &count);
    assert_true(index < count);
    assert_same(events[index].joint, joint);
    assert_int_equal(events[index].type, type);
    assert_false(edn_joint_is_valid(world, joint));
}

static inline size_t joint_event_count(const edn_world *world) {
    size_t count = 0;
    edn_world_get_joint_events(world, &count);
    return count;
}
