// Gears and pulleys as joints: sleeping, breaking, being destroyed, and bad input.
#include "coupling_builders.h"
#include "support/errors.h"

// ---- Sleeping and types of body

static void both_sides_sleep_and_wake_together(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const wheel_t a = add_wheel(world, 1, 0);
    const wheel_t rack = add_rack(world, 1, 1);
    const edn_body weight = add_bob(world, 1, place(3, 0, 0));
    add_gear(world, a, rack, 0.1);
    add_pulley(world, rack.body, weight);
    run_at(world, 60, 1);
    assert_true(edn_body_is_asleep(world, a.body) && edn_body_is_asleep(world, weight));
    edn_body_set_angular_velocity(world, a.body, about_z(-5));
    assert_false(edn_body_is_asleep(world, weight));
    run_at(world, 60, 1);
    assert_close(edn_body_get_velocity(world, weight).y, 0.5 / 1.02, 1e-3);
    edn_body_sleep(world, weight);
    assert_true(edn_body_is_asleep(world, a.body));
}

static void a_kinematic_crank_wakes_and_drives_a_wheel(void **state) {
    edn_world *world = fixture_open(state, 0);
    const wheel_t crank = add_wheel(world, 1, 0);
    const wheel_t wheel = add_wheel(world, 1, 1);
    add_gear(world, crank, wheel, -2);
    edn_body_set_type(world, crank.body, ED_KINEMATIC);
    run_at(world, 60, 1);
    assert_true(edn_body_is_asleep(world, wheel.body));
    edn_body_set_angular_velocity(world, crank.body, about_z(4));
    run_at(world, 60, 3);
    assert_near(angle_of(world, wheel.joint), -24, 1e-3);
    edn_body_set_type(world, crank.body, ED_STATIC);
    run_at(world, 60, 0.1);
    assert_near(spin_of(world, wheel.body), 0, 1e-5);
}

// The motor runs on alone, keeps its count of turns, and the gear meshes again where the wheels then are.
static void a_disabled_body_takes_its_gear_out_of_mesh(void **state) {
    edn_world *world = fixture_open(state, 0);
    const wheel_t a = add_wheel(world, 1, 0);
    const wheel_t b = add_wheel(world, 1, 1);
    add_gear(world, a, b, 1);
    drive(world, a, 10, INFINITY);
    run_at(world, 60, 1);
    edn_body_set_enabled(world, b.body, false);
    run_at(world, 60, 1);
    assert_near(angle_of(world, a.joint), 20, 1e-3);
    edn_body_set_enabled(world, b.body, true);
    run_at(world, 60, 1);
    assert_near(angle_of(world, a.joint), 30, 1e-3);
    assert_near(angle_of(world, b.joint), 20, 1e-3);
}

// The pinion has made over a turn, so the short way back to its start is not the way that it came.
static void a_train_that_is_put_back_stays_there(void **state) {
    edn_world *world = fixture_open(state, 0);
    const wheel_t wheels[] = {add_wheel(world, 1, 0), add_wheel(world, 1, 1)};
    add_gear(world, wheels[0], wheels[1], -0.1);
    drive(world, wheels[0], 10, INFINITY);
    step_world(world, 60);
    drive(world, wheels[0], 0, INFINITY);
    step_world(world, 5);
    for (int i = 0; i < 2; ++i)
        edn_body_teleport(world, wheels[i].body, place(i, 0, 0), rot_identity());
    step_world(world, 5);
    edn_joint_set_frame_b(world, wheels[1].joint, (pose_t){place(0, 0, 0), tilt(1)});
    step_world(world, 20);
    for (int i = 0; i < 2; ++i)
        assert_rot_near(edn_body_get_rotation(world, wheels[i].body), rot_identity(), 1e-5);
}

static void geared_wheels_do_not_collide(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body carrier = add_mass(world, 1, 1, place(0, 0, 0));
    const wheel_t wheels[] = {add_wheel_on(world, carrier, 1, 0), add_wheel_on(world, carrier, 1, 1)};
    for (int i = 0; i < 2; ++i)
        add_shape(world, wheels[i].body, ball(0.6), vec_splat(0));
    const edn_joint gear = add_gear(world, wheels[0], wheels[1], -1);
    step_world(world, 1);
    assert_int_equal(edn_body_get_contacts(world, wheels[0].body, NULL, 0), 0);
    edn_joint_destroy(world, gear);
    step_world(world, 1);
    assert_int_equal(edn_body_get_contacts(world, wheels[0].body, NULL, 0), 1);
    assert_int_equal(joint_event_count(world), 0);
}

