// The working range: centimetre dice, 100 m boxes, and slow motion far from the origin.
#include "support/fixture.h"

static void add_ground(edn_world *world, double size) {
    add_body(world, ED_STATIC, box(200 * size, 2, 200 * size), place(0, -1, 0));
}

// Of the body's axis that is nearest to upright.
static double lean_of(const edn_world *world, edn_body body) {
    const vec_t up = rot_unapply(edn_body_get_rotation(world, body), xyz(0, 1, 0));
    return acos(fmin(vec_largest(vec_abs(up)), 1));
}

// Under one gravity, times and speeds go as the square root of the size.
static void check_throws(void **state, double size, double height, int steps) {
    enum { COUNT = 10 };
    edn_world *world = fixture_open(state, GRAVITY);
    random_t random = {3};
    edn_body dice[COUNT];
    add_ground(world, fmax(size, 0.25));
    for (int i = 0; i < COUNT; ++i) {
        const double x = (i - COUNT / 2.0) * fmax(10 * size, 2);
        dice[i] =
            add_body(world, ED_DYNAMIC, cube(size), place(x, size + random_between(&random, 0, height), 0));
        set_surface(world, dice[i], 0.5, 0.4);
        set_rotation(world, dice[i], random_rot(&random));
        edn_body_set_velocity(world, dice[i], random_vec(&random, -sqrt(height), sqrt(height)));
        edn_body_set_angular_velocity(world, dice[i], random_angular(&random, 3 / sqrt(size)));
    }
    step_world(world, steps);
    for (int i = 0; i < COUNT; ++i) {
        assert_true(edn_body_is_asleep(world, dice[i]));
        assert_near(y_of(world, dice[i]), size / 2, 3e-4 + 1e-4 * size);
        assert_at_most(lean_of(world, dice[i]), 0.01);
    }
}

static void thrown_dice_and_100_m_boxes_settle_flat_and_sleep(void **state) {
    check_throws(state, 0.01, 0.3, 180);
    check_throws(state, 100, 50, 3000);
}

static void untidy_columns_stand_at_any_size_awake_and_then_sleep(void **state) {
    static const double sizes[] = {0.01, 0.016, 0.05, 100};
    random_t random = {4};
    for (int s = 0; s < 8; ++s) {
        const double size = sizes[s / 2];
        edn_world *world = s % 2 ? fixture_open(state, GRAVITY) : fixture_open_sleepless(state, GRAVITY);
        add_ground(world, size);
        edn_body top = {0};
        for (int i = 0; i < 8; ++i) {
            const vec_t off = random_vec(&random, -0.08 * size, 0.08 * size);
            top = add_body(world, ED_DYNAMIC, cube(size), place(off.x, (0.51 + 1.01 * i) * size, off.y));
        }
        step_world(world, 480);
        assert_near(y_of(world, top), 7.5 * size, 0.15 * size);
        assert_int_equal(edn_body_is_asleep(world, top), s % 2);
    }
}

static void ships_that_meet_share_their_momentum_and_do_not_overlap(void **state) {
    for (int i = 0; i < 2; ++i) {
        const double speed = i ? 15 : 0.2;
        edn_world *world = fixture_open_sleepless(state, 0);
        const edn_body rammer = add_body(world, ED_DYNAMIC, box(100, 12, 16), place(-100.1, 0, 0));
        const edn_body rammed = add_body(world, ED_DYNAMIC, box(100, 36, 16), place(0, 0, 0));
        edn_body_set_velocity(world, rammer, xyz(speed, 0, 0));
        step_world(world, 120);
        assert_vec_near(edn_body_get_velocity(world, rammer), xyz(speed / 4, 0, 0), 0.01 * speed);
        assert_vec_near(edn_body_get_velocity(world, rammed), xyz(speed / 4, 0, 0), 0.01 * speed);
        assert_at_least(x_of(world, rammed) - x_of(world, rammer), 99.995);
    }
}

static void a_crate_rides_on_a_ship_a_million_times_its_mass(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    add_ground(world, 100);
    const edn_body ship = add_body(world, ED_DYNAMIC, box(100, 12, 16), place(0, 6, 0));
    const edn_body crate = add_body(world, ED_DYNAMIC, cube(0.5), place(45, 12.25, 0));
    edn_body_set_mass(world, ship, 1e7F);
    edn_body_set_mass(world, crate, 10);
    step_world(world, 300);
    assert_point_near(edn_body_get_position(world, crate), place(45, 12.25, 0), 0.001);
}

// A puck at 2 mm/s on ice, a resting box and a pendulum that swings by 1 cm. Gives how far each has moved.
static void creep_at(void **state, point_t origin, vec_t *moves) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    const vec_t starts[3] = {xyz(0, 0.5, 0), xyz(3, 0.5, 0), xyz(6.01, 2, 0)};
    edn_body bodies[3];
    set_surface(world, add_body(world, ED_STATIC, box(20, 1, 20), point_add(origin, xyz(0, -0.5, 0))), 0, 0);
    for (int i = 0; i < 3; ++i)
        bodies[i] = add_body(world, ED_DYNAMIC, i < 2 ? cube(1) : ball(0.1), point_add(origin, starts[i]));
    set_surface(world, bodies[0], 0, 0);
    edn_body_set_velocity(world, bodies[0], xyz(0.002, 0, 0));
    add_pin(world, (edn_body){0}, bodies[2], point_add(origin, xyz(6, 3, 0)));
    step_world(world, 300);
    for (int i = 0; i < 3; ++i)
        moves[i] = point_sub(edn_body_get_position(world, bodies[i]), point_add(origin, starts[i]));
}

// In 5 s the pendulum makes two and a half swings.
static void slow_motion_10_km_out_is_as_at_the_origin(void **state) {
    random_t random = {5};
    vec_t at_origin[3];
    creep_at(state, place(0, 0, 0), at_origin);
    assert_near(at_origin[0].x, 0.01, 1e-5);
    assert_near(at_origin[1].x, 0, 1e-5);
    assert_near(at_origin[2].x, -0.02, 3e-4);
    for (int trial = 0; trial < 4; ++trial) {
        vec_t far_out[3];
        const vec_t way = random_vec(&random, -1, 1);
        creep_at(state, point_add(place(0, 0, 0), vec_scale(way, 1e4F / vec_length(way))), far_out);
        for (int i = 0; i < 3; ++i)
            assert_vec_near(far_out[i], at_origin[i], 1e-6);
    }
}

int test_scale(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(thrown_dice_and_100_m_boxes_settle_flat_and_sleep),
        fixture_test(untidy_columns_stand_at_any_size_awake_and_then_sleep),
        fixture_test(ships_that_meet_share_their_momentum_and_do_not_overlap),
        fixture_test(a_crate_rides_on_a_ship_a_million_times_its_mass),
        fixture_test(slow_motion_10_km_out_is_as_at_the_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
