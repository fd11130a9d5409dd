// Impacts between several bodies, with friction, and several in one step.
#include "support/scenes/terrain.h"

static edn_body add_ball(edn_world *world, double radius, point_t position, double friction,
                         double restitution) {
    const edn_body body = add_body(world, ED_DYNAMIC, ball(radius), position);
    set_surface(world, body, friction, restitution);
    return body;
}

static void a_blow_passes_down_a_row_of_balls_to_the_last(void **state) {
    for (int count = 2; count <= 8; ++count) {
        edn_world *world = fixture_open(state, 0);
        edn_body row[8];
        for (int i = 0; i < count; ++i)
            row[i] = add_ball(world, 0.1, place(i ? 0.2 * i : -0.23, 0, 0), 0, 1);
        edn_body_set_velocity(world, row[0], xyz(3, 0, 0));
        step_world(world, 20);
        for (int i = 0; i < count; ++i)
            assert_near(edn_body_get_velocity(world, row[i]).x, i == count - 1 ? 3 : 0, 0.03);
    }
}

// The struck ball leaves along the line of centres, and the other at a right angle to that.
static void a_cut_shot_leaves_along_the_line_of_centres(void **state) {
    random_t random = {1};
    for (int shot = 0; shot < 20; ++shot) {
        edn_world *world = fixture_open(state, 0);
        const double angle = random_between(&random, 0.1, 1.1);
        const double speed = random_between(&random, 3, 12);
        const edn_body cue = add_ball(world, 0.0285, place(-0.5, -0.057 * sin(angle), 0), 0, 1);
        const edn_body struck = add_ball(world, 0.0285, place(0, 0, 0), 0, 1);
        edn_body_set_continuous(world, cue, true);
        edn_body_set_velocity(world, cue, xyz(speed, 0, 0));
        step_world(world, 20);
        const vec_t along = xyz(speed * cos(angle) * cos(angle), speed * cos(angle) * sin(angle), 0);
        assert_vec_near(edn_body_get_velocity(world, struck), along, 0.01 * speed);
        assert_vec_near(edn_body_get_velocity(world, cue), vec_sub(xyz(speed, 0, 0), along), 0.01 * speed);
    }
}

// Friction that is enough to stop the slip leaves a ball with 1 / (1 + k) of its speed along the floor, where
// its inertia is k m r^2. Less takes the coefficient times the normal impulse.
static void friction_acts_through_a_bounce(void **state) {
    const double rolling = 4 / (1 + (DIM == 3 ? 0.4 : 0.5));
    const double cases[][2] = {{0.8, rolling}, {0.05, 4 - 0.05 * 1.8 * 5}};
    for (size_t i = 0; i < COUNT_OF(cases); ++i) {
        edn_world *world = fixture_open(state, 0);
        set_surface(world, add_floor(world), cases[i][0], 0.8);
        const edn_body body = add_ball(world, 0.2, place(0, 1, 0), cases[i][0], 0.8);
        edn_body_set_velocity(world, body, xyz(4, -5, 0));
        step_world(world, 20);
        assert_vec_near(edn_body_get_velocity(world, body), xyz(cases[i][1], 4, 0), 0.04);
    }
}

// Unfolded, its path is straight. A bounce may come a quarter of a sub-step early.
static void a_ball_between_two_walls_is_where_it_should_be_after_many_bounces_in_a_step(void **state) {
    const double speeds[] = {7, 43, 171, 350};
    for (size_t i = 0; i < COUNT_OF(speeds); ++i) {
        edn_world *world = fixture_open(state, 0);
        for (int side = -1; side <= 1; side += 2)
            set_surface(world, add_body(world, ED_STATIC, box(100, 0.1, 100), place(0, 0.6 * side, 0)), 0, 1);
        const edn_body body = add_ball(world, 0.05, place(0, 0, 0), 0, 1);
        edn_body_set_velocity(world, body, xyz(10, speeds[i], 0));
        step_world(world, 6);
        assert_near(x_of(world, body), 1, 0.002);
        assert_near(y_of(world, body), asin(sin(PI * speeds[i] / 10)) / PI, speeds[i] * STEP / 8);
        assert_close(fabsf(edn_body_get_velocity(world, body).y), speeds[i], 0.005);
    }
}

static void every_bounce_in_a_step_has_its_events_and_crosses_its_triggers(void **state) {
    edn_world *world = fixture_open(state, 0);
    for (int side = -1; side <= 1; side += 2) {
        set_surface(world, add_body(world, ED_STATIC, box(100, 0.1, 100), place(0, 0.6 * side, 0)), 0, 1);
    }
    // It is at the lower wall after 1.5 m of its 2 m, and 0.75 m along. The chord of the step is at y = 0.
    add_trigger(world, cube(0.1), place(0.75, -0.45, 0));
    const edn_body body = add_ball(world, 0.05, place(0, 0, 0), 0, 1);
    edn_body_set_velocity(world, body, xyz(60, 120, 0));
    const event_counts_t counts = step_world(world, 1);
    assert_int_equal(counts.collision_enters, 2);
    assert_int_equal(counts.trigger_enters, 1);
    assert_near(y_of(world, body), 0, 0.02);
}