// ---- Breaking

static void a_breaking_gear_gives_only_its_break_impulse(void **state) {
    for (int by_force = 0; by_force < 2; ++by_force) {
        edn_world *world = fixture_open(state, 0);
        const wheel_t pinion = add_wheel(world, 100, 0);
        const wheel_t rack = add_rack(world, 2, 1);
        const edn_joint gear = add_gear(world, pinion, rack, 0.5);
        (by_force ? edn_joint_set_break_force : edn_joint_set_break_torque)(world, gear, by_force ? 60 : 30);
        edn_body_set_angular_velocity(world, pinion.body, about_z(50));
        step_world(world, 1);
        assert_joint_event(world, 0, gear, by_force ? ED_JOINT_BROKEN_BY_FORCE : ED_JOINT_BROKEN_BY_TORQUE);
        assert_close(edn_body_get_velocity(world, rack.body).y, 60 * STEP / 2, 1e-4);
    }
}

static void a_rope_breaks_only_above_its_break_force(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body load = add_bob(world, 10, place(0, 0, 0));
    edn_pulley_def def = make_pulley_def(world, THE_WORLD, load);
    def.ratio = 2;
    def.break_force = 101;
    def.user_data = 7;
    const edn_joint pulley = edn_pulley_create(world, &def);
    run_at(world, 60, 1);
    assert_near(y_of(world, load), 0, 1e-5);
    assert_int_equal(edn_joint_get_user_data(world, pulley), 7);
    edn_joint_set_break_force(world, pulley, 40);
    step_world(world, 1);
    assert_joint_event(world, 0, pulley, ED_JOINT_BROKEN_BY_FORCE);
    assert_close(edn_body_get_velocity(world, load).y, -(GRAVITY - 4) * STEP, 1e-4);
}

// The load snaps the rope taut, and its link to the hook gives way. The hook must not be thrown.
static void a_joint_under_a_rope_breaks_by_its_own_load(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body hook = add_bob(world, 1, place(0, 0, 0));
    const edn_body load = add_bob(world, 1000, place(0, -1, 0));
    const edn_joint link = add_joint(world, ED_JOINT_BALL, hook, load, place(0, -0.5, 0));
    edn_joint_set_break_force(world, link, 120);
    add_pulley(world, THE_WORLD, hook);
    edn_body_set_velocity(world, hook, xyz(0, -5, 0));
    edn_body_set_velocity(world, load, xyz(0, -5, 0));
    step_world(world, 1);
    assert_joint_event(world, 0, link, ED_JOINT_BROKEN_BY_FORCE);
    assert_near(edn_body_get_velocity(world, load).y, -5 + 120 * STEP / 1000, 1e-4);
    assert_at_most(speed_of(world, hook), 2.5);
}

// The link bears 10 kN, and is then given less strength than that.
static void a_loaded_joint_under_a_rope_holds_until_its_break_force(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    const edn_body hook = add_bob(world, 1, place(0, 0, 0));
    const edn_body load = add_bob(world, 1000, place(0, -1, 0));
    const edn_joint link = add_joint(world, ED_JOINT_BALL, hook, load, place(0, -0.5, 0));
    edn_joint_set_break_force(world, link, 10500);
    add_pulley(world, THE_WORLD, hook);
    run_at(world, 60, 1);
    assert_near(y_of(world, load), -1, 1e-4);
    assert_close(edn_joint_get_force(world, link).y, 10000, 1e-3);
    edn_joint_set_break_force(world, link, 6000);
    step_world(world, 1);
    assert_joint_event(world, 0, link, ED_JOINT_BROKEN_BY_FORCE);
    assert_at_most(edn_body_get_velocity(world, load).y, -4 * STEP);
    assert_at_least(edn_body_get_velocity(world, load).y, -1.001 * GRAVITY * STEP);
}

