// Bad input to joints. The fixture's joint is a ball joint.
#include "support/errors.h"

#define WORLD error_fixture.world
#define JOINT error_fixture.joint

#define assert_def_refused(joint_type, field, value, status, argument)                                       \
    do {                                                                                                     \
        edn_joint_def def =                                                                                  \
            make_joint_def(joint_type, error_fixture.body, error_fixture.other, place(0, 0, 0));             \
        def.use_frames = (joint_type) == ED_JOINT_CONFIGURABLE;                                              \
        def.field = value;                                                                                   \
        assert_zero_result(edn_joint_create(WORLD, &def).id, status, argument);                              \
    } while (0)

#define assert_part_refused(part, field, value, status)                                                      \
    assert_refused(edn_joint_set_##part(WORLD, JOINT, ED_AXIS_ANGLE, (ed_joint_##part){.field = (value)}),   \
                   status, #part "." #field)

static void bad_definitions_are_refused(void **state) {
    (void)state;
    assert_def_refused(ED_JOINT_SLIDER, body_b, error_fixture.body, ED_ERROR_SAME_BODY, "body_b");
    assert_def_refused(ED_JOINT_SLIDER, direction, vec_splat(0), ED_ERROR_ZERO_VECTOR, "direction");
    assert_def_refused(ED_JOINT_WHEEL, direction.x, NAN, ED_ERROR_NOT_FINITE, "direction");
    assert_def_refused(ED_JOINT_DISTANCE, anchor_b.x, NAN, ED_ERROR_NOT_FINITE, "anchor_b");
    assert_def_refused(ED_JOINT_DISTANCE, anchor_b.x, 1e8, ED_ERROR_OUT_OF_RANGE, "anchor_b");
    assert_def_refused(ED_JOINT_FIXED, break_force, 0, ED_ERROR_NOT_POSITIVE, "break_force");
    assert_def_refused(ED_JOINT_FIXED, break_torque, NAN, ED_ERROR_NOT_FINITE, "break_torque");
    assert_def_refused(ED_JOINT_CONFIGURABLE, frame_a.rotation, (rot_t){0}, ED_ERROR_BAD_ROTATION, "frame_a");
    assert_def_refused(ED_JOINT_CONFIGURABLE, frame_b.position.y, 1e8F, ED_ERROR_OUT_OF_RANGE, "frame_b");
    if (DIM == 3)
        assert_def_refused(ED_JOINT_WHEEL, direction, xyz(0, 0, 2), ED_ERROR_ZERO_VECTOR, "across its axis");
}

static void bad_settings_are_refused(void **state) {
    (void)state;
    assert_part_refused(limit, min, 1, ED_ERROR_LIMITS_REVERSED);
    assert_part_refused(limit, min, NAN, ED_ERROR_NOT_FINITE);
    assert_part_refused(limit, min, INFINITY, ED_ERROR_NOT_FINITE);
    assert_part_refused(limit, max, NAN, ED_ERROR_NOT_FINITE);
    assert_part_refused(limit, stiffness, -1, ED_ERROR_OUT_OF_RANGE);
    assert_part_refused(limit, damping, INFINITY, ED_ERROR_NOT_FINITE);
    assert_part_refused(motor, speed, 1e9F, ED_ERROR_OUT_OF_RANGE);
    assert_part_refused(motor, max_force, -1, ED_ERROR_OUT_OF_RANGE);
    assert_part_refused(spring, stiffness, -1, ED_ERROR_OUT_OF_RANGE);
    assert_part_refused(spring, damping, NAN, ED_ERROR_NOT_FINITE);
    assert_part_refused(spring, target, INFINITY, ED_ERROR_NOT_FINITE);
    assert_part_refused(spring, target_speed, NAN, ED_ERROR_NOT_FINITE);
    assert_part_refused(spring, max_force, -1, ED_ERROR_OUT_OF_RANGE);
    assert_part_refused(spring, mode, ED_IMPULSE, ED_ERROR_OUT_OF_RANGE);
    assert_refused(edn_joint_set_motor(WORLD, JOINT, ED_AXIS_ANGLE, (ed_joint_motor){.reserved = {0, 1}}),
                   ED_ERROR_OUT_OF_RANGE, "reserved");
    assert_refused(edn_joint_set_break_force(WORLD, JOINT, -1), ED_ERROR_NOT_POSITIVE, "force");
    assert_refused(edn_joint_set_break_torque(WORLD, JOINT, NAN), ED_ERROR_NOT_FINITE, "torque");
}

static void an_axis_must_exist_and_be_free(void **state) {
    (void)state;
    const ed_joint_limit negative = {.min = -2, .max = -1};
    assert_refused(edn_joint_set_limit(WORLD, JOINT, ED_AXIS_TRAVEL, negative), ED_ERROR_WRONG_AXIS,
                   "ball joint");
    assert_refused(edn_joint_set_limit(WORLD, JOINT, (ed_joint_axis)40, negative), ED_ERROR_OUT_OF_RANGE,
                   "axis");
    assert_refused(edn_joint_set_limit(WORLD, JOINT, ED_AXIS_SWING, negative),
                   DIM == 3 ? ED_ERROR_OUT_OF_RANGE : ED_ERROR_WRONG_AXIS,
                   DIM == 3 ? "never negative" : "only 3D");
    assert_zero_result(edn_joint_get_motor(WORLD, JOINT, ED_AXIS_DISTANCE).speed, ED_ERROR_WRONG_AXIS,
                       "DISTANCE");
    assert_zero_result(edn_joint_get_position(WORLD, JOINT, (ed_joint_axis)-1), ED_ERROR_OUT_OF_RANGE,
                       "axis");
}

#define assert_turn_refused(status, cause, ...)                                                              \
    assert_refused(edn_joint_set_rotation_drive(WORLD, JOINT, (edn_rotation_drive){__VA_ARGS__}), status,    \
                   cause)

static void bad_drives_are_refused(void **state) {
    (void)state;
    const rot_t one = rot_identity();
    assert_turn_refused(ED_ERROR_BAD_ROTATION, "drive.rotation", .frequency = 1);
    assert_turn_refused(ED_ERROR_BAD_ROTATION, "drive.rotation", .rotation = rot_scale(one, 2),
                        .stiffness = 1);
    assert_turn_refused(ED_ERROR_NOT_FINITE, "drive.angular_velocity", .rotation = one,
                        .angular_velocity = about_z(NAN));
    assert_turn_refused(ED_ERROR_OUT_OF_RANGE, "drive.frequency", .rotation = one, .frequency = -1);
    assert_turn_refused(ED_ERROR_OUT_OF_RANGE, "drive.max_torque", .rotation = one, .max_torque = -1);
    assert_turn_refused(ED_ERROR_OUT_OF_RANGE, "both", .rotation = one, .frequency = 1, .damping = 1);
    assert_turn_refused(ED_ERROR_OUT_OF_RANGE, "no frequency", .rotation = one, .damping_ratio = 1);
    assert_turn_refused(ED_ERROR_OUT_OF_RANGE, "reserved", .rotation = one, .reserved = {0, 0, 0, 1});
    assert_refused(edn_joint_set_position_drive(WORLD, JOINT, (edn_position_drive){.position.x = 1e8F}),
                   ED_ERROR_OUT_OF_RANGE, "drive.position");
    assert_refused(edn_joint_set_position_drive(WORLD, JOINT, (edn_position_drive){.frequency = 1}),
                   ED_ERROR_WRONG_AXIS, "ball joint leaves no translation free");
    assert_refused(edn_joint_set_friction(WORLD, JOINT, (ed_joint_friction){.max_force = 1, .max_torque = 1}),
                   ED_ERROR_WRONG_AXIS, "friction.max_force");
    assert_refused(edn_joint_set_friction(WORLD, JOINT, (ed_joint_friction){.max_torque = NAN}),
                   ED_ERROR_NOT_FINITE, "friction.max_torque");
}

#define assert_cone_refused(axis, first, second, cause)                                                      \
    assert_refused(                                                                                          \
        edn_joint_set_limit(WORLD, JOINT, axis, (ed_joint_limit){.max = (first), .second_max = (second)}),   \
        ED_ERROR_OUT_OF_RANGE, cause)

static void bad_cones_and_frames_are_refused(void **state) {
    (void)state;
    assert_cone_refused(ED_AXIS_ANGLE, 1, 1, "only to a swing axis");
    if (DIM == 3) {
        assert_cone_refused(ED_AXIS_SWING, 1, 4, "limit.second_max");
        assert_cone_refused(ED_AXIS_SWING, INFINITY, 1, "no more than pi");
        assert_cone_refused(ED_AXIS_SWING, 0, 1, "times max");
    }
    assert_refused(edn_joint_set_frame_a(WORLD, JOINT, (pose_t){0}), ED_ERROR_BAD_ROTATION, "frame");
    assert_refused(edn_joint_set_frame_b(WORLD, JOINT, pose_at(NAN, 0, 0)), ED_ERROR_NOT_FINITE, "frame");
    assert_refused(edn_joint_set_frame_a(WORLD, JOINT, pose_at(1e8, 0, 0)), ED_ERROR_OUT_OF_RANGE,
                   "frame.position");
}

int test_joint_bad_input(void) {
    const struct CMUnitTest tests[] = {
        ERROR_TEST(bad_definitions_are_refused),      ERROR_TEST(bad_settings_are_refused),
        ERROR_TEST(an_axis_must_exist_and_be_free),   ERROR_TEST(bad_drives_are_refused),
        ERROR_TEST(bad_cones_and_frames_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
