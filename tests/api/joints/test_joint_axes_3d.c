// The axes that only 3D has: cones, twists, and radial limits.
#include "joint_builders.h"

static edn_body add_limb(edn_world *world) {
    const edn_body limb = add_body(world, ED_DYNAMIC, box(0.1, 0.14, 0.6), place(0, 0, 0.3));
    edn_body_set_mass(world, limb, 2);
    return limb;
}

// The angle between a body's own axis and the world's.
static double swing_of(const edn_world *world, edn_body body, int axis) {
    return acosf(vec_at(rot_apply(edn_body_get_rotation(world, body), vec_axis(axis)), axis));
}

static void every_axis_reads_what_its_name_says(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_bob(world, 1, place(0, 0, 0));
    const edn_joint joint = hang(world, ED_JOINT_CONFIGURABLE, body);
    for (int i = 0; i < 3; ++i) {
        const rot_t twist = ed3_rot_from_axis_angle(vec_axis(i), -2.5F);
        const rot_t swing =
            ed3_rot_from_axis_angle(vec_add(vec_axis((i + 1) % 3), vec_axis((i + 2) % 3)), 1.9F);
        edn_body_teleport(world, body, place(3, -4, 12), rot_mul(swing, twist));
        const double shift = vec_at(xyz(3, -4, 12), i);
        assert_near(edn_joint_get_position(world, joint, ED_AXIS_X + i), shift, 1e-5);
        assert_near(edn_joint_get_position(world, joint, ED_AXIS_RADIAL_X + i), sqrt(169 - shift * shift),
                    1e-5);
        assert_near(edn_joint_get_position(world, joint, ED_AXIS_DISTANCE), 13, 1e-5);
        assert_near(edn_joint_get_position(world, joint, ED_AXIS_ANGULAR_X + i), -2.5, 1e-5);
        assert_near(edn_joint_get_position(world, joint, ED_AXIS_SWING_X + i), 1.9, 1e-5);
        assert_near(edn_joint_get_position(world, joint, ED_AXIS_ROTATION), 2 * acos(cos(1.25) * cos(0.95)),
                    1e-5);
    }
}

static void every_speed_is_the_rate_of_its_position(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body bodies[] = {add_bob(world, 1, place(-1, 0, 0)), add_bob(world, 1, place(1, 0.5, 0))};
    const edn_joint joint = add_joint(world, ED_JOINT_CONFIGURABLE, bodies[0], bodies[1], place(0, 1, 1));
    random_t random = {5};
    for (int i = 0; i < 2; ++i) {
        edn_body_set_velocity(world, bodies[i], random_vec(&random, -1, 1));
        edn_body_set_angular_velocity(world, bodies[i], random_angular(&random, 1));
    }
    step_world(world, 50);
    for (ed_joint_axis axis = ED_AXIS_X; axis <= ED_AXIS_ROTATION; ++axis) {
        const double before = edn_joint_get_position(world, joint, axis);
        edn_world_step(world, 0.005F);
        const double speed = edn_joint_get_speed(world, joint, axis);
        edn_world_step(world, 0.005F);
        assert_near((edn_joint_get_position(world, joint, axis) - before) / 0.01, speed, 0.002);
    }
}

static void a_cone_holds_a_limb_up_against_its_weight(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body limb = add_limb(world);
    const edn_joint joint = hang(world, ED_JOINT_BALL, limb);
    edn_joint_set_limit(world, joint, ED_AXIS_SWING, between(0, 0.7));
    step_world(world, 90);
    assert_near(swing_of(world, limb, 2), 0.7, 0.002);
    assert_angular_near(edn_joint_get_torque(world, joint), about(-6 * cos(0.7), 0, 0), 0.03);
}

static void a_flung_limb_stays_in_its_cone_and_its_twist_and_gains_no_energy(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body limb = add_limb(world);
    const edn_joint joint = hang(world, ED_JOINT_BALL, limb);
    edn_joint_set_limit(world, joint, ED_AXIS_SWING, between(0, 1.2));
    edn_joint_set_limit(world, joint, ED_AXIS_ANGLE, between(-0.3, 0.5));
    random_t random = {9};
    for (int fling = 0; fling < 20; ++fling) {
        // It starts from rest, with no energy left in a limit's spring.
        edn_body_set_angular_velocity(world, limb, angular_splat(0));
        edn_body_set_velocity(world, limb, vec_splat(0));
        step_world(world, 10);
        const angular_t spin = random_angular(&random, 12);
        edn_body_set_angular_velocity(world, limb, spin);
        edn_body_set_velocity(world, limb,
                              angular_cross(spin, point_to_vec(edn_body_get_position(world, limb))));
        const double energy =
            2 * pow(speed_of(world, limb), 2) + angular_dot(spin, angular_momentum_of(world, limb));
        for (int step = 0; step < 30; ++step) {
            step_world(world, 1);
            assert_at_most(swing_of(world, limb, 2), 1.22);
            assert_between(angle_of(world, joint), -0.33, 0.53);
        }
        assert_at_most(
            2 * pow(speed_of(world, limb), 2) +
                angular_dot(edn_body_get_angular_velocity(world, limb), angular_momentum_of(world, limb)),
            energy);
    }
}