static void a_motor_breaks_its_hinge_and_the_gear_goes_too(void **state) {
    edn_world *world = fixture_open(state, 0);
    const wheel_t a = add_wheel(world, 1, 0);
    const wheel_t b = add_wheel(world, 1, 1);
    const edn_joint gear = add_gear(world, a, b, 2);
    edn_joint_set_break_torque(world, gear, 1e6F);
    edn_joint_set_break_torque(world, a.joint, 30);
    drive(world, a, 100, INFINITY);
    step_world(world, 1);
    assert_int_equal(joint_event_count(world), 2);
    assert_joint_event(world, 0, a.joint, ED_JOINT_BROKEN_BY_TORQUE);
    assert_joint_event(world, 1, gear, ED_JOINT_JOINT_DESTROYED);
    assert_close(spin_of(world, a.body), 30 * STEP / 5, 1e-4);
}

// ---- Destroying

static void a_joint_takes_its_gears_with_it(void **state) {
    for (int with_body = 0; with_body < 2; ++with_body) {
        edn_world *world = fixture_open(state, GRAVITY);
        const wheel_t wheel = add_wheel(world, 1, 0);
        const wheel_t racks[] = {add_rack(world, 1, -1), add_rack(world, 1, 1)};
        const edn_joint gears[] = {add_gear(world, racks[0], wheel, 1), add_gear(world, wheel, racks[1], -1)};
        run_at(world, 60, 1);
        assert_true(edn_body_is_asleep(world, racks[0].body));
        if (with_body) edn_body_destroy(world, wheel.body);
        if (!with_body) edn_joint_destroy(world, wheel.joint);
        step_world(world, 1);
        assert_int_equal(joint_event_count(world), 2 + with_body);
        if (with_body) assert_joint_event(world, 0, wheel.joint, ED_JOINT_BODY_DESTROYED);
        for (size_t i = 0; i < 2; ++i) {
            assert_joint_event(world, i + (size_t)with_body, gears[i], ED_JOINT_JOINT_DESTROYED);
            assert_close(edn_body_get_velocity(world, racks[i].body).y, -GRAVITY * STEP, 1e-4);
        }
    }
}

static void a_carrier_takes_its_pulleys_with_it(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body load = add_bob(world, 1, place(0, 0, 0));
    edn_pulley_def def = make_pulley_def(world, THE_WORLD, load);
    def.carrier = add_empty_body(world, ED_STATIC, place(1, 5, 0));
    const edn_joint pulley = edn_pulley_create(world, &def);
    run_at(world, 60, 1);
    assert_same(pulley_def_of(world, pulley).carrier, def.carrier);
    assert_point_near(pulley_def_of(world, pulley).pulley_b, def.pulley_b, 1e-6);
    edn_body_destroy(world, def.carrier);
    step_world(world, 1);
    assert_joint_event(world, 0, pulley, ED_JOINT_BODY_DESTROYED);
    assert_close(edn_body_get_velocity(world, load).y, -GRAVITY * STEP, 1e-4);
}

// ---- Bad input

#define WORLD error_fixture.world

#define assert_gear_refused(a, b, ratio, status, argument)                                                   \
    do {                                                                                                     \
        const edn_gear_def def = make_gear_def(a, b, ratio);                                                 \
        assert_zero_result(edn_gear_create(WORLD, &def).id, status, argument);                               \
    } while (0)

#define assert_pulley_refused(field, value, status, argument)                                                \
    do {                                                                                                     \
        edn_pulley_def def = make_pulley_def(WORLD, error_fixture.body, error_fixture.other);                \
        def.field = value;                                                                                   \
        assert_zero_result(edn_pulley_create(WORLD, &def).id, status, argument);                             \
    } while (0)

