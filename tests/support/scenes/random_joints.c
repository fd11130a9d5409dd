#include "support/scenes/random_joints.h"

#include "world/joint_setup.h"

static bool one_in(random_t *random, uint32_t count) {
    return random_below(random, count) == 0;
}

static ed_joint_limit some_limit(float position, float scale, random_t *random) {
    const float room = one_in(random, 3) ? 0 : scale * random_between(random, 0, 0.1);
    const float middle = one_in(random, 3) ? 0 : clamp_float(position, -1e6F, 1e6F);
    const float stiffness = one_in(random, 3) ? 1e4F * scale : 0;
    if (one_in(random, 8)) return (ed_joint_limit){.min = -INFINITY, .max = INFINITY};
    return (ed_joint_limit){
        .min = middle - room, .max = middle + room, .stiffness = stiffness, .damping = scale};
}

static ed_joint_spring some_spring(float scale, random_t *random) {
    ed_joint_spring spring = {.stiffness = 300 * scale, .target_speed = scale};
    spring.damping = one_in(random, 2) ? 10 * scale : 0;
    spring.target = scale * random_between(random, -1, 1);
    spring.max_force = one_in(random, 2) ? 100 * scale : 0;
    spring.mode = one_in(random, 2) ? ED_FORCE : ED_ACCELERATION;
    return one_in(random, 8) ? (ed_joint_spring){0} : spring;
}

// Sets a drive or friction that the joint's type can have.
static ed_status set_some_drive(edn_world *world, edn_joint joint, float scale, random_t *random) {
    const ed_joint_type type = edn_joint_get_type(world, joint);
    const float bound = one_in(random, 2) ? 200 * scale : 0;
    const float frequency = one_in(random, 8) ? 0 : random_between(random, 0.2, 3);
    if (one_in(random, 3)) {
        const ed_joint_friction friction = {
            .max_force = joint_type_takes_drive(type, false, true) ? bound : 0,
            .max_torque = joint_type_takes_drive(type, true, true) ? 50 * scale : 0};
        return edn_joint_set_friction(world, joint, friction);
    }
    if (!joint_type_takes_drive(type, true, false) ||
        (joint_type_takes_drive(type, false, false) && one_in(random, 2))) {
        const edn_position_drive drive = {.position = random_vec(random, -0.3, 0.3),
                                          .frequency = frequency,
                                          .damping_ratio = frequency / 3,
                                          .max_force = bound};
        return edn_joint_set_position_drive(world, joint, drive);
    }
    const edn_rotation_drive drive = {.rotation = random_rot(random),
                                      .angular_velocity = about_z(scale),
                                      .frequency = frequency,
                                      .damping_ratio = frequency / 3,
                                      .max_torque = bound};
    return edn_joint_set_rotation_drive(world, joint, drive);
}

ed_status change_joint_at_random(edn_world *world, edn_joint joint, float scale, random_t *random) {
    const uint32_t free_axes = joint_free_axes(edn_joint_get_type(world, joint));
    if (one_in(random, 4)) return set_some_drive(world, joint, scale, random);
    if (!free_axes || one_in(random, 10)) {
        return (one_in(random, 2) ? edn_joint_set_break_force : edn_joint_set_break_torque)(world, joint,
                                                                                            5000 * scale);
    }
    ed_joint_axis axis = ED_AXIS_X;
    do
        axis = (ed_joint_axis)random_below(random, AXIS_COUNT);
    while (!axis_is_in(free_axes, axis));
    const ed_joint_motor motor = {.speed = 2 * scale, .max_force = one_in(random, 8) ? 0 : 500 * scale};
    const float position = edn_joint_get_position(world, joint, axis);
    switch (random_below(random, 4)) {
    case 0: return edn_joint_set_motor(world, joint, axis, motor);
    case 1: return edn_joint_set_spring(world, joint, axis, some_spring(scale, random));
    default: break;
    }
    ed_joint_limit limit = some_limit(position, scale, random);
    if (axis_is_in(SWING_AXES, axis) && limit.max < 1 && one_in(random, 2)) limit.second_max = 2 * limit.max;
    return edn_joint_set_limit(world, joint, axis, limit);
}

void add_random_joint(edn_world *world, edn_body body, edn_body other, random_t *random) {
    const ed_joint_type type = (ed_joint_type)random_below(random, ED_JOINT_CONFIGURABLE + 1);
    const point_t position = edn_body_get_position(world, body);
    edn_joint_def def = make_joint_def(type, other, body, point_add(position, xyz(0.1, -0.5, 0)));
    def.anchor_b = position;
    def.collide_connected = true;
    const edn_joint joint = edn_joint_create(world, &def);
    assert_true(joint.id);
    for (uint32_t count = random_below(random, 6); count > 0; --count)
        change_joint_at_random(world, joint, 1, random);
}