static void thin_crates_at_any_speed_stay_on_a_kinematic_deck(void **state) {
    for (int speed = 5; speed <= 100; speed += 5) {
        edn_world *world = fixture_open(state, GRAVITY);
        const edn_body deck = add_body(world, ED_KINEMATIC, box(10, 0.05, 10), place(0, -0.025, 0));
        const edn_body crate = add_body(world, ED_DYNAMIC, cube(0.2), place(0, 3, 0));
        edn_body_set_velocity(world, speed % 2 ? deck : crate, xyz(0, speed % 2 ? speed : -speed, 0));
        step_world(world, 60);
        assert_near(y_of(world, crate) - y_of(world, deck), 0.125, 0.01);
    }
}

static void a_kinematic_body_that_jumps_far_takes_nothing_with_it(void **state) {
    edn_world *world = fixture_open_sleepless(state, 0);
    const edn_body door = add_body(world, ED_KINEMATIC, cube(1), place(-50, 0, 0));
    const edn_body crate = add_body(world, ED_DYNAMIC, cube(1), place(0, 0, 0));
    step_world(world, 1);
    edn_body_move_position(world, door, place(50, 0, 0));
    step_world(world, 2);
    assert_point_near(edn_body_get_position(world, crate), place(0, 0, 0), 0);
}

static double loop_height(double x, double z) {
    (void)z;
    return 2 - sqrt(4 - x * x);
}

// A smooth bend of radius R turns it by v t / R, and takes none of its speed.
static void a_fast_ball_keeps_its_speed_and_its_time_round_a_bend(void **state) {
    for (int speed = 5; speed <= 20; speed *= 2) {
        edn_world *world = fixture_open(state, 0);
        set_surface(world, add_static_mesh(world, terrain_mesh(100, 0.036, loop_height), place(0, 0, 0)), 0,
                    0);
        const edn_body body = add_ball(world, 0.1, place(-1.9 * sin(0.9), 2 - 1.9 * cos(0.9), 0), 0, 0);
        edn_body_set_velocity(world, body, xyz(speed * cos(0.9), -speed * sin(0.9), 0));
        step_world(world, 160 / speed);
        const double angle = atan2(x_of(world, body), 2 - y_of(world, body));
        assert_close(angle + 0.9, 160.0 / 60 / 1.9, 0.05);
        assert_close(speed_of(world, body), speed, 0.07);
    }
}

// The corners between its facets take 1% of its height in a period.
static void a_ball_swings_back_nearly_to_where_it_began(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    add_static_mesh(world, terrain_mesh(100, 0.024, loop_height), place(0, 0, 0));
    const edn_body body = add_ball(world, 0.1, place(-1.9 * sin(0.5), 2 - 1.9 * cos(0.5), 0), 0.6, 0);
    step_world(world, 150);
    double highest = 0;
    for (int step = 0; step < 90; ++step) {
        step_world(world, 1);
        highest = fmax(highest, (y_of(world, body) - 0.1) / (1.9 - 1.9 * cos(0.5)));
    }
    assert_at_least(highest, 0.93);
    assert_at_most(highest, 1);
}

static bool cards_keep_their_order(void **state, random_t *random) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    edn_body cards[10];
    for (int i = 0; i < 10; ++i) {
        const vec_t offset = random_vec(random, -0.005, 0.005);
        cards[i] = add_body(world, ED_DYNAMIC, box(0.09, 0.001, 0.06),
                            place(offset.x, 0.02 * (i + 1), vec_at(offset, DIM - 1)));
        edn_body_set_continuous(world, cards[i], true);
    }
    step_world(world, 60);
    bool keep_order = true;
    for (int i = 1; i < 10; ++i)
        keep_order &= y_of(world, cards[i]) > y_of(world, cards[i - 1]);
    return keep_order;
}

static void thin_cards_that_fall_on_each_other_seldom_change_places(void **state) {
    random_t random = {1};
    int shuffled = 0;
    for (int deal = 0; deal < 20; ++deal)
        shuffled += !cards_keep_their_order(state, &random);
    assert_at_most(shuffled, 3);
}

int test_impacts(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_blow_passes_down_a_row_of_balls_to_the_last),
        fixture_test(a_cut_shot_leaves_along_the_line_of_centres),
        fixture_test(friction_acts_through_a_bounce),
        fixture_test(a_ball_between_two_walls_is_where_it_should_be_after_many_bounces_in_a_step),
        fixture_test(every_bounce_in_a_step_has_its_events_and_crosses_its_triggers),
        fixture_test(thin_crates_at_any_speed_stay_on_a_kinematic_deck),
        fixture_test(a_kinematic_body_that_jumps_far_takes_nothing_with_it),
        fixture_test(a_fast_ball_keeps_its_speed_and_its_time_round_a_bend),
        fixture_test(a_ball_swings_back_nearly_to_where_it_began),
        fixture_test(thin_cards_that_fall_on_each_other_seldom_change_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
