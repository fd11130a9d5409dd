// Joints' springs, motors and limits, against closed forms.
#include "joint_builders.h"

static const int rates[] = {30, 60, 144};

typedef struct oscillation {
    double period, last_reach;
} oscillation_t;

// Times four swings of an axis about `middle`.
static oscillation_t oscillate(edn_world *world, edn_joint joint, ed_joint_axis axis, double middle,
                               int rate) {
    double crossings[5] = {0};
    double reach = 0;
    for (int step = 0, count = 0; count < 5 && step < 20 * rate; ++step) {
        const double before = edn_joint_get_position(world, joint, axis) - middle;
        edn_world_step(world, 1.0F / (float)rate);
        const double after = edn_joint_get_position(world, joint, axis) - middle;
        if (before > 0 && after <= 0) crossings[count++] = (step + before / (before - after)) / rate;
        if (count == 4) reach = fmax(reach, after);
    }
    return (oscillation_t){(crossings[4] - crossings[0]) / 4, reach};
}

// Let go at its rest length, it swings about m g / k lower, with the period 2 pi sqrt(m / k).
static void a_spring_keeps_its_period_and_its_swing_at_any_step(void **state) {
    for (size_t i = 0; i < 2 * COUNT_OF(rates); ++i) {
        edn_world *world = fixture_open(state, GRAVITY);
        const bool slides = i % 2;
        const ed_joint_axis axis = slides ? ED_AXIS_TRAVEL : ED_AXIS_DISTANCE;
        const edn_joint joint =
            hang(world, slides ? ED_JOINT_SLIDER : ED_JOINT_DISTANCE, add_bob(world, 2, place(0, -1, 0)));
        edn_joint_set_spring(world, joint, axis, spring_of(50, 0, slides ? 0 : 1));
        const oscillation_t swing = oscillate(world, joint, axis, slides ? -0.4 : 1.4, rates[i / 2]);
        assert_close(swing.period, 2 * PI / 5, 0.002);
        assert_close(swing.last_reach, 0.4, 0.025);
    }
}

// The moment is about the hinge. In acceleration mode the stiffness is the square of the angular frequency.
static void a_hinges_spring_feels_the_moment_about_the_hinge(void **state) {
    for (size_t i = 0; i < 2 * COUNT_OF(rates); ++i) {
        edn_world *world = fixture_open(state, 0);
        const edn_joint joint = hang(world, ED_JOINT_HINGE, add_bob(world, 3, place(1, 0, 0)));
        ed_joint_spring spring = spring_of(48, 0, 0.3);
        spring.mode = i % 2 ? ED_ACCELERATION : ED_FORCE;
        edn_joint_set_spring(world, joint, ED_AXIS_ANGLE, spring);
        const oscillation_t swing = oscillate(world, joint, ED_AXIS_ANGLE, 0.3, rates[i / 2]);
        assert_close(swing.period, 2 * PI * sqrt((i % 2 ? 1 : 3 * (1 + BOB_GYRATION)) / 48), 0.005);
        assert_close(swing.last_reach, 0.3, 0.08);
    }
}

// At critical damping, x = x0 (1 + w t) exp(-w t).
static void a_damped_spring_creeps_home(void **state) {
    for (size_t i = 0; i < COUNT_OF(rates); ++i) {
        edn_world *world = fixture_open(state, 0);
        const edn_joint joint = hang(world, ED_JOINT_SLIDER, add_bob(world, 2, place(0, 0, 0)));
        edn_joint_set_spring(world, joint, ED_AXIS_TRAVEL, spring_of(32, 16, 1));
        run_at(world, rates[i], 0.5);
        assert_near(edn_joint_get_position(world, joint, ED_AXIS_TRAVEL), 1 - 3 * exp(-2), 0.01);
        assert_near(edn_joint_get_speed(world, joint, ED_AXIS_TRAVEL), 8 * exp(-2), 0.03);
    }
}

