// Several waters in one world: their bounds, their filters, and which of them wins.
#include "support/fixture.h"
#include "support/water.h"

static edn_water add_pool(edn_world *world, point_t position, vec_t size, double density) {
    edn_water_def def = water_with(NULL, 0);
    def.position = position;
    def.size = size;
    def.density = (float)density;
    return edn_water_create(world, &def);
}

static edn_water water_at(const edn_world *world, double x, double y, double z) {
    return edn_world_find_water(world, place(x, y, z), ED_ALL_LAYERS);
}

static void a_pool_ends_at_its_sides_its_floor_and_its_surface(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_water pool = add_pool(world, place(10, 5, 0), xyz(4, 3, 6), 1000);
    assert_same(water_at(world, 11.9, 4.9, 2.9), pool);
    assert_same(water_at(world, 8.1, 2.1, -2.9), pool);
    assert_false(water_at(world, 12.1, 4, 0).id || water_at(world, 7.9, 4, 0).id);
    assert_false(water_at(world, 10, 5.1, 0).id || water_at(world, 10, 1.9, 0).id);
    assert_int_equal(water_at(world, 10, 4, 3.1).id, DIM == 3 ? 0 : pool.id);

    const edn_water_sample beside = edn_water_get_sample(world, pool, place(0, 4, 0));
    assert_false(beside.is_inside);
    assert_near(beside.depth, 1, 0);
}

static void a_side_of_zero_has_no_end(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_water canal = add_pool(world, place(0, 0, 0), xyz(0, 2, 3), 1000);
    assert_same(water_at(world, 1e8, -1, 1), canal);
    assert_false(water_at(world, 1e8, -3, 1).id);
}

static void the_highest_water_wins_and_then_a_bounded_one(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_water sea = add_sea(world, NULL, 0);
    const edn_water lagoon = add_pool(world, place(0, 0, 0), xyz(10, 5, 10), 1000);
    const edn_water tank = add_pool(world, place(0, 2, 0), xyz(2, 3, 2), 1000);
    assert_same(water_at(world, 0, -0.5, 0), tank);
    assert_same(water_at(world, 0, -2, 0), lagoon);
    assert_same(water_at(world, 0, -6, 0), sea);

    edn_water found[2];
    assert_int_equal(edn_world_get_waters(world, found, 2), 3);
    assert_true(edn_water_is_valid(world, found[0]) && edn_water_is_valid(world, found[1]));
    edn_water_destroy(world, tank);
    assert_false(edn_water_is_valid(world, tank));
    assert_int_equal(edn_world_get_waters(world, NULL, 0), 2);
    assert_same(water_at(world, 0, -0.5, 0), lagoon);
}

// There are more than a batch of lanes holds, and every fifth has no pool.
static void each_body_floats_in_its_own_water(void **state) {
    enum { COUNT = 11 };
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    edn_body crates[COUNT];
    for (int i = 0; i < COUNT; ++i) {
        if (i % 5) add_pool(world, place(10 * i, i, 0), xyz(5, 5, 5), 500 + 100 * i);
        crates[i] = add_float(world, box(3, 1, 3), 400, place(10 * i, i + 0.5, 0));
    }
    step_world(world, 1200);
    for (int i = 0; i < COUNT; ++i) {
        if (i % 5) assert_near(y_of(world, crates[i]), i + 0.5 - 400.0 / (500 + 100 * i), 1e-3);
        if (i % 5 == 0) assert_close(edn_body_get_velocity(world, crates[i]).y, -20 * GRAVITY, 1e-3);
    }
}

// The bounds are no walls.
static void a_stone_sinks_out_of_a_pools_floor(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_pool(world, place(0, 0, 0), xyz(5, 2, 5), 1000);
    const edn_body stone = add_float(world, ball(0.2), 3000, place(0, -1, 0));
    step_world(world, 120);
    const double speed = speed_of(world, stone);
    step_world(world, 60);
    assert_near(wet_share(world, stone), 0, 0);
    assert_close(speed_of(world, stone) - speed, GRAVITY, 1e-4);
}

static void filters_choose_the_shapes_that_float_and_the_water_that_is_found(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    edn_water_def def = water_with(NULL, 0);
    def.filter = (ed_filter){4, 1, 0};
    const edn_water upper = edn_water_create(world, &def);
    def.position.y = -0.25;
    def.filter = (ed_filter){8, ED_ALL_LAYERS, 0};
    const edn_water lower = edn_water_create(world, &def);
    assert_same(edn_world_find_water(world, place(0, -1, 0), 4), upper);
    assert_same(edn_world_find_water(world, place(0, -1, 0), 8), lower);
    assert_false(edn_world_find_water(world, place(0, -1, 0), 3).id);

    const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(0, 0, 0));
    const edn_shape first = first_shape(world, body);
    const edn_shape second = add_shape(world, body, cube(1), xyz(2, 0, 0));
    edn_body_set_locks(world, body, ED_LOCK_POSITION | ED_LOCK_ROTATION);
    edn_shape_set_filter(world, second, (ed_filter){2, ED_ALL_LAYERS, 0});
    step_world(world, 1);
    assert_same(edn_body_get_immersion(world, body).water, upper);
    assert_near(wet_volume(world, body), 0.5, 1e-5);
    assert_point_near(edn_body_get_immersion(world, body).center, place(0, -0.25, 0), 1e-5);

    edn_shape_set_filter(world, first, (ed_filter){1, 8, 0});
    step_world(world, 1);
    assert_same(edn_body_get_immersion(world, body).water, lower);
    assert_near(wet_volume(world, body), 2 * 0.25, 1e-5);
    assert_point_near(edn_body_get_immersion(world, body).center, place(1, -0.375, 0), 1e-5);
}

static void only_dynamic_bodies_are_in_water(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_sea(world, NULL, 0);
    const edn_body pier = add_body(world, ED_STATIC, cube(1), place(0, 0, 0));
    const edn_body ferry = add_body(world, ED_KINEMATIC, cube(1), place(5, 0, 0));
    edn_body_set_velocity(world, ferry, xyz(1, 0, 0));
    step_world(world, 60);
    assert_vec_near(edn_body_get_velocity(world, ferry), xyz(1, 0, 0), 0);
    assert_near(wet_share(world, pier) + wet_share(world, ferry), 0, 0);
}

int test_water_bounds(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_pool_ends_at_its_sides_its_floor_and_its_surface),
        fixture_test(a_side_of_zero_has_no_end),
        fixture_test(the_highest_water_wins_and_then_a_bounded_one),
        fixture_test(each_body_floats_in_its_own_water),
        fixture_test(a_stone_sinks_out_of_a_pools_floor),
        fixture_test(filters_choose_the_shapes_that_float_and_the_water_that_is_found),
        fixture_test(only_dynamic_bodies_are_in_water),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
