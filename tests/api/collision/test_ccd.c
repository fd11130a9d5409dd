// Continuous collision detection (CCD): bodies that go farther in a step than they are thick must not tunnel.
#include "support/fixture.h"

enum { BULLET_COUNT = 60 };

static edn_body add_thin_wall(edn_world *world, ed_body_type type, double x) {
    return add_body(world, type, box(0.02, 4000, 4000), place(x, 0, 0));
}

// Any type, from 3 cm to 2 m, a plate or a rod as often as not, tumbling towards +x at 6 to 1,000 m/s.
static edn_body add_random_bullet(edn_world *world, random_t *random, int index) {
    const double size = pow(10, random_between(random, -1.5, 0.3));
    const edn_geometry geometries[] = {ball(size / 2),
                                       cube(size),
                                       box(2 * size, size / 10, size),
                                       upright(ED_GEOMETRY_CAPSULE, size / 8, 2 * size),
                                       sample_geometry(ED_GEOMETRY_HULL),
                                       upright(ED_GEOMETRY_CYLINDER, size, size / 3),
                                       upright(ED_GEOMETRY_CONE, size, size)};
    const edn_body body = add_body(world, ED_DYNAMIC, geometries[index % (DIM == 3 ? 7 : 5)],
                                   place(random_between(random, -5, -3), 20 * index - 600, 0));
    const double speed = pow(10, random_between(random, 0.8, 3));
    set_rotation(world, body, random_rot(random));
    edn_body_set_velocity(world, body, xyz(speed, speed * random_between(random, -0.5, 0.5), 0));
    edn_body_set_angular_velocity(world, body, random_angular(random, 50));
    edn_shape_set_filter(world, first_shape(world, body), (ed_filter){1, ED_ALL_LAYERS, -1});
    set_surface(world, body, 0.6, index % 2);
    return body;
}

static void nothing_passes_a_thin_static_wall(void **state) {
    edn_world *world = fixture_open(state, 0);
    add_thin_wall(world, ED_STATIC, 0);
    random_t random = {11};
    edn_body bullets[BULLET_COUNT];
    for (int i = 0; i < BULLET_COUNT; ++i)
        bullets[i] = add_random_bullet(world, &random, i);
    int enters = 0;
    for (int step = 0; step < 60; ++step) {
        enters += step_world(world, 1).collision_enters;
        for (int i = 0; i < BULLET_COUNT; ++i)
            assert_at_most(edn_body_get_world_center_of_mass(world, bullets[i]).x, 0);
    }
    assert_at_least(enters, BULLET_COUNT);
}

static void a_plane_stops_a_bullet_at_its_surface(void **state) {
    edn_world *world = fixture_open(state, 0);
    add_body(world, ED_STATIC, edn_geometry_plane(), place(0, 0, 0));
    const edn_body bullet = add_body(world, ED_DYNAMIC, ball(0.05), place(0, 7, 0));
    edn_body_set_velocity(world, bullet, xyz(0, -900, 0));
    step_world(world, 1);
    assert_between(y_of(world, bullet), 0.05, 0.06);
}

// Whatever part of a step is left when it arrives.
static void an_elastic_box_leaves_as_fast_as_it_came(void **state) {
    for (int phase = 0; phase < 20; ++phase) {
        edn_world *world = fixture_open(state, 0);
        set_surface(world, add_floor(world), 0.6, 1);
        const edn_body crate =
            add_body(world, ED_DYNAMIC, cube(1), place(0, 0.6 + 100.0 * STEP * phase / 20, 0));
        set_surface(world, crate, 0.6, 1);
        edn_body_set_velocity(world, crate, xyz(0, -100, 0));
        step_world(world, 5);
        assert_vec_near(edn_body_get_velocity(world, crate), xyz(0, 100, 0), 2);
    }
}

static void sliding_fast_loses_no_time(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    set_surface(world, add_floor(world), 0, 0);
    const edn_body puck = add_body(world, ED_DYNAMIC, cube(0.2), place(-90, 0.1, 0));
    set_surface(world, puck, 0, 0);
    edn_body_set_velocity(world, puck, xyz(150, 0, 0));
    step_world(world, 60);
    assert_near(x_of(world, puck), 60, 0.01);
}

static void a_wall_hides_the_trigger_behind_it(void **state) {
    edn_world *world = fixture_open(state, 0);
    add_trigger(world, box(0.1, 9, 9), place(-1, 0, 0));
    add_thin_wall(world, ED_STATIC, 0);
    add_trigger(world, box(0.1, 9, 9), place(1, 0, 0));
    edn_body_set_velocity(world, add_body(world, ED_DYNAMIC, ball(0.05), place(-2, 0, 0)), xyz(300, 0, 0));
    const event_counts_t counts = step_world(world, 5);
    assert_int_equal(counts.trigger_enters, 1);
    assert_int_equal(counts.trigger_exits, 1);
}

// With no bounce, 1 kg at 200 m/s and 9 kg at -10 m/s go on together at 11 m/s.
static void a_continuous_body_passes_its_momentum_to_a_moving_one(void **state) {
    for (int continuous = 0; continuous < 2; ++continuous) {
        edn_world *world = fixture_open(state, 0);
        const edn_body plate = add_body(world, ED_DYNAMIC, box(0.05, 2, 2), place(0, 0, 0));
        const edn_body bullet = add_body(world, ED_DYNAMIC, ball(0.05), place(-5, 0, 0));
        edn_body_set_mass(world, plate, 9);
        edn_body_set_mass(world, bullet, 1);
        edn_body_set_velocity(world, plate, xyz(-10, 0, 0));
        edn_body_set_velocity(world, bullet, xyz(200, 0, 0));
        edn_body_set_continuous(world, bullet, continuous);
        step_world(world, 10);
        assert_near(edn_body_get_velocity(world, plate).x, continuous ? 11 : -10, 0.1);
        assert_near(edn_body_get_velocity(world, bullet).x, continuous ? 11 : 200, 0.1);
    }
}

// The paddle's surface moves at 10^10 m/s, so the rest of the ball's step would end far out of range.
static void a_body_that_an_impact_flings_out_of_range_is_disabled_within_it(void **state) {
    edn_world_def def = fixture_def(0);
    def.diagnostic = NULL;
    int flung = 0;
    for (int i = 0; i < 20; ++i) {
        edn_world *world = fixture_open_with(state, &def);
        const edn_body paddle = add_body(world, ED_KINEMATIC, box(4e4, 100, 4e4), place(0, 0, 0));
        edn_body_set_angular_velocity(world, paddle, angular_splat(5e5F + 1e4F * (float)i));
        const edn_body bullet = add_body(world, ED_DYNAMIC, ball(10), place(1e4, 3e4, 0));
        edn_body_set_velocity(world, bullet, xyz(0, -6e4, 0));
        edn_world_step(world, 1);
        assert_at_most(vec_largest(vec_abs(point_to_vec(edn_body_get_position(world, bullet)))), 2e9);
        flung += !edn_body_is_enabled(world, bullet);
    }
    assert_at_least(flung, 1);
}

int test_ccd(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(nothing_passes_a_thin_static_wall),
        fixture_test(a_plane_stops_a_bullet_at_its_surface),
        fixture_test(an_elastic_box_leaves_as_fast_as_it_came),
        fixture_test(sliding_fast_loses_no_time),
        fixture_test(a_wall_hides_the_trigger_behind_it),
        fixture_test(a_continuous_body_passes_its_momentum_to_a_moving_one),
        fixture_test(a_body_that_an_impact_flings_out_of_range_is_disabled_within_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