static void a_spring_far_too_stiff_for_the_step_holds_still(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    const edn_body bob = add_bob(world, 0.1, place(0, -1, 0));
    const edn_joint joint = hang(world, ED_JOINT_DISTANCE, bob);
    edn_joint_set_spring(world, joint, ED_AXIS_DISTANCE, spring_of(1e9, 0, 0.9));
    step_world(world, 30);
    assert_near(y_of(world, bob), -0.9, 1e-4);
    assert_at_most(speed_of(world, bob), 1e-3);
}

// A damper that tends to a speed gives v (1 - exp(-c t / m)), and a bounded one F t / m.
static void a_spring_has_a_target_speed_and_a_greatest_force(void **state) {
    for (int bounded = 0; bounded < 2; ++bounded) {
        edn_world *world = fixture_open(state, 0);
        const edn_joint joint = hang(world, ED_JOINT_SLIDER, add_bob(world, 2, place(0, 0, 0)));
        edn_joint_set_spring(
            world, joint, ED_AXIS_TRAVEL,
            (ed_joint_spring){.damping = 4, .target_speed = 3, .max_force = bounded ? 1 : 0});
        step_world(world, 60);
        assert_close(edn_joint_get_speed(world, joint, ED_AXIS_TRAVEL), bounded ? 0.5 : 3 * (1 - exp(-2)),
                     0.005);
    }
}

// It lifts a weight of 20 N on an arm of 1 m until the weight's moment, 20 sin(angle), is its own 10 N m.
static void a_motor_stalls_at_its_torque(void **state) {
    for (size_t i = 0; i < COUNT_OF(rates); ++i) {
        edn_world *world = fixture_open_sleepless(state, GRAVITY);
        const edn_joint joint = hang(world, ED_JOINT_HINGE, add_bob(world, 2, place(0, -1, 0)));
        edn_joint_set_motor(world, joint, ED_AXIS_ANGLE, motor_of(0.2, 10));
        edn_joint_set_spring(world, joint, ED_AXIS_ANGLE, spring_of(0, 3, 0));
        run_at(world, rates[i], 8);
        assert_near(angle_of(world, joint), PI / 6, 0.005);
        assert_close(torque_of(world, joint), 10, 0.01);
    }
}

static void a_motor_speeds_up_by_its_force_and_then_holds_its_speed(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_joint lift = hang(world, ED_JOINT_SLIDER, add_bob(world, 2, place(1, 0, 0)));
    edn_joint_set_motor(world, lift, ED_AXIS_TRAVEL, motor_of(3, 28));
    step_world(world, 30);
    assert_close(edn_joint_get_speed(world, lift, ED_AXIS_TRAVEL), 2, 0.005);
    assert_vec_near(edn_joint_get_force(world, lift), xyz(0, 28, 0), 0.1);
    step_world(world, 30);
    assert_close(edn_joint_get_speed(world, lift, ED_AXIS_TRAVEL), 3, 0.001);
    assert_vec_near(edn_joint_get_force(world, lift), xyz(0, 20, 0), 0.1);
}

static void a_change_wakes_the_bodies_and_no_change_does_not(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body bob = add_bob(world, 2, place(1, 0, 0));
    const edn_joint joint = hang(world, ED_JOINT_HINGE, bob);
    for (int change = 0; change < 3; ++change) {
        for (int step = 0; step < 90; ++step) {
            if (change == 0) edn_joint_set_motor(world, joint, ED_AXIS_ANGLE, motor_of(0, 5));
            if (change == 1) edn_joint_set_limit(world, joint, ED_AXIS_ANGLE, between(-1, 1));
            if (change == 2) edn_joint_set_spring(world, joint, ED_AXIS_ANGLE, spring_of(1, 1, 0));
            if (step == 0) assert_false(edn_body_is_asleep(world, bob));
            step_world(world, 1);
        }
        assert_true(edn_body_is_asleep(world, bob));
    }
}

