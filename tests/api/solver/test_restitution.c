// Impacts: momentum, restitution and the threshold.
#include "support/fixture.h"

static edn_body add_bouncer(edn_world *world, edn_geometry geometry, point_t position, double restitution) {
    const edn_body body = add_body(world, ED_DYNAMIC, geometry, position);
    set_surface(world, body, 0, restitution);
    return body;
}

// The centre of mass keeps its speed, and the closing speed comes back times e.
static void check_head_on(void **state, edn_geometry geometry, double e) {
    edn_world *world = fixture_open(state, 0);
    const edn_body light = add_bouncer(world, geometry, place(0, 0, 0), e);
    const edn_body heavy = add_bouncer(world, geometry, place(2.03, 0, 0), e);
    edn_body_set_mass(world, light, 1);
    edn_body_set_mass(world, heavy, 4);
    edn_body_set_velocity(world, light, xyz(5, 0, 0));
    step_world(world, 45);
    assert_vec_near(edn_body_get_velocity(world, light), xyz(1 - 4 * e, 0, 0), 0.04);
    assert_vec_near(edn_body_get_velocity(world, heavy), xyz(1 + e, 0, 0), 0.04);
}

static void a_head_on_impact_obeys_newton(void **state) {
    for (int i = 0; i <= 2; ++i) {
        check_head_on(state, ball(0.5), i / 2.0);
        check_head_on(state, edn_geometry_capsule(0.25F, 1), i / 2.0);
        if (i > 0) check_head_on(state, cube(1), i / 2.0);
    }
}

static void boxes_that_meet_flat_without_bounce_move_on_as_one(void **state) {
    check_head_on(state, cube(1), 0);
}

// The line of centres is 30 degrees off the path.
static void billiard_balls_part_at_a_right_angle(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body cue = add_bouncer(world, ball(0.5), place(0, 0, 0), 1);
    const edn_body target = add_bouncer(world, ball(0.5), place(2, 0.5, 0), 1);
    edn_body_set_velocity(world, cue, xyz(2, 0, 0));
    step_world(world, 60);
    assert_vec_near(edn_body_get_velocity(world, target), xyz(1.5, sqrt(0.75), 0), 0.05);
    assert_vec_near(edn_body_get_velocity(world, cue), xyz(0.5, -sqrt(0.75), 0), 0.05);
}

// Rises from the present bounce, and returns the gap under the ball at the top.
static double next_peak(edn_world *world, edn_body body) {
    for (int i = 0; i < 300 && edn_body_get_velocity(world, body).y <= 0; ++i)
        step_world(world, 1);
    for (int i = 0; i < 300 && edn_body_get_velocity(world, body).y > 0; ++i)
        step_world(world, 1);
    return y_of(world, body) - 0.5;
}

static void each_bounce_keeps_e_squared_of_the_height(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    set_surface(world, add_floor(world), 0, 0.7);
    const edn_body body = add_bouncer(world, ball(0.5), place(0, 4.5, 0), 0.7);
    for (int i = 1; i <= 3; ++i)
        assert_near(next_peak(world, body), 4 * pow(0.49, i), 0.06);
    step_world(world, 240);
    assert_true(edn_body_is_asleep(world, body));
}

static void an_elastic_ball_or_box_keeps_its_height(void **state) {
    for (int is_box = 0; is_box < 2; ++is_box) {
        edn_world *world = fixture_open(state, GRAVITY);
        set_surface(world, add_floor(world), 0, 1);
        const edn_body body = add_bouncer(world, is_box ? cube(1) : ball(0.5), place(0, 4.5, 0), 1);
        if (is_box) edn_body_set_locks(world, body, ED_LOCK_ROTATION);
        for (int i = 0; i < 10; ++i)
            assert_between(next_peak(world, body), 3.6, 4.08);
    }
}

static double rebound(void **state, float threshold, double speed) {
    edn_world *world = fixture_open_sleepless(state, 0);
    edn_world_set_bounce_threshold(world, threshold);
    set_surface(world, add_floor(world), 0, 1);
    const edn_body body = add_bouncer(world, ball(0.5), place(0, 0.61, 0), 1);
    edn_body_set_velocity(world, body, xyz(4, -speed, 0));
    step_world(world, 60);
    assert_near(edn_body_get_velocity(world, body).x, 4, 1e-3);
    return edn_body_get_velocity(world, body).y;
}

static void nothing_bounces_below_the_threshold(void **state) {
    assert_near(rebound(state, 1, 0.9), 0, 0.02);
    assert_near(rebound(state, 1, 1.1), 1.1, 0.02);
    assert_near(rebound(state, 5, 4.5), 0, 0.05);
    assert_near(rebound(state, 0, 0.3), 0.3, 0.02);
}

static void a_bat_sends_a_ball_off_at_twice_its_speed(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body bat = add_body(world, ED_KINEMATIC, cube(1), place(0, 0, 0));
    const edn_body body = add_bouncer(world, ball(0.5), place(4, 0, 0), 1);
    set_surface(world, bat, 0, 1);
    edn_body_set_velocity(world, bat, xyz(3, 0, 0));
    step_world(world, 90);
    assert_vec_near(edn_body_get_velocity(world, body), xyz(6, 0, 0), 0.05);
}

// The impulse is (1 + e) v / (1/m + 1/m + r^2 / I), for two masses of 1 and an arm of 1.5.
static void a_ball_that_hits_the_end_of_a_rod_spins_it(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body rod = add_bouncer(world, box(0.2, 4, 0.2), place(0, 0, 0), 1);
    const edn_body body = add_bouncer(world, ball(0.2), place(-1.02, 1.5, 0), 1);
    const double moment = 16.04 / 12;
    const double impulse = 2 * 3 / (2 + 2.25 / moment);
    edn_body_set_mass(world, rod, 1);
    edn_body_set_mass(world, body, 1);
    edn_body_set_velocity(world, body, xyz(3, 0, 0));
    step_world(world, 20);
    assert_close(speed_of(world, rod), impulse, 0.02);
    assert_close(spin_of(world, rod), -1.5 * impulse / moment, 0.02);
}

int test_restitution(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_head_on_impact_obeys_newton),
        fixture_test(boxes_that_meet_flat_without_bounce_move_on_as_one),
        fixture_test(billiard_balls_part_at_a_right_angle),
        fixture_test(each_bounce_keeps_e_squared_of_the_height),
        fixture_test(an_elastic_ball_or_box_keeps_its_height),
        fixture_test(nothing_bounces_below_the_threshold),
        fixture_test(a_bat_sends_a_ball_off_at_twice_its_speed),
        fixture_test(a_ball_that_hits_the_end_of_a_rod_spins_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
