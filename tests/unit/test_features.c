// The external forces and constraint rows that a feature adds to the solver, against closed forms.
#include "spring_features.h"

#define MASS 2.0F
#define TURN (2 * PI)

static const edn_body the_world = {0};
static edn_body sphere; // at x = 1
static spring_t *const spring = lab.springs;

static int set_up(void **state) {
    (void)state;
    lab_open(ED_SIMD_AUTO, 1);
    sphere = lab_add(place(1, 0, 0), MASS);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    const ed_status status = edn_world_validate(lab.world);
    edn_world_destroy(lab.world);
    return status;
}

static double x_of(edn_body body) {
    return edn_body_get_position(lab.world, body).x;
}

static float speed_of(edn_body body) {
    return edn_body_get_velocity(lab.world, body).x;
}

// For 1 Hz. Each implicit sub-step turns the phase by atan(h w), and divides the energy by 1 + (h w)^2.
static void check_implicit_swing(void) {
    const double hw = SUB_STEP * TURN;
    for (int step = 1; step <= 120; ++step) {
        lab_step(1);
        const int n = step * SUB_STEPS;
        assert_near(x_of(sphere), pow(1 + hw * hw, -n / 2.0) * cos(n * atan(hw)), 1e-3);
    }
}

// ---- External forces

static void a_spring_has_its_period_and_gains_no_energy(void **state) {
    (void)state;
    *spring = (spring_t){1, 1, .stiffness = MASS * TURN * TURN};
    check_implicit_swing();
}

static void a_spring_that_declares_no_stiffness_keeps_its_energy(void **state) {
    (void)state;
    *spring = (spring_t){1, 1, .stiffness = MASS * TURN * TURN, .hides_stiffness = true};
    for (int step = 0; step < 600; ++step) {
        lab_step(1);
        assert_near(hypot(x_of(sphere), speed_of(sphere) / TURN), 1, SUB_STEP * TURN / 2);
    }
    assert_near(x_of(sphere), 1, 0.002);
}

static void a_spring_far_too_stiff_for_an_explicit_step_settles_under_its_load(void **state) {
    (void)state;
    *spring = (spring_t){1, 1, .stiffness = 1e9F};
    edn_world_set_gravity(lab.world, xyz(1e4, 0, 0));
    lab_step(3);
    assert_near(x_of(sphere), MASS * 1e4 / 1e9, 1e-7);
    assert_near(speed_of(sphere), 0, 1e-4);
}

static void damping_divides_the_speed_in_each_sub_step(void **state) {
    (void)state;
    *spring = (spring_t){1, 1, .damping = 600};
    lab.springs[1] = (spring_t){1, 1, .freedom = DOFS - 1, .damping = 90};
    edn_body_set_velocity(lab.world, sphere, xyz(10, 1, 0));
    edn_body_set_angular_velocity(lab.world, sphere, about_z(5));
    lab_step(1);
    assert_vec_near(edn_body_get_velocity(lab.world, sphere),
                    xyz(10 * pow(1 + SUB_STEP * 600 / MASS, -SUB_STEPS), 1, 0), 1e-5);
    assert_near(angular_dot(edn_body_get_angular_velocity(lab.world, sphere), about_z(1)),
                5 * pow(1 + SUB_STEP * 90 / 3, -SUB_STEPS), 1e-5);
}

static void added_mass_resists_every_force_along_its_axis(void **state) {
    (void)state;
    *spring = (spring_t){1, 1, .force = 5, .added_mass = 8};
    edn_world_set_gravity(lab.world, xyz(3, -6, 0));
    edn_body_add_force(lab.world, sphere, xyz(7, 0, 0), ED_FORCE);
    lab_step(1);
    assert_vec_near(edn_body_get_velocity(lab.world, sphere),
                    vec_scale(xyz((5 + 3 * MASS + 7) / (MASS + 8), -6, 0), STEP), 1e-6);
}