static void a_slow_motor_runs_on_and_sleeps_at_its_limit(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body hand = add_bob(world, 1, place(0.2, 0, 0));
    const edn_joint joint = hang(world, ED_JOINT_HINGE, hand);
    edn_joint_set_motor(world, joint, ED_AXIS_ANGLE, motor_of(0.01, 5));
    edn_joint_set_limit(world, joint, ED_AXIS_ANGLE, between(0, 0.04));
    step_world(world, 180);
    assert_close(angle_of(world, joint), 0.03, 0.01);
    step_world(world, 120);
    assert_close(angle_of(world, joint), 0.04, 0.01);
    assert_true(edn_body_is_asleep(world, hand));
}

static void a_hinge_stops_at_limits_past_half_a_turn_however_strong_its_motor(void **state) {
    static const double stops[] = {0.5, PI, 4.7, 15, -PI, -9};
    for (size_t i = 0; i < 2 * COUNT_OF(stops); ++i) {
        edn_world *world = fixture_open(state, 0);
        const double stop = stops[i / 2];
        const edn_body bob = add_bob(world, 2, place(1, 0, 0));
        const edn_joint joint = hang(world, ED_JOINT_HINGE, bob);
        edn_joint_set_limit(world, joint, ED_AXIS_ANGLE, between(fmin(stop, 0), fmax(stop, 0)));
        edn_joint_set_motor(world, joint, ED_AXIS_ANGLE,
                            motor_of(copysign(10, stop), i % 2 ? 100 : INFINITY));
        step_world(world, 120);
        assert_near(angle_of(world, joint), stop, 0.002);
        assert_point_near(edn_body_get_position(world, bob), place(cos(stop), sin(stop), 0), 0.005);
    }
}

static void a_limit_stops_a_fast_body_dead_and_bears_its_weight(void **state) {
    for (size_t i = 0; i < COUNT_OF(rates); ++i) {
        edn_world *world = fixture_open(state, GRAVITY);
        const edn_body bob = add_bob(world, 2, place(2, 0, 0));
        const edn_joint joint = hang(world, ED_JOINT_HINGE, bob);
        edn_joint_set_limit(world, joint, ED_AXIS_ANGLE, between(-0.6, 1));
        edn_body_set_velocity(world, bob, xyz(0, -20, 0));
        for (int step = 0; step < rates[i]; ++step) {
            edn_world_step(world, 1.0F / (float)rates[i]);
            assert_at_least(angle_of(world, joint), -0.61);
        }
        assert_near(angle_of(world, joint), -0.6, 0.002);
        assert_close(torque_of(world, joint), 40 * cos(0.6), 0.01);
    }
}

// It gives by m g / k.
static void a_soft_limit_is_a_spring_beyond_its_bound_only(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    const edn_joint joint = hang(world, ED_JOINT_SLIDER, add_bob(world, 2, place(0, 0, 0)));
    edn_joint_set_limit(world, joint, ED_AXIS_TRAVEL,
                        (ed_joint_limit){.min = -1, .max = INFINITY, .stiffness = 200, .damping = 40});
    step_world(world, 24);
    assert_close(edn_joint_get_speed(world, joint, ED_AXIS_TRAVEL), -4, 1e-4);
    step_world(world, 120);
    assert_near(edn_joint_get_position(world, joint, ED_AXIS_TRAVEL), -1.1, 0.001);
}

static void a_limit_that_is_moved_brings_the_body_along_gently(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body bob = add_bob(world, 2, place(0, 0, 0));
    const edn_joint joint = hang(world, ED_JOINT_SLIDER, bob);
    edn_joint_set_limit(world, joint, ED_AXIS_TRAVEL, between(3, 5));
    step_world(world, 120);
    assert_near(y_of(world, bob), 3, 0.01);
    edn_joint_set_limit(world, joint, ED_AXIS_TRAVEL, between(1, 1));
    step_world(world, 120);
    assert_near(y_of(world, bob), 1, 0.01);
    edn_joint_set_limit(world, joint, ED_AXIS_TRAVEL, between(-INFINITY, INFINITY));
    edn_body_set_velocity(world, bob, xyz(0, 2, 0));
    step_world(world, 60);
    assert_near(y_of(world, bob), 3, 0.01);
}

