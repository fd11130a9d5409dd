// Falling asleep, and everything that must wake a sleeper.
#include "support/fixture.h"

typedef struct tower {
    edn_body shelf, base, top;
} tower_t;

// Two boxes asleep on a shelf.
static tower_t add_sleeping_tower(edn_world *world, ed_body_type shelf_type, double x) {
    tower_t tower;
    tower.shelf = add_body(world, shelf_type, box(4, 1, 4), place(x, -0.5, 0));
    tower.base = add_body(world, ED_DYNAMIC, cube(1), place(x, 0.5, 0));
    tower.top = add_body(world, ED_DYNAMIC, cube(1), place(x, 1.5, 0));
    step_world(world, 90);
    assert_true(edn_body_is_asleep(world, tower.base) && edn_body_is_asleep(world, tower.top));
    return tower;
}

static void a_slow_body_sleeps_after_half_a_second(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body slow = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 0, 0));
    const edn_body quick = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 5, 0));
    const edn_body turning = add_body(world, ED_DYNAMIC, box(20, 1, 1), place(0, 50, 0));
    edn_body_set_velocity(world, slow, xyz(0.04, 0, 0));
    edn_body_set_velocity(world, quick, xyz(0.06, 0, 0));
    edn_body_set_angular_velocity(world, turning, about_z(0.01)); // 0.1 m/s at its ends
    step_world(world, 29);
    assert_false(edn_body_is_asleep(world, slow));
    step_world(world, 3);
    assert_true(edn_body_is_asleep(world, slow));
    assert_near(speed_of(world, slow), 0, 0);
    assert_false(edn_body_is_asleep(world, quick) || edn_body_is_asleep(world, turning));
}

static void the_world_sets_the_sleep_speed_or_forbids_sleep(void **state) {
    for (int allow = 0; allow < 2; ++allow) {
        edn_world_def def = fixture_def(0);
        def.sleep_speed = 2;
        def.allow_sleep = allow;
        edn_world *world = fixture_open_with(state, &def);
        const edn_body body = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 0, 0));
        edn_body_set_velocity(world, body, xyz(1, 0, 0));
        step_world(world, 40);
        assert_int_equal(edn_body_is_asleep(world, body), allow);
    }
}

static void one_body_keeps_its_island_awake_and_no_other(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const tower_t restless = add_sleeping_tower(world, ED_STATIC, 0);
    const edn_body neighbour = add_body(world, ED_DYNAMIC, cube(0.5), place(1.5, 0.25, 0));
    edn_body_set_allow_sleep(world, restless.top, false);
    step_world(world, 90);
    assert_false(edn_body_is_asleep(world, restless.base) || edn_body_is_asleep(world, restless.top) ||
                 edn_body_is_asleep(world, restless.shelf));
    assert_true(edn_body_is_asleep(world, neighbour));
    edn_body_set_allow_sleep(world, restless.top, true);
    step_world(world, 40);
    assert_int_equal(edn_world_get_stats(world).awake_body_count, 0);
}

static void jointed_bodies_sleep_and_wake_as_one(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body a = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 0, 0));
    const edn_body b = add_body(world, ED_DYNAMIC, ball(0.5), place(3, 0, 0));
    add_pin(world, a, b, place(1, 0, 0));
    step_world(world, 10);
    edn_body_sleep(world, a);
    const point_t stopped = edn_body_get_position(world, b);
    step_world(world, 10);
    assert_point_near(edn_body_get_position(world, b), stopped, 0);
    assert_near(speed_of(world, b), 0, 0);
    edn_body_wake(world, b);
    assert_false(edn_body_is_asleep(world, a));
}

enum { REMOVAL_COUNT = 10 };