static void sources_on_one_body_are_solved_together(void **state) {
    (void)state;
    lab.springs[0] = (spring_t){1, 1, .stiffness = 4 * TURN * TURN};
    lab.springs[1] = (spring_t){1, 1, .stiffness = (MASS + 3 - 4) * TURN * TURN, .added_mass = 3};
    check_implicit_swing();
}

static void loads_obey_locks(void **state) {
    (void)state;
    lab.springs[0] = (spring_t){1, 1, .stiffness = 1e6F, .added_mass = 1};
    lab.springs[1] = (spring_t){1, 1, .freedom = DOFS - 1, .force = 100};
    edn_body_set_locks(lab.world, sphere, ED_LOCK_POSITION_X | ED_LOCK_ROTATION_Z);
    edn_world_set_gravity(lab.world, xyz(5, -6, 0));
    lab_step(10);
    assert_near(x_of(sphere), 1, 0);
    assert_vec_near(edn_body_get_velocity(lab.world, sphere), xyz(0, -1, 0), 1e-5);
    assert_near(angular_length(edn_body_get_angular_velocity(lab.world, sphere)), 0, 0);
}

static void a_source_sees_each_sub_step_unless_its_body_sleeps(void **state) {
    (void)state;
    *spring = (spring_t){1, 1, .records = true};
    edn_body_set_velocity(lab.world, sphere, xyz(6, 0, 0));
    edn_body_set_angular_velocity(lab.world, sphere, about_z(2));
    lab_step(2);
    edn_body_sleep(lab.world, sphere);
    lab_step(1);
    assert_int_equal(spring->calls, 2 * SUB_STEPS);
    for (int i = 0; i < 2 * SUB_STEPS; ++i) {
        const pose_t pose = spring->samples[i].center;
        assert_near(spring->times[i], i % SUB_STEPS * SUB_STEP, 1e-8);
        assert_near(pose.position.x, 1 + 6 * i * SUB_STEP, 1e-6);
        assert_near(angular_dot(rot_to_angular(pose.rotation), about_z(1)), 2 * i * SUB_STEP, 1e-5);
    }
}

// ---- Rows

static void a_row_with_a_frequency_is_a_spring(void **state) {
    (void)state;
    lab_tie(the_world, sphere, 1, 0);
    check_implicit_swing();
}

static void a_critically_damped_row_follows_its_curve(void **state) {
    (void)state;
    lab_tie(the_world, sphere, 1, 1);
    for (int step = 1; step <= 60; ++step) {
        lab_step(1);
        const double phase = TURN * (float)step * STEP;
        assert_near(x_of(sphere), (1 + phase) * exp(-phase), 0.01);
    }
}

static void a_motor_pushes_within_its_limits_until_it_has_its_speed(void **state) {
    (void)state;
    row_t *row = &lab_tie(the_world, sphere, 0, 0)->row;
    row->speed = 3;
    row->min_force = -4;
    row->max_force = 12;
    edn_body_sleep(lab.world, sphere);
    lab_step(15);
    assert_near(speed_of(sphere), 12 / MASS / 4, 1e-5);
    assert_near(row->force, 12, 1e-5);
    lab_step(20);
    assert_near(speed_of(sphere), 3, 1e-5);
    assert_near(row->force, 0, 1e-3);
    row->speed = 0;
    lab_step(30);
    assert_near(speed_of(sphere), 3 - 4 / MASS / 2, 1e-4);
}

static void a_row_between_two_bodies_keeps_their_momentum(void **state) {
    (void)state;
    const edn_body heavy = lab_add(place(9, 0, 0), 6);
    row_t *row = &lab_tie(sphere, heavy, 0, 0)->row;
    row->speed = 5;
    row->angular_a = about_z(1);
    lab_step(2);
    const double impulse = 5 / (1 / MASS + 1 / 6.0 + 1 / 3.0);
    assert_near(speed_of(sphere), -impulse / MASS, 1e-5);
    assert_near(speed_of(heavy), impulse / 6, 1e-5);
    assert_near(angular_dot(edn_body_get_angular_velocity(lab.world, sphere), about_z(1)), -impulse / 3,
                1e-5);
}