// As glTF gives a hinge: locks on two angular axes, or a cone of no width.
static void a_configurable_hinge_turns_for_ever_about_any_axis(void **state) {
    for (int trial = 0; trial < 6; ++trial) {
        edn_world *world = fixture_open(state, GRAVITY);
        const int i = trial % 3;
        const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(0.3, 0.2, 0.4));
        const edn_joint joint = hang(world, ED_JOINT_CONFIGURABLE, body);
        edn_joint_set_limit(world, joint, ED_AXIS_DISTANCE, between(0, 0));
        for (int other = 1; other < 3; ++other) {
            edn_joint_set_limit(world, joint,
                                trial < 3 ? ED_AXIS_ANGULAR_X + (i + other) % 3 : ED_AXIS_SWING_X + i,
                                between(0, 0));
        }
        edn_joint_set_motor(world, joint, ED_AXIS_ANGULAR_X + i, motor_of(5, INFINITY));
        for (int step = 0; step < 180; ++step) {
            step_world(world, 1);
            assert_at_most(edn_joint_get_position(world, joint, ED_AXIS_SWING_X + i), 0.003);
            assert_at_most(edn_joint_get_position(world, joint, ED_AXIS_DISTANCE), 0.003);
        }
        assert_near(edn_joint_get_position(world, joint, ED_AXIS_ANGULAR_X + i), 15, 0.01);
        assert_rot_near(edn_body_get_rotation(world, body), ed3_rot_from_axis_angle(vec_axis(i), 15), 0.01);
    }
}

static void a_radial_limit_is_a_pipe(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body bob = add_bob(world, 2, place(0, 0, 0));
    const edn_joint joint = hang(world, ED_JOINT_CONFIGURABLE, bob);
    edn_joint_set_limit(world, joint, ED_AXIS_RADIAL_X, between(-INFINITY, 0.5));
    edn_body_set_velocity(world, bob, xyz(2, 0, 0));
    step_world(world, 120);
    assert_point_near(edn_body_get_position(world, bob), place(4, -0.5, 0), 0.002);
}

static void a_limit_on_rotation_holds_about_any_axis(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body bob = add_bob(world, 2, place(0, 0, 0));
    const edn_joint joint = hang(world, ED_JOINT_BALL, bob);
    edn_joint_set_limit(world, joint, ED_AXIS_ROTATION, between(0, 1));
    edn_body_set_angular_velocity(world, bob, about(2, -3, 6));
    step_world(world, 30);
    assert_rot_near(edn_body_get_rotation(world, bob), ed3_rot_from_axis_angle(xyz(2, -3, 6), 1), 0.002);
}

static void three_springs_turn_a_limb_to_a_pose(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body limb = add_limb(world);
    const edn_joint joint = hang(world, ED_JOINT_BALL, limb);
    const rot_t pose = ed3_rot_from_axis_angle(xyz(1, -2, 1.5), 1.1F);
    const vec_t parts = {pose.x, pose.y, pose.z};
    for (int i = 0; i < 3; ++i)
        edn_joint_set_spring(world, joint, ED_AXIS_ANGULAR_X + i,
                             spring_of(30, 4, 2 * atan2f(vec_at(parts, i), pose.w)));
    step_world(world, 120);
    assert_rot_near(edn_body_get_rotation(world, limb), pose, 0.005);
}

static void a_slider_may_run_along_the_default_axis(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body bob = add_bob(world, 2, place(0, 0, 0));
    edn_joint_def def = joint_def_to(world, ED_JOINT_SLIDER, THE_WORLD, bob, place(0, 0, 0));
    def.direction = xyz(0, 0, -1);
    edn_joint_set_motor(world, edn_joint_create(world, &def), ED_AXIS_TRAVEL, motor_of(1, INFINITY));
    step_world(world, 60);
    assert_point_near(edn_body_get_position(world, bob), place(0, 0, -1), 0.002);
}

int test_joint_axes(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(every_axis_reads_what_its_name_says),
        fixture_test(every_speed_is_the_rate_of_its_position),
        fixture_test(a_cone_holds_a_limb_up_against_its_weight),
        fixture_test(a_flung_limb_stays_in_its_cone_and_its_twist_and_gains_no_energy),
        fixture_test(a_configurable_hinge_turns_for_ever_about_any_axis),
        fixture_test(a_radial_limit_is_a_pipe),
        fixture_test(a_limit_on_rotation_holds_about_any_axis),
        fixture_test(three_springs_turn_a_limb_to_a_pose),
        fixture_test(a_slider_may_run_along_the_default_axis),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
