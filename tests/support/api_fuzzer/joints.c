// The API fuzzer's operations on joints, and their limits, motors, springs and drives.
#include "support/api_fuzzer/operations.h"
#include "support/scenes/random_joints.h"

enum { MOST_JOINTS = 3, AXIS_CHOICES = ED_AXIS_STEERING + 1 };

static op_result_t create_joint(api_fuzzer_t *fuzzer, edn_body body) {
    if (edn_body_get_joints(fuzzer->world, body, NULL, 0) >= MOST_JOINTS) return OP_READ;
    const edn_body other = one_in(fuzzer, 4) ? (edn_body){0} : some_body(fuzzer);
    const point_t position = edn_body_get_position(fuzzer->world, body);
    const point_t anchor = point_add(position, some_vector(fuzzer, 1, 1e5F));
    edn_joint_def def = one_in(fuzzer, 2) ? make_joint_def(ED_JOINT_BALL, body, other, anchor)
                                          : make_joint_def(ED_JOINT_HINGE, other, body, anchor);
    if (!one_in(fuzzer, 4)) def.type = (ed_joint_type)some_choice(fuzzer, ED_JOINT_CONFIGURABLE + 1);
    def.collide_connected = one_in(fuzzer, 2);
    def.anchor_b = position;
    if (one_in(fuzzer, 3)) def.direction = some_vector(fuzzer, 1, 1e30F);
    if (one_in(fuzzer, 6)) def.break_force = some_amount(fuzzer, 2e4F, 1e-30F, FLT_MAX);
    def.use_frames = one_in(fuzzer, 6);
    if (def.use_frames) {
        def.frame_a = some_transform(fuzzer);
        def.frame_b = some_transform(fuzzer);
    }
    const edn_joint joint = edn_joint_create(fuzzer->world, some_def(fuzzer, &def));
    see_whole(fuzzer, joint.id);
    return made(joint.id);
}

// Picks an axis, which is usually a free one.
static ed_joint_axis some_axis(api_fuzzer_t *fuzzer, edn_joint joint) {
    uint32_t axis = below(fuzzer, AXIS_CHOICES);
    if (injects_fault(fuzzer)) return (ed_joint_axis)some_choice(fuzzer, AXIS_CHOICES);
    for (int i = 0; i < AXIS_CHOICES; ++i, axis = (axis + 1) % AXIS_CHOICES) {
        if (edn_joint_is_axis_free(fuzzer->world, joint, (ed_joint_axis)axis)) return (ed_joint_axis)axis;
    }
    return ED_AXIS_ANGLE;
}

static op_result_t set_limit(api_fuzzer_t *fuzzer, edn_joint joint, ed_joint_axis axis) {
    ed_joint_limit limit = {.min = some_amount(fuzzer, -0.3F, -1e9F, 0)};
    limit.max = one_in(fuzzer, 4) ? INFINITY : some_amount(fuzzer, 0.3F, 0, 1e9F);
    if (one_in(fuzzer, 2)) limit.stiffness = some_amount(fuzzer, 1e4F, 0, 9e14F);
    limit.damping = some_amount(fuzzer, 10, 0, 9e14F);
    if (axis >= ED_AXIS_SWING_X && axis <= ED_AXIS_SWING_Z && limit.max <= 1 && one_in(fuzzer, 2))
        limit.second_max = limit.max * some_amount(fuzzer, 1, 0.011F, 3);
    limit.reserved[0] = injects_fault(fuzzer);
    return did(edn_joint_set_limit(fuzzer->world, joint, axis, limit));
}

static op_result_t set_motor(api_fuzzer_t *fuzzer, edn_joint joint, ed_joint_axis axis) {
    ed_joint_motor motor = {.speed = some_amount(fuzzer, 2, -ED_MAX_SPEED, ED_MAX_SPEED)};
    motor.max_force = some_amount(fuzzer, 2000, 0, INFINITY);
    return did(edn_joint_set_motor(fuzzer->world, joint, axis, motor));
}

static op_result_t set_spring(api_fuzzer_t *fuzzer, edn_joint joint, ed_joint_axis axis) {
    ed_joint_spring spring = {.mode = (ed_force_mode)some_choice(fuzzer, 2)};
    const float most = spring.mode == ED_FORCE ? 9e14F : 9e11F;
    spring.stiffness = some_amount(fuzzer, 300, 0, most);
    spring.damping = some_amount(fuzzer, 10, 0, most);
    spring.target = some_amount(fuzzer, 0.5F, -1e9F, 1e9F);
    spring.target_speed = some_amount(fuzzer, 0.5F, -ED_MAX_SPEED, ED_MAX_SPEED);
    if (one_in(fuzzer, 2)) spring.max_force = some_amount(fuzzer, 1000, 0, INFINITY);
    return did(edn_joint_set_spring(fuzzer->world, joint, axis, spring));
}

// The spring of either kind of drive, by its frequency or by its stiffness.
static edn_position_drive some_drive_spring(api_fuzzer_t *fuzzer) {
    edn_position_drive drive = {.reserved = {injects_fault(fuzzer)}};
    const bool has_frequency = one_in(fuzzer, 2);
    if (has_frequency) {
        drive.frequency = some_amount(fuzzer, 3, 1e-30F, 1e5F);
        drive.damping_ratio = some_amount(fuzzer, 1, 0, 1e4F);
    }
    if (!has_frequency || injects_fault(fuzzer)) {
        drive.stiffness = some_amount(fuzzer, 300, 0, 9e14F);
        drive.damping = some_amount(fuzzer, 10, 0, 9e14F);
    }
    if (one_in(fuzzer, 2)) drive.max_force = some_amount(fuzzer, 1000, 0, INFINITY);
    return drive;
}