static void bad_gears_are_refused(void **state) {
    (void)state;
    const wheel_t a = add_wheel(WORLD, 1, 20);
    const wheel_t b = add_wheel(WORLD, 1, 21);
    const edn_joint weld = add_joint(WORLD, ED_JOINT_FIXED, a.body, b.body, place(20, 0, 0));
    const edn_joint gear = add_gear(WORLD, a, b, 1);
    error_fixture_accept();
    assert_gear_refused(a.joint, weld, 1, ED_ERROR_WRONG_JOINT_TYPE, "joint_b is a fixed joint");
    assert_gear_refused(gear, a.joint, 1, ED_ERROR_WRONG_JOINT_TYPE, "joint_a is a gear");
    assert_gear_refused(a.joint, a.joint, 1, ED_ERROR_SAME_JOINT, "joint_b");
    assert_gear_refused(a.joint, (edn_joint){0}, 1, ED_ERROR_NULL, "joint_b");
    assert_gear_refused(a.joint, b.joint, 0, ED_ERROR_OUT_OF_RANGE, "ratio is zero");
    assert_gear_refused(a.joint, b.joint, -1e-9, ED_ERROR_OUT_OF_RANGE, "ratio");
    assert_gear_refused(a.joint, b.joint, NAN, ED_ERROR_NOT_FINITE, "ratio");
    assert_refused(edn_gear_set_ratio(WORLD, gear, 0), ED_ERROR_OUT_OF_RANGE, "ratio is zero");
    assert_refused(edn_gear_set_ratio(WORLD, weld, 2), ED_ERROR_WRONG_JOINT_TYPE, "fixed");
    assert_refused(edn_pulley_set_length(WORLD, gear, 2), ED_ERROR_WRONG_JOINT_TYPE, "gear");
    assert_refused(edn_joint_set_motor(WORLD, gear, ED_AXIS_ANGLE, motor_of(1, 1)), ED_ERROR_WRONG_AXIS,
                   "gear");
    assert_refused(edn_joint_set_friction(WORLD, gear, (ed_joint_friction){.max_torque = 1}),
                   ED_ERROR_WRONG_AXIS, "gear");
    assert_refused(edn_joint_set_frame_a(WORLD, gear, pose_at(0, 0, 0)), ED_ERROR_WRONG_JOINT_TYPE, "gear");
    edn_joint_def def = make_joint_def(ED_JOINT_GEAR, a.body, b.body, place(0, 0, 0));
    assert_zero_result(edn_joint_create(WORLD, &def).id, ED_ERROR_WRONG_JOINT_TYPE, "gear_create");
    assert_refused(edn_joint_get_def(WORLD, gear, &def), ED_ERROR_WRONG_JOINT_TYPE, "gear_get_def");
}

static void bad_pulleys_are_refused(void **state) {
    (void)state;
    assert_pulley_refused(body_b, error_fixture.body, ED_ERROR_SAME_BODY, "body_b");
    assert_pulley_refused(ratio, 0, ED_ERROR_NOT_POSITIVE, "ratio");
    assert_pulley_refused(length, -1, ED_ERROR_OUT_OF_RANGE, "length");
    assert_pulley_refused(pulley_a.x, NAN, ED_ERROR_NOT_FINITE, "pulley_a");
    assert_pulley_refused(pulley_b.y, 1e8, ED_ERROR_OUT_OF_RANGE, "length of the taut rope");
    assert_pulley_refused(winch_force, -1, ED_ERROR_OUT_OF_RANGE, "winch_force");
    const edn_joint pulley = add_pulley(WORLD, error_fixture.body, error_fixture.other);
    error_fixture_accept();
    assert_refused(edn_pulley_set_length(WORLD, pulley, -1), ED_ERROR_OUT_OF_RANGE, "length");
    assert_refused(edn_pulley_set_winch(WORLD, pulley, NAN, 1), ED_ERROR_NOT_FINITE, "speed");
    assert_refused(edn_pulley_set_winch(WORLD, pulley, 1, -1), ED_ERROR_OUT_OF_RANGE, "max_force");
    assert_refused(edn_gear_set_ratio(WORLD, pulley, 2), ED_ERROR_WRONG_JOINT_TYPE, "pulley");
}

int test_coupling_life(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(both_sides_sleep_and_wake_together),
        fixture_test(a_kinematic_crank_wakes_and_drives_a_wheel),
        fixture_test(a_disabled_body_takes_its_gear_out_of_mesh),
        fixture_test(a_train_that_is_put_back_stays_there),
        fixture_test(geared_wheels_do_not_collide),
        fixture_test(a_breaking_gear_gives_only_its_break_impulse),
        fixture_test(a_rope_breaks_only_above_its_break_force),
        fixture_test(a_joint_under_a_rope_breaks_by_its_own_load),
        fixture_test(a_loaded_joint_under_a_rope_holds_until_its_break_force),
        fixture_test(a_motor_breaks_its_hinge_and_the_gear_goes_too),
        fixture_test(a_joint_takes_its_gears_with_it),
        fixture_test(a_carrier_takes_its_pulleys_with_it),
        ERROR_TEST(bad_gears_are_refused),
        ERROR_TEST(bad_pulleys_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