// At the higher speed it makes more than half a turn in a step.
static void a_hinge_counts_its_turns_with_or_without_a_motor(void **state) {
    for (int trial = 0; trial < 4; ++trial) {
        edn_world *world = fixture_open(state, 0);
        const double spin = trial % 2 ? -200 : 7;
        const edn_body bob = add_bob(world, 2, place(0, 0, 0));
        const edn_joint joint = hang(world, trial < 2 ? ED_JOINT_HINGE : ED_JOINT_WHEEL, bob);
        edn_body_set_angular_velocity(world, bob, about_z(spin));
        for (int second = 1; second <= 3; ++second) {
            step_world(world, 60);
            assert_near(angle_of(world, joint), spin * second, 0.5);
            assert_close(edn_joint_get_speed(world, joint, ED_AXIS_ANGLE), spin, 1e-4);
            edn_joint_set_motor(world, joint, ED_AXIS_ANGLE, motor_of(spin, second == 1 ? 1 : 0));
        }
        assert_rot_near(edn_body_get_rotation(world, bob), tilt(angle_of(world, joint)), 2e-4);
    }
}

static void settings_read_back_as_they_were_set(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_joint joint = hang(world, ED_JOINT_DISTANCE, add_bob(world, 2, place(0, -2, 0)));
    const ed_joint_limit limit = {.min = 1, .max = 3, .stiffness = 5, .damping = 6};
    const ed_joint_motor motor = motor_of(7, 8);
    const ed_joint_spring spring = {1, 2, 3, 4, 5, ED_ACCELERATION, {0}};
    assert_near(edn_joint_get_limit(world, joint, ED_AXIS_DISTANCE).min, 2, 0);
    edn_joint_set_motor(world, joint, ED_AXIS_DISTANCE, motor);
    assert_true(edn_joint_get_limit(world, joint, ED_AXIS_DISTANCE).max == INFINITY);
    edn_joint_set_limit(world, joint, ED_AXIS_DISTANCE, limit);
    edn_joint_set_spring(world, joint, ED_AXIS_DISTANCE, spring);
    const ed_joint_limit limit_read = edn_joint_get_limit(world, joint, ED_AXIS_DISTANCE);
    const ed_joint_motor motor_read = edn_joint_get_motor(world, joint, ED_AXIS_DISTANCE);
    const ed_joint_spring spring_read = edn_joint_get_spring(world, joint, ED_AXIS_DISTANCE);
    assert_memory_equal(&limit_read, &limit, sizeof limit);
    assert_memory_equal(&motor_read, &motor, sizeof motor);
    assert_memory_equal(&spring_read, &spring, sizeof spring);
}

int test_joint_drives(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_spring_keeps_its_period_and_its_swing_at_any_step),
        fixture_test(a_hinges_spring_feels_the_moment_about_the_hinge),
        fixture_test(a_damped_spring_creeps_home),
        fixture_test(a_spring_far_too_stiff_for_the_step_holds_still),
        fixture_test(a_spring_has_a_target_speed_and_a_greatest_force),
        fixture_test(a_motor_stalls_at_its_torque),
        fixture_test(a_motor_speeds_up_by_its_force_and_then_holds_its_speed),
        fixture_test(a_change_wakes_the_bodies_and_no_change_does_not),
        fixture_test(a_slow_motor_runs_on_and_sleeps_at_its_limit),
        fixture_test(a_hinge_stops_at_limits_past_half_a_turn_however_strong_its_motor),
        fixture_test(a_limit_stops_a_fast_body_dead_and_bears_its_weight),
        fixture_test(a_soft_limit_is_a_spring_beyond_its_bound_only),
        fixture_test(a_limit_that_is_moved_brings_the_body_along_gently),
        fixture_test(a_hinge_counts_its_turns_with_or_without_a_motor),
        fixture_test(settings_read_back_as_they_were_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