static void remove_support(edn_world *world, edn_body shelf, int way) {
    const edn_shape shape = first_shape(world, shelf);
    const edn_geometry crumb = ball(0.01);
    switch (way) {
    case 0: edn_body_destroy(world, shelf); break;
    case 1: edn_body_set_enabled(world, shelf, false); break;
    case 2: edn_body_teleport(world, shelf, place(50, 0, 0), rot_identity()); break;
    case 3: edn_body_set_type(world, shelf, ED_DYNAMIC); break;
    case 4: edn_shape_destroy(world, shape); break;
    case 5: edn_shape_set_filter(world, shape, (ed_filter){0}); break;
    case 6: edn_shape_set_response(world, shape, ED_RESPONSE_TRIGGER); break;
    case 7: edn_shape_set_response(world, shape, ED_RESPONSE_NONE); break;
    case 8: edn_shape_set_transform(world, shape, (transform_t){xyz(0, -9, 0), rot_identity()}); break;
    default: edn_shape_set_geometry(world, shape, &crumb); break;
    }
}

static void sleepers_fall_when_their_support_goes(void **state) {
    for (int trial = 0; trial < 2 * REMOVAL_COUNT; ++trial) {
        edn_world *world = fixture_open(state, GRAVITY);
        const tower_t tower = add_sleeping_tower(world, trial % 2 ? ED_STATIC : ED_KINEMATIC, 0);
        remove_support(world, tower.shelf, trial / 2);
        step_world(world, 15);
        assert_near(edn_body_get_velocity(world, tower.top).y, -GRAVITY / 4, 0.15);
    }
}

enum { CHANGE_COUNT = 9 };

static void change_motion(edn_world *world, edn_body body, int way) {
    switch (way) {
    case 0: edn_body_set_velocity(world, body, xyz(1, 0, 0)); break;
    case 1: edn_body_set_angular_velocity(world, body, about_z(1)); break;
    case 2: edn_body_add_torque(world, body, about_z(1), ED_FORCE); break;
    case 3: edn_body_move_position(world, body, place(0.1, 0.5, 0)); break;
    case 4: edn_body_set_gravity_scale(world, body, -1); break;
    case 5: edn_body_set_mass(world, body, 500); break;
    case 6: edn_body_set_locks(world, body, ED_LOCK_ROTATION); break;
    case 7: add_shape(world, body, ball(0.1), xyz(1, 0, 0)); break;
    default: edn_world_set_gravity(world, xyz(0, 1, 0)); break;
    }
}

static void a_change_of_motion_wakes_what_rests_on_the_body(void **state) {
    for (int way = 0; way < CHANGE_COUNT; ++way) {
        edn_world *world = fixture_open(state, GRAVITY);
        const tower_t tower = add_sleeping_tower(world, ED_STATIC, 0);
        change_motion(world, tower.base, way);
        assert_false(edn_body_is_asleep(world, tower.top));
    }
}

static void labels_queries_and_the_same_gravity_wake_nothing(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const tower_t tower = add_sleeping_tower(world, ED_STATIC, 0);
    edn_world_set_gravity(world, edn_world_get_gravity(world));
    edn_body_set_name(world, tower.top, "top");
    edn_body_set_user_data(world, tower.top, 1);
    assert_true(edn_world_raycast(world, place(0, 9, 0), xyz(0, -9, 0), NULL, NULL));
    step_world(world, 1);
    assert_true(edn_body_is_asleep(world, tower.top));
}

// The two have one mass, so they leave at half the speed.
static void a_sleeper_that_is_hit_takes_its_share(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body sleeper = add_body(world, ED_DYNAMIC, ball(0.5), place(3, 0, 0));
    const edn_body striker = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 0, 0));
    edn_body_sleep(world, sleeper);
    edn_body_set_velocity(world, striker, xyz(6, 0, 0));
    step_world(world, 40);
    assert_near(speed_of(world, sleeper), 3, 0.1);
    assert_near(speed_of(world, sleeper) + speed_of(world, striker), 6, 1e-3);
}