static void a_row_follows_a_kinematic_body(void **state) {
    (void)state;
    const edn_body hand = add_body_with(lab.world, make_body_def(ED_KINEMATIC, place(0, 5, 0)), ball(0.1F));
    edn_body_set_velocity(lab.world, hand, xyz(2, 0, 0));
    lab_tie(hand, sphere, 5, 1);
    lab_step(60);
    assert_near(x_of(hand), 2, 1e-5);
    assert_near(x_of(sphere), 2, 1e-3);
}

static void a_row_holds_a_body_still_against_a_wall(void **state) {
    (void)state;
    add_body_with(lab.world, make_body_def(ED_STATIC, place(-0.5, 0, 0)), cube(2));
    row_t *row = &lab_tie(the_world, sphere, 10, 1)->row;
    row->min_force = -50;
    lab_step(90);
    edn_contact contact;
    assert_int_equal(edn_body_get_contacts(lab.world, sphere, &contact, 1), 1);
    assert_near(contact.impulse / STEP, 50, 0.5);
    assert_near(row->force, -50, 1e-4);
    assert_near(x_of(sphere), 1, 0.002);
    assert_near(speed_of(sphere), 0, 0.01);
    assert_false(edn_body_is_asleep(lab.world, sphere));
}

// ---- Both at once

// A chain that is long enough for workers to share, a hub with more rows than colours, and loose bodies.
static uint64_t play_crowd(ed_simd simd, int threads) {
    edn_world_destroy(lab.world);
    lab_open(simd, threads);
    random_t random = {1};
    edn_body bodies[1300];
    for (uint32_t i = 0; i < COUNT_OF(bodies); ++i) {
        bodies[i] = lab_add(place(random_between(&random, -1, 1), 2 * i, 0), (float)(1 + i % 3));
        if (i == 0 || i >= 1000) continue;
        row_t *row = &lab_tie(bodies[i < 40 ? 0 : i - 1], bodies[i], (float)(i % 4), 0.5F)->row;
        row->angular_b = random_angular(&random, 1);
        row->max_force = 30;
    }
    lab.springs[0] = (spring_t){300, 800, .stiffness = 50, .damping = 1};
    lab.springs[1] = (spring_t){900, 300, .freedom = DOFS - 1, .force = 2, .added_mass = 1};
    lab_step(4);
    return edn_world_hash(lab.world);
}

static void paths_and_thread_counts_agree(void **state) {
    (void)state;
    const uint64_t hash = play_crowd(ED_SIMD_SCALAR, 1);
    for (ed_simd simd = ED_SIMD_SCALAR; simd <= ED_SIMD_WASM; ++simd) {
        for (int threads = 1; threads <= 5 && ed_simd_available(simd); threads = threads * threads + 1)
            assert_int_equal(play_crowd(simd, threads), hash);
    }
}

#define LAB_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int test_features(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(a_spring_has_its_period_and_gains_no_energy),
        LAB_TEST(a_spring_that_declares_no_stiffness_keeps_its_energy),
        LAB_TEST(a_spring_far_too_stiff_for_an_explicit_step_settles_under_its_load),
        LAB_TEST(damping_divides_the_speed_in_each_sub_step),
        LAB_TEST(added_mass_resists_every_force_along_its_axis),
        LAB_TEST(sources_on_one_body_are_solved_together),
        LAB_TEST(loads_obey_locks),
        LAB_TEST(a_source_sees_each_sub_step_unless_its_body_sleeps),
        LAB_TEST(a_row_with_a_frequency_is_a_spring),
        LAB_TEST(a_critically_damped_row_follows_its_curve),
        LAB_TEST(a_motor_pushes_within_its_limits_until_it_has_its_speed),
        LAB_TEST(a_row_between_two_bodies_keeps_their_momentum),
        LAB_TEST(a_row_follows_a_kinematic_body),
        LAB_TEST(a_row_holds_a_body_still_against_a_wall),
        LAB_TEST(paths_and_thread_counts_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
