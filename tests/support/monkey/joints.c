// Joints, and their limits, motors and springs.
#include "support/joinery.h"
#include "support/monkey/tricks.h"

enum { MOST_JOINTS = 3, AXIS_CHOICES = ED_AXIS_STEERING + 1 };

static deed_t create_joint(monkey_t *monkey, edn_body body) {
    if (edn_body_get_joints(monkey->world, body, NULL, 0) >= MOST_JOINTS) return DEED_LOOKED;
    const edn_body other = one_in(monkey, 4) ? (edn_body){0} : some_body(monkey);
    const point_t position = edn_body_get_position(monkey->world, body);
    const point_t anchor = point_add(position, some_vector(monkey, 1, 1e5F));
    edn_joint_def def = one_in(monkey, 2) ? rig_joint_def(ED_JOINT_BALL, body, other, anchor)
                                          : rig_joint_def(ED_JOINT_HINGE, other, body, anchor);
    if (!one_in(monkey, 4)) def.type = (ed_joint_type)some_choice(monkey, ED_JOINT_CONFIGURABLE + 1);
    def.collide_connected = one_in(monkey, 2);
    def.anchor_b = position;
    if (one_in(monkey, 3)) def.direction = some_vector(monkey, 1, 1e30F);
    if (one_in(monkey, 6)) def.break_force = some_amount(monkey, 2e4F, 1e-30F, FLT_MAX);
    def.use_frames = one_in(monkey, 6);
    if (def.use_frames) {
        def.frame_a = some_transform(monkey);
        def.frame_b = some_transform(monkey);
    }
    const edn_joint joint = edn_joint_create(monkey->world, some_def(monkey, &def));
    see_whole(monkey, joint.id);
    return made(joint.id);
}

// Mostly a free one.
static ed_joint_axis some_axis(monkey_t *monkey, edn_joint joint) {
    uint32_t axis = below(monkey, AXIS_CHOICES);
    if (slips(monkey)) return (ed_joint_axis)some_choice(monkey, AXIS_CHOICES);
    for (int i = 0; i < AXIS_CHOICES; ++i, axis = (axis + 1) % AXIS_CHOICES) {
        if (edn_joint_is_axis_free(monkey->world, joint, (ed_joint_axis)axis)) return (ed_joint_axis)axis;
    }
    return ED_AXIS_ANGLE;
}

static deed_t set_limit(monkey_t *monkey, edn_joint joint, ed_joint_axis axis) {
    ed_joint_limit limit = {.min = some_amount(monkey, -0.3F, -1e9F, 0)};
    limit.max = one_in(monkey, 4) ? INFINITY : some_amount(monkey, 0.3F, 0, 1e9F);
    if (one_in(monkey, 2)) limit.stiffness = some_amount(monkey, 1e4F, 0, 9e14F);
    limit.damping = some_amount(monkey, 10, 0, 9e14F);
    limit.reserved[0] = slips(monkey);
    return did(edn_joint_set_limit(monkey->world, joint, axis, limit));
}

static deed_t set_motor(monkey_t *monkey, edn_joint joint, ed_joint_axis axis) {
    ed_joint_motor motor = {.speed = some_amount(monkey, 2, -ED_MAX_SPEED, ED_MAX_SPEED)};
    motor.max_force = some_amount(monkey, 2000, 0, INFINITY);
    return did(edn_joint_set_motor(monkey->world, joint, axis, motor));
}

static deed_t set_spring(monkey_t *monkey, edn_joint joint, ed_joint_axis axis) {
    ed_joint_spring spring = {.mode = (ed_force_mode)some_choice(monkey, 2)};
    const float most = spring.mode == ED_FORCE ? 9e14F : 9e11F;
    spring.stiffness = some_amount(monkey, 300, 0, most);
    spring.damping = some_amount(monkey, 10, 0, most);
    spring.target = some_amount(monkey, 0.5F, -1e9F, 1e9F);
    spring.target_speed = some_amount(monkey, 0.5F, -ED_MAX_SPEED, ED_MAX_SPEED);
    if (one_in(monkey, 2)) spring.max_force = some_amount(monkey, 1000, 0, INFINITY);
    return did(edn_joint_set_spring(monkey->world, joint, axis, spring));
}

static deed_t read_joint(monkey_t *monkey, edn_joint joint, ed_joint_axis axis) {
    const edn_world *world = monkey->world;
    edn_joint_def def;
    edn_joint_def_init(&def);
    edn_joint_get_def(world, joint, some_def(monkey, &def));
    SEE(monkey, transform_t, def.frame_b);
    see_whole(monkey, edn_joint_is_valid(world, joint));
    see_whole(monkey, edn_joint_get_type(world, joint));
    see_whole(monkey, edn_joint_get_body_a(world, joint).id);
    see_whole(monkey, edn_joint_get_body_b(world, joint).id);
    see_whole(monkey, edn_joint_get_user_data(world, joint));
    see_point(monkey, edn_joint_get_anchor_a(world, joint));
    see_point(monkey, edn_joint_get_anchor_b(world, joint));
    SEE(monkey, vec_t, edn_joint_get_force(world, joint));
    SEE(monkey, angular_t, edn_joint_get_torque(world, joint));
    SEE(monkey, float, edn_joint_get_break_force(world, joint));
    SEE(monkey, float, edn_joint_get_break_torque(world, joint));
    SEE(monkey, float, edn_joint_get_limit(world, joint, axis).max);
    SEE(monkey, float, edn_joint_get_motor(world, joint, axis).speed);
    SEE(monkey, float, edn_joint_get_spring(world, joint, axis).target);
    SEE(monkey, float, edn_joint_get_position(world, joint, axis));
    SEE(monkey, float, edn_joint_get_speed(world, joint, axis));
    see_whole(monkey, edn_joint_is_axis_held(world, joint, axis));
    return DEED_LOOKED;
}

static deed_t change_joint(monkey_t *monkey, edn_joint joint) {
    edn_world *world = monkey->world;
    const ed_joint_axis axis = some_axis(monkey, joint);
    const float strength = some_amount(monkey, 2e4F, 1e-30F, INFINITY);
    switch (below(monkey, 14)) {
    case 0: return did(edn_joint_destroy(world, joint));
    case 1: return did(edn_joint_set_user_data(world, joint, below(monkey, 100)));
    case 2: return did(edn_joint_set_break_force(world, joint, strength));
    case 3: return did(edn_joint_set_break_torque(world, joint, strength));
    case 4: return set_limit(monkey, joint, axis);
    case 5: return set_motor(monkey, joint, axis);
    case 6: return set_spring(monkey, joint, axis);
    case 7:
    case 8: return read_joint(monkey, joint, axis);
    default: return did(joinery_change(world, joint, some_amount(monkey, 1, 1e-30F, 1e6F), &monkey->random));
    }
}

deed_t monkey_use_joints(monkey_t *monkey, edn_body body) {
    edn_joint joints[MOST_BODIES];
    const size_t count = min_u32(edn_world_get_joints(monkey->world, joints, MOST_BODIES), MOST_BODIES);
    if (!count || one_in(monkey, 4)) return create_joint(monkey, body);
    return change_joint(monkey, (edn_joint){some_handle(monkey, joints[below(monkey, count)].id)});
}
