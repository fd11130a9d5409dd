// Forces and torques in the four modes.
#include "support/fixture.h"

static bool is_instant(ed_force_mode mode) {
    return mode == ED_IMPULSE || mode == ED_VELOCITY_CHANGE;
}

// The change of velocity for an input of 1, where `resistance` is the mass or the moment of inertia.
static double gain(ed_force_mode mode, double resistance) {
    return (is_instant(mode) ? 1 : STEP) / (mode == ED_FORCE || mode == ED_IMPULSE ? resistance : 1);
}

// A mass of 3, with a moment of 2 about z.
static edn_body add_block(edn_world *world, ed_body_type type) {
    const edn_body body = add_body(world, type, cube(2), place(7, 0, 0));
    edn_body_set_mass(world, body, 3);
    return body;
}

static void a_force_acts_once_in_each_mode(void **state) {
    for (ed_force_mode mode = ED_FORCE; mode <= ED_VELOCITY_CHANGE; ++mode) {
        edn_world *world = fixture_open_sleepless(state, 0);
        const edn_body body = add_block(world, ED_DYNAMIC);
        const vec_t right = vec_scale(xyz(9, -3, 6), (float)gain(mode, 3));
        edn_body_add_force(world, body, xyz(4, -3, 0), mode);
        edn_body_add_force(world, body, xyz(5, 0, 6), mode);
        assert_vec_near(edn_body_get_velocity(world, body), vec_scale(right, is_instant(mode)), 1e-5);
        step_world(world, 5);
        assert_vec_near(edn_body_get_velocity(world, body), right, 1e-5);
        assert_near(spin_of(world, body), 0, 0);
    }
}

static void a_torque_acts_once_in_each_mode(void **state) {
    for (ed_force_mode mode = ED_FORCE; mode <= ED_VELOCITY_CHANGE; ++mode) {
        edn_world *world = fixture_open_sleepless(state, 0);
        const edn_body body = add_block(world, ED_DYNAMIC);
        const angular_t right = angular_scale(about(1, -2, 5), (float)gain(mode, 2));
        edn_body_add_torque(world, body, about(1, -2, 5), mode);
        assert_angular_near(edn_body_get_angular_velocity(world, body),
                            angular_scale(right, is_instant(mode)), 1e-5);
        step_world(world, 5);
        assert_angular_near(edn_body_get_angular_velocity(world, body), right, 1e-4);
        assert_near(speed_of(world, body), 0, 0);
    }
}

// An impulse J at an arm r gives a spin of r J / I.
static void a_force_off_the_centre_also_turns_in_each_mode(void **state) {
    for (ed_force_mode mode = ED_FORCE; mode <= ED_VELOCITY_CHANGE; ++mode) {
        edn_world *world = fixture_open_sleepless(state, 0);
        const edn_body body = add_block(world, ED_DYNAMIC);
        edn_body_set_center_of_mass(world, body, xyz(0.5, 0, 0));
        edn_body_add_force_at_position(world, body, xyz(0, 6, 0), place(9, 4, 0), mode);
        step_world(world, 5);
        const double speed = 6 * gain(mode, 3);
        assert_vec_near(edn_body_get_velocity(world, body), xyz(0, speed, 0), 1e-5);
        assert_close(spin_of(world, body), 1.5 * 3 * speed / 2, 1e-4);
    }
}

static void a_force_wakes_a_sleeper_in_each_mode(void **state) {
    for (ed_force_mode mode = ED_FORCE; mode <= ED_VELOCITY_CHANGE; ++mode) {
        edn_world *world = fixture_open(state, 0);
        const edn_body body = add_block(world, ED_DYNAMIC);
        edn_body_sleep(world, body);
        edn_body_add_force(world, body, xyz(30, 0, 0), mode);
        assert_false(edn_body_is_asleep(world, body));
        step_world(world, 1);
        assert_close(speed_of(world, body), 30 * gain(mode, 3), 1e-5);
    }
}

static void forces_pass_by_a_body_that_cannot_take_them(void **state) {
    for (ed_body_type type = ED_DYNAMIC; type <= ED_STATIC; ++type) {
        edn_world *world = fixture_open(state, 0);
        const edn_body body = add_block(world, type);
        edn_body_set_enabled(world, body, type != ED_DYNAMIC);
        for (ed_force_mode mode = ED_FORCE; mode <= ED_VELOCITY_CHANGE; ++mode) {
            edn_body_add_force(world, body, xyz(5, 0, 0), mode);
            edn_body_add_force_at_position(world, body, xyz(0, 5, 0), place(0, 0, 0), mode);
            edn_body_add_torque(world, body, about_z(5), mode);
        }
        edn_body_set_enabled(world, body, true);
        edn_body_set_type(world, body, ED_DYNAMIC);
        step_world(world, 1);
        assert_near(speed_of(world, body), 0, 0);
        assert_near(spin_of(world, body), 0, 0);
    }
}

static void a_force_equal_to_the_weight_hovers(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body body = add_block(world, ED_DYNAMIC);
    for (int i = 0; i < 120; ++i) {
        edn_body_add_force(world, body, xyz(0, 3 * GRAVITY, 0), ED_FORCE);
        step_world(world, 1);
    }
    assert_point_near(edn_body_get_position(world, body), place(7, 0, 0), 1e-4);
}

static void a_force_waits_through_a_step_of_zero(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_block(world, ED_DYNAMIC);
    edn_body_add_force(world, body, xyz(30, 0, 0), ED_FORCE);
    edn_world_step(world, 0);
    edn_world_step(world, 0.1F);
    assert_close(speed_of(world, body), 1, 1e-5);
}

// From rest, a steady 0.04 m/s^2 takes longer to pass the sleep speed than a body takes to fall asleep.
static void a_weak_steady_force_is_not_lost_to_sleep(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_block(world, ED_DYNAMIC);
    for (int i = 0; i < 180; ++i) {
        edn_body_add_force(world, body, xyz(0.04, 0, 0), ED_ACCELERATION);
        step_world(world, 1);
    }
    assert_close(speed_of(world, body), 0.12, 1e-3);
}

int test_forces(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_force_acts_once_in_each_mode),
        fixture_test(a_torque_acts_once_in_each_mode),
        fixture_test(a_force_off_the_centre_also_turns_in_each_mode),
        fixture_test(a_force_wakes_a_sleeper_in_each_mode),
        fixture_test(forces_pass_by_a_body_that_cannot_take_them),
        fixture_test(a_force_equal_to_the_weight_hovers),
        fixture_test(a_force_waits_through_a_step_of_zero),
        fixture_test(a_weak_steady_force_is_not_lost_to_sleep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
