// Builders of joints and their drives, for tests against closed forms.
#pragma once

#include "support/fixture.h"

#define THE_WORLD ((edn_body){0})

// Adds a ball of radius 0.1 m and this mass.
static inline edn_body add_bob(edn_world *world, double mass, point_t position) {
    const edn_body bob = add_body(world, ED_DYNAMIC, ball(0.1), position);
    edn_body_set_mass(world, bob, (float)mass);
    return bob;
}

static inline edn_body add_part(edn_world *world, edn_geometry geometry, point_t position, double mass) {
    edn_shape_def shape = make_shape_def(geometry);
    shape.filter.group = -1;
    const edn_body body = add_empty_body(world, ED_DYNAMIC, position);
    edn_shape_create(world, body, &shape);
    edn_body_set_mass(world, body, (float)mass);
    return body;
}

// A bob's moment of inertia per kilogram, about z through its centre.
#define BOB_GYRATION ((DIM == 3 ? 0.4 : 0.5) * 0.01)

// A distance joint's other end is at b's origin.
static inline edn_joint_def joint_def_to(const edn_world *world, ed_joint_type type, edn_body a, edn_body b,
                                         point_t anchor) {
    edn_joint_def def = make_joint_def(type, a, b, anchor);
    def.anchor_b = edn_body_get_position(world, b);
    return def;
}

static inline edn_joint add_joint(edn_world *world, ed_joint_type type, edn_body a, edn_body b,
                                  point_t anchor) {
    const edn_joint_def def = joint_def_to(world, type, a, b, anchor);
    return edn_joint_create(world, &def);
}

// Joins a body to the world at the origin.
static inline edn_joint hang(edn_world *world, ed_joint_type type, edn_body body) {
    return add_joint(world, type, THE_WORLD, body, place(0, 0, 0));
}

// The frames have nothing to do with where the bodies are, so the joint starts far apart.
static inline edn_joint join_with_random_frames(edn_world *world, random_t *random, ed_joint_type type,
                                                edn_body a, edn_body b) {
    edn_joint_def def = make_joint_def(type, a, b, place(0, 0, 0));
    def.use_frames = true;
    def.frame_a.position = random_vec(random, -1, 1);
    def.frame_a.rotation = random_rot(random);
    def.frame_b.position = random_vec(random, -0.5F, 0.5F);
    def.frame_b.rotation = random_rot(random);
    return edn_joint_create(world, &def);
}

static inline ed_joint_limit between(double min, double max) {
    return (ed_joint_limit){.min = (float)min, .max = (float)max};
}

static inline ed_joint_motor motor_of(double speed, double max_force) {
    return (ed_joint_motor){.speed = (float)speed, .max_force = (float)max_force};
}

static inline ed_joint_spring spring_of(double stiffness, double damping, double target) {
    return (ed_joint_spring){
        .stiffness = (float)stiffness, .damping = (float)damping, .target = (float)target};
}

static inline double angle_of(const edn_world *world, edn_joint joint) {
    return edn_joint_get_position(world, joint, ED_AXIS_ANGLE);
}

// Returns the joint's torque about z.
static inline double torque_of(const edn_world *world, edn_joint joint) {
    return angular_dot(edn_joint_get_torque(world, joint), about_z(1));
}

static inline void run_at(edn_world *world, int rate, double seconds) {
    for (long step = 0; step < lround(seconds * rate); ++step)
        edn_world_step(world, 1.0F / (float)rate);
}