static void a_static_shape_put_into_a_sleeper_pushes_it_out(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body created_in = add_body(world, ED_DYNAMIC, cube(1), place(0, 0, 0));
    const edn_body teleported_in = add_body(world, ED_DYNAMIC, cube(1), place(10, 0, 0));
    const edn_body wall = add_body(world, ED_STATIC, cube(1), place(20, 0, 0));
    step_world(world, 40);
    add_body(world, ED_STATIC, cube(1), place(0, -0.7, 0));
    edn_body_teleport(world, wall, place(10, -0.7, 0), rot_identity());
    step_world(world, 60);
    assert_at_least(y_of(world, created_in), 0.28);
    assert_at_least(y_of(world, teleported_in), 0.28);
}

static void a_creeping_platform_wakes_and_carries_its_load(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const tower_t tower = add_sleeping_tower(world, ED_KINEMATIC, 0);
    const double start = x_of(world, tower.top);
    assert_true(edn_body_is_asleep(world, tower.shelf));
    edn_body_set_velocity(world, tower.shelf, xyz(0.015, 0, 0));
    step_world(world, 600);
    assert_near(x_of(world, tower.top) - start, 0.15, 0.003);
}

static void changing_one_shape_of_a_level_wakes_only_what_is_on_it(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body level = add_body(world, ED_STATIC, cube(2), place(0, -1, 0));
    const edn_shape ledge = add_shape(world, level, cube(2), xyz(10, 0, 0));
    const edn_body here = add_body(world, ED_DYNAMIC, cube(1), place(0, 0.5, 0));
    const edn_body there = add_body(world, ED_DYNAMIC, cube(1), place(10, 0.5, 0));
    step_world(world, 60);
    assert_true(edn_body_is_asleep(world, there));
    edn_shape_set_material(world, ledge, ed_material_make(0.1F, 0));
    assert_true(edn_body_is_asleep(world, here));
    assert_false(edn_body_is_asleep(world, there));
}

// It tips past atan(0.1), and from just beyond that it takes seconds to reach the sleep speed.
static void a_post_just_past_its_balance_falls(void **state) {
    const double leans[] = {0.1002, 0.101, 0.105};
    for (size_t i = 0; i < COUNT_OF(leans); ++i) {
        edn_world *world = fixture_open(state, GRAVITY);
        const double lean = leans[i];
        add_floor(world);
        const edn_body post =
            add_body(world, ED_DYNAMIC, box(0.2, 2, 0.2), place(0, cos(lean) + 0.1 * sin(lean), 0));
        set_rotation(world, post, tilt(lean));
        step_world(world, 360);
        assert_near(y_of(world, post), 0.1, 0.005);
        assert_true(edn_body_is_asleep(world, post));
    }
}

static void a_ball_on_a_gentle_slope_rolls_away(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    edn_world_set_gravity(world, xyz(0.03, -GRAVITY, 0));
    add_floor(world);
    const edn_body body = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 0.5, 0));
    step_world(world, 300);
    assert_close(x_of(world, body), 0.03 / (DIM == 3 ? 1.4 : 1.5) * 25 / 2, 0.02);
}

int test_sleep(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(changing_one_shape_of_a_level_wakes_only_what_is_on_it),
        fixture_test(a_slow_body_sleeps_after_half_a_second),
        fixture_test(the_world_sets_the_sleep_speed_or_forbids_sleep),
        fixture_test(one_body_keeps_its_island_awake_and_no_other),
        fixture_test(jointed_bodies_sleep_and_wake_as_one),
        fixture_test(sleepers_fall_when_their_support_goes),
        fixture_test(a_change_of_motion_wakes_what_rests_on_the_body),
        fixture_test(labels_queries_and_the_same_gravity_wake_nothing),
        fixture_test(a_sleeper_that_is_hit_takes_its_share),
        fixture_test(a_static_shape_put_into_a_sleeper_pushes_it_out),
        fixture_test(a_creeping_platform_wakes_and_carries_its_load),
        fixture_test(a_post_just_past_its_balance_falls),
        fixture_test(a_ball_on_a_gentle_slope_rolls_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
