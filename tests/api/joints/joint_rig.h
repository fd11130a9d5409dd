// A body on one joint to the world, or on two equal joints to a heavy dynamic base. The second of those
// closes a loop, so the iterative kernels solve it. Each joint gets an equal share of a spring or of
// friction.
#pragma once

#include "joint_builders.h"

enum { LONE = 1, LOOPED = 2 };

typedef struct rig {
    edn_world *world;
    edn_body body;
    edn_joint joints[LOOPED];
    int count;
} rig_t;

#define FOR_EACH_RIG(count)                                                                                  \
    for (int count = LONE; (count) <= LOOPED; ++(count)) // NOLINT(bugprone-macro-parentheses)

// The joints are at the origin.
static inline rig_t rig_make(edn_world *world, ed_joint_type type, edn_body body, int count) {
    rig_t rig = {.world = world, .body = body, .count = count};
    edn_body base = THE_WORLD;
    if (count == LOOPED) {
        base = add_body(world, ED_DYNAMIC, cube(10), place(0, 0, 0));
        edn_body_set_mass(world, base, 1e5F);
        edn_body_set_gravity_scale(world, base, 0);
        hang(world, ED_JOINT_FIXED, base);
    }
    for (int i = 0; i < count; ++i)
        rig.joints[i] = add_joint(world, type, base, body, place(0, 0, 0));
    return rig;
}

#define SHARE_SPRING(drive, count)                                                                           \
    ((drive).frequency /= sqrtf((float)(count)), (drive).damping_ratio /= sqrtf((float)(count)),             \
     (drive).stiffness /= (float)(count), (drive).damping /= (float)(count))

static inline void rig_turn(const rig_t *rig, edn_rotation_drive drive) {
    SHARE_SPRING(drive, rig->count);
    drive.max_torque /= (float)rig->count;
    for (int i = 0; i < rig->count; ++i)
        edn_joint_set_rotation_drive(rig->world, rig->joints[i], drive);
}

static inline void rig_pull(const rig_t *rig, edn_position_drive drive) {
    SHARE_SPRING(drive, rig->count);
    drive.max_force /= (float)rig->count;
    for (int i = 0; i < rig->count; ++i)
        edn_joint_set_position_drive(rig->world, rig->joints[i], drive);
}

static inline void rig_rub(const rig_t *rig, float force, float torque) {
    const ed_joint_friction friction = {.max_force = force / (float)rig->count,
                                        .max_torque = torque / (float)rig->count};
    for (int i = 0; i < rig->count; ++i)
        edn_joint_set_friction(rig->world, rig->joints[i], friction);
}

static inline void rig_limit(const rig_t *rig, ed_joint_axis axis, ed_joint_limit limit) {
    for (int i = 0; i < rig->count; ++i)
        edn_joint_set_limit(rig->world, rig->joints[i], axis, limit);
}

static inline angular_t rig_torque(const rig_t *rig) {
    angular_t sum = angular_splat(0);
    for (int i = 0; i < rig->count; ++i)
        sum = angular_add(sum, edn_joint_get_torque(rig->world, rig->joints[i]));
    return sum;
}

// Adds a bar of 2 kg that reaches 0.6 m along x from the origin.
static inline edn_body add_bar(edn_world *world) {
    const edn_body bar = add_body(world, ED_DYNAMIC, box(0.6, 0.1, 0.08), place(0.3, 0, 0));
    edn_body_set_mass(world, bar, 2);
    return bar;
}

// The bar's moment about z through the origin, which is its greatest.
#define BAR_MOMENT (2 * (0.36 + 0.01) / 12 + 2 * 0.09)

// Gives a body a spin about the origin.
static inline void swing_about_origin(edn_world *world, edn_body body, angular_t spin) {
    edn_body_set_angular_velocity(world, body, spin);
    edn_body_set_velocity(world, body, angular_cross(spin, point_to_vec(edn_body_get_position(world, body))));
}

static inline double energy_of(const edn_world *world, edn_body body) {
    return (edn_body_get_mass(world, body) * pow(speed_of(world, body), 2) +
            angular_dot(edn_body_get_angular_velocity(world, body), angular_momentum_of(world, body))) /
           2;
}