static op_result_t set_rotation_drive(api_fuzzer_t *fuzzer, edn_joint joint) {
    const edn_position_drive spring = some_drive_spring(fuzzer);
    edn_rotation_drive drive = {.rotation = some_rotation(fuzzer),
                                .frequency = spring.frequency,
                                .damping_ratio = spring.damping_ratio,
                                .stiffness = spring.stiffness,
                                .damping = spring.damping,
                                .max_torque = spring.max_force,
                                .reserved = {spring.reserved[0]}};
    drive.angular_velocity = some_spin(fuzzer, 1, ED_MAX_SPEED);
    return did(edn_joint_set_rotation_drive(fuzzer->world, joint, drive));
}

static op_result_t set_position_drive(api_fuzzer_t *fuzzer, edn_joint joint) {
    edn_position_drive drive = some_drive_spring(fuzzer);
    drive.position = some_vector(fuzzer, 1, ED_MAX_SIZE);
    drive.velocity = some_vector(fuzzer, 1, ED_MAX_SPEED);
    return did(edn_joint_set_position_drive(fuzzer->world, joint, drive));
}

static op_result_t set_friction(api_fuzzer_t *fuzzer, edn_joint joint) {
    ed_joint_friction friction = {0};
    if (one_in(fuzzer, 2)) friction.max_force = some_amount(fuzzer, 1000, 0, INFINITY);
    if (!one_in(fuzzer, 3)) friction.max_torque = some_amount(fuzzer, 100, 0, INFINITY);
    return did(edn_joint_set_friction(fuzzer->world, joint, friction));
}

static op_result_t read_joint(api_fuzzer_t *fuzzer, edn_joint joint, ed_joint_axis axis) {
    const edn_world *world = fuzzer->world;
    edn_joint_def def;
    edn_joint_def_init(&def);
    edn_joint_get_def(world, joint, some_def(fuzzer, &def));
    SEE(fuzzer, transform_t, def.frame_b);
    see_whole(fuzzer, edn_joint_is_valid(world, joint));
    see_whole(fuzzer, edn_joint_get_type(world, joint));
    see_whole(fuzzer, edn_joint_get_body_a(world, joint).id);
    see_whole(fuzzer, edn_joint_get_body_b(world, joint).id);
    see_whole(fuzzer, edn_joint_get_user_data(world, joint));
    see_point(fuzzer, edn_joint_get_anchor_a(world, joint));
    see_point(fuzzer, edn_joint_get_anchor_b(world, joint));
    SEE(fuzzer, vec_t, edn_joint_get_force(world, joint));
    SEE(fuzzer, angular_t, edn_joint_get_torque(world, joint));
    SEE(fuzzer, float, edn_joint_get_break_force(world, joint));
    SEE(fuzzer, float, edn_joint_get_break_torque(world, joint));
    SEE(fuzzer, float, edn_joint_get_limit(world, joint, axis).max);
    SEE(fuzzer, float, edn_joint_get_motor(world, joint, axis).speed);
    SEE(fuzzer, float, edn_joint_get_spring(world, joint, axis).target);
    SEE(fuzzer, float, edn_joint_get_position(world, joint, axis));
    SEE(fuzzer, float, edn_joint_get_speed(world, joint, axis));
    SEE(fuzzer, rot_t, edn_joint_get_rotation_drive(world, joint).rotation);
    SEE(fuzzer, vec_t, edn_joint_get_position_drive(world, joint).position);
    SEE(fuzzer, float, edn_joint_get_friction(world, joint).max_torque);
    see_whole(fuzzer, edn_joint_is_axis_held(world, joint, axis));
    return OP_READ;
}

static op_result_t change_joint(api_fuzzer_t *fuzzer, edn_joint joint) {
    edn_world *world = fuzzer->world;
    const ed_joint_axis axis = some_axis(fuzzer, joint);
    const float strength = some_amount(fuzzer, 2e4F, 1e-30F, INFINITY);
    switch (below(fuzzer, 19)) {
    case 0: return did(edn_joint_destroy(world, joint));
    case 1: return did(edn_joint_set_user_data(world, joint, below(fuzzer, 100)));
    case 2: return did(edn_joint_set_break_force(world, joint, strength));
    case 3: return did(edn_joint_set_break_torque(world, joint, strength));
    case 4: return set_limit(fuzzer, joint, axis);
    case 5: return set_motor(fuzzer, joint, axis);
    case 6: return set_spring(fuzzer, joint, axis);
    case 7:
    case 8: return read_joint(fuzzer, joint, axis);
    case 9: return set_rotation_drive(fuzzer, joint);
    case 10: return set_position_drive(fuzzer, joint);
    case 11: return set_friction(fuzzer, joint);
    case 12: return did(edn_joint_set_frame_a(world, joint, some_pose(fuzzer)));
    case 13: return did(edn_joint_set_frame_b(world, joint, some_pose(fuzzer)));
    default:
        return did(
            change_joint_at_random(world, joint, some_amount(fuzzer, 1, 1e-30F, 1e6F), &fuzzer->random));
    }
}

op_result_t fuzz_joints(api_fuzzer_t *fuzzer, edn_body body) {
    edn_joint joints[MOST_BODIES];
    const size_t count = min_u32(edn_world_get_joints(fuzzer->world, joints, MOST_BODIES), MOST_BODIES);
    if (!count || one_in(fuzzer, 4)) return create_joint(fuzzer, body);
    return change_joint(fuzzer, (edn_joint){some_handle(fuzzer, joints[below(fuzzer, count)].id)});
}
