// Gears, racks and pulleys. They are joints, so the functions of joint.h destroy them, read their forces and
// set their break limits. docs/gears.md is the manual.
#ifndef EIDER_2D_GEAR_H
#define EIDER_2D_GEAR_H

#include "joint.h"

ED_BEGIN_DECLS

// ---- Gears and racks

// A gear makes one hinge or slider move by a ratio times another, from where they are when it is created.
// Between a hinge and a slider it is a rack and pinion.
typedef struct ed2_gear_def {
    ed_def_header header;
    ed2_joint joint_a;
    ed2_joint joint_b;
    float ratio;            // joint b's movement over joint a's, in radians or metres; not zero; 1
    float break_force;      // N, along a slider; INFINITY
    float break_torque;     // N m, about a hinge; INFINITY
    bool collide_connected; // whether the two geared bodies' shapes still collide; false
    uint64_t user_data;
} ed2_gear_def;

ED_API void ed2_gear_def_init_sized(ed2_gear_def *def, size_t size);

static inline void ed2_gear_def_init(ed2_gear_def *def) {
    ed2_gear_def_init_sized(def, sizeof *def);
}

// The gear goes with either of its joints, and is then reported as ED_JOINT_JOINT_DESTROYED.
ED_API ed2_joint ed2_gear_create(ed2_world *world, const ed2_gear_def *def);

// Fills `def`, which must have been through its init function.
ED_API ed_status ed2_gear_get_def(const ed2_world *world, ed2_joint gear, ed2_gear_def *def);

// The new ratio applies to the movement from here on.
ED_API ed_status ed2_gear_set_ratio(ed2_world *world, ed2_joint gear, float ratio);

// ---- Pulleys

// A rope runs from body a over two pulleys to body b. The span from `anchor` to `pulley_a`, plus `ratio`
// times that from `anchor_b` to `pulley_b`, is at most `length`. The rope pulls, and goes slack.
typedef struct ed2_pulley_def {
    ed_def_header header;
    ed2_body body_a; // either body may be the null handle, for the world
    ed2_body body_b;
    ed2_body carrier;       // the body that both pulleys are on; null, for the world
    ed2_point anchor;       // on body a; all four points are in the world
    ed2_point anchor_b;     // on body b
    ed2_point pulley_a;     // where the rope from body a meets its pulley
    ed2_point pulley_b;     // where the rope from body b meets its pulley
    float ratio;            // the falls of rope that hold body b, as in a block and tackle; 1
    float length;           // m; 0, for a rope that is just taut
    float winch_speed;      // m/s at which the rope is paid out, or wound in if negative; 0
    float winch_force;      // N; a greater tension pulls rope out; INFINITY
    float break_force;      // N, on body b; INFINITY
    bool collide_connected; // whether the two bodies' shapes still collide; false
    uint64_t user_data;
} ed2_pulley_def;

ED_API void ed2_pulley_def_init_sized(ed2_pulley_def *def, size_t size);

static inline void ed2_pulley_def_init(ed2_pulley_def *def) {
    ed2_pulley_def_init_sized(def, sizeof *def);
}

ED_API ed2_joint ed2_pulley_create(ed2_world *world, const ed2_pulley_def *def);

// Fills `def` with the present points and length. It must have been through its init function.
ED_API ed_status ed2_pulley_get_def(const ed2_world *world, ed2_joint pulley, ed2_pulley_def *def);

// Sets the rope's length at once, or with 0 makes it just taut. Bodies that it no longer reaches are drawn
// in, and gain no speed.
ED_API ed_status ed2_pulley_set_length(ed2_world *world, ed2_joint pulley, float length);

// Sets `winch_speed` and `winch_force`. A change wakes the bodies, and setting the same values again does
// not.
ED_API ed_status ed2_pulley_set_winch(ed2_world *world, ed2_joint pulley, float speed, float max_force);

ED_END_DECLS

#endif
